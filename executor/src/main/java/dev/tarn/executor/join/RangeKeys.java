package dev.tarn.executor.join;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Ordering;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.expr.Projection;
import java.util.List;

/**
 * Turns one side's halves of a join's inequalities into longs, such that a build row can be a probe row's partner only if
 * none of its longs is greater than the probe row's.
 */
final class RangeKeys {
    private final List<JoinSpec.Bound> bounds;
    private final boolean probes;
    private final List<Projection> projections;
    private final List<Column> values;
    private final long[][] ranks;
    private final Bytes varying = new Bytes();

    RangeKeys(List<JoinSpec.Bound> bounds, boolean probes, Workspace workspace) {
        this.bounds = bounds;
        this.probes = probes;
        projections = bounds.stream()
                .map(bound -> ExpressionCompiler.projection(bound.value(), 1, workspace.evaluation()))
                .toList();
        values = bounds.stream()
                .map(bound -> workspace.newColumn(bound.value().type()))
                .toList();
        ranks = new long[bounds.size()][workspace.batchRows()];
    }

    /** By inequality and then by row. They last until the next call. */
    long[][] of(Batch batch) {
        for (int bound = 0; bound < ranks.length; bound++) {
            for (int from = 0; from < batch.rows(); ) {
                from = rankFrom(batch, from, bound);
            }
        }
        return ranks;
    }

    /** Goes on to the batch's end, or past the first row whose value fails, and returns the next row. */
    private int rankFrom(Batch batch, int from, int bound) {
        Column column = values.get(bound);
        column.clear();
        try {
            int to = projections.get(bound).evaluate(batch, from, column, Long.MAX_VALUE);
            rank(bounds.get(bound), column, ranks[bound], from, to);
            return to;
        } catch (JobFailure failure) {
            // An earlier condition may guard it. The row meets every candidate, and the residual fails if it must.
            int failed = Math.max(from, failure.row());
            rank(bounds.get(bound), column, ranks[bound], from, failed);
            ranks[bound][failed] = probes ? Long.MAX_VALUE : Long.MIN_VALUE;
            return failed + 1;
        }
    }

    private void rank(JoinSpec.Bound bound, Column column, long[] target, int from, int to) {
        Kind kind = column.type().kind();
        long flip = bound.descending() ? -1 : 0;
        boolean lowers = probes && bound.strict();
        for (int row = 0; row < to - from; row++) {
            long rank = (kind.width() > 0
                            ? Ordering.rank(kind, column.getBits(row))
                            : Ordering.roughRank(kind, column.appendTo(varying.clear(), row)))
                    ^ flip;
            target[from + row] = comparesWithNothing(column, row)
                    ? (probes ? Long.MIN_VALUE : Long.MAX_VALUE)
                    : lowers && rank != Long.MIN_VALUE ? rank - 1 : rank;
        }
    }

    private static boolean comparesWithNothing(Column column, int row) {
        return column.isNull(row)
                || switch (column.type().kind()) {
                    case FLOAT -> Float.isNaN(column.getFloat(row));
                    case DOUBLE -> Double.isNaN(column.getDouble(row));
                    default -> false;
                };
    }
}
