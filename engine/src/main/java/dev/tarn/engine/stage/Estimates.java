package dev.tarn.engine.stage;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.algebra.ExtractRel;
import dev.tarn.engine.algebra.GroupRel;
import dev.tarn.engine.algebra.Operation;
import dev.tarn.engine.algebra.OperationRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.engine.rules.Program;
import dev.tarn.engine.rules.RowCounts;
import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.Plan;
import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;

/** Rough sizes from file lengths. They only choose which side of a join to run first. */
final class Estimates {
    static final int BYTES_PER_ROW = 24;
    private static final long LARGEST = 1L << 50;

    private static final int GROUPING_RATIO = 4;

    private final Program program;
    private final IdentityHashMap<RelNode, Long> known = new IdentityHashMap<>();

    Estimates(Program program) {
        this.program = program;
    }

    long bytes(RelNode rel) {
        Long bytes = known.get(rel);
        if (bytes == null) {
            bytes = Math.min(LARGEST, estimate(rel));
            known.put(rel, bytes);
        }
        return bytes;
    }

    private long estimate(RelNode rel) {
        if (rel instanceof ExtractRel extract) {
            return ofUsedFields(
                    extract.plan(),
                    extract.files().stream()
                            .mapToLong(InputFile::likelyContentBytes)
                            .sum());
        }
        long input = rel.getInputs().stream().mapToLong(this::bytes).sum();
        if (rel instanceof OperationRel node && node.operation() instanceof Operation.Shared shared) {
            return bytes(requireNonNull(program.shared().get(shared.id())).plan());
        }
        if (rel instanceof OperationRel node && node.operation() instanceof Operation.Limit limit) {
            return Math.min(input / BYTES_PER_ROW, limit.end()) * BYTES_PER_ROW;
        }
        if (rel instanceof LogicalFilter filter) {
            return (long) (input * RowCounts.keptBy(Rexes.toExpr(filter.getCondition())));
        }
        return rel instanceof GroupRel group ? ofGroups(group.getGroupCount(), input) : input;
    }

    static long ofUsedFields(Plan.Extract extract, long textBytes) {
        return textBytes
                * Math.max(1, extract.used().size())
                / Math.max(1, extract.fields().size());
    }

    static long ofGroups(int keyCount, long inputBytes) {
        return keyCount == 0 ? 1 : inputBytes / GROUPING_RATIO;
    }
}
