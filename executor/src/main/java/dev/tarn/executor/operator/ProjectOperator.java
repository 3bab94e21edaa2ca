package dev.tarn.executor.operator;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Limits;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.expr.Projection;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes new columns, and passes on the ones that it only picks without copying them. If the new values are large, it
 * gives a batch in several slices. Even then each value is computed once, and a column's in the order of the rows.
 */
public final class ProjectOperator implements Operator {
    /** For the new values of all columns together. */
    private static final long MOST_BYTES = 4L * Limits.BATCH_BYTES;

    private final List<Expr> values;
    private final @Nullable Projection[] projections;
    private final long bytesPerColumn;
    private final Workspace workspace;
    private final Consumer<Batch> output;

    /** Column {@code i} holds the values for the input's rows from {@code starts[i]} up to {@code ends[i]}. */
    private final Column[] columns;

    private final int[] starts;
    private final int[] ends;
    private final Batch result;
    private @Nullable Batch slice;
    private int firstRow;

    public ProjectOperator(Plan.Project plan, Workspace workspace, Consumer<Batch> output) {
        values = plan.values();
        projections = new Projection[values.size()];
        columns = new Column[values.size()];
        starts = new int[values.size()];
        ends = new int[values.size()];
        List<Expr> computed =
                values.stream().filter(value -> !(value instanceof Expr.Input)).toList();
        for (int index = 0; index < columns.length; index++) {
            Expr value = values.get(index);
            if (!(value instanceof Expr.Input)) {
                projections[index] = DictionaryProjection.of(
                        value,
                        plan.input().schema(),
                        ExpressionCompiler.projection(value, computed.size(), workspace.evaluation()),
                        workspace);
                columns[index] = workspace.newColumn(value.type());
            }
        }
        long unbounded = computed.stream()
                .filter(value -> value.type().kind().isReference())
                .count();
        bytesPerColumn = Math.min(Limits.BATCH_BYTES, MOST_BYTES / Math.max(1, unbounded));
        result = new Batch(columns);
        this.workspace = workspace;
        this.output = output;
    }

    @Override
    public int inputRowOf(int outputRow) {
        return firstRow + outputRow;
    }

    @Override
    public void accept(Batch batch) {
        Arrays.fill(ends, 0);
        firstRow = 0;
        while (firstRow < batch.rows()) {
            int end = refill(batch);
            output.accept(end - firstRow == batch.rows() ? result.seal(end) : sliceUpTo(end));
            firstRow = end;
        }
    }

    /** Goes on with the columns that are used up, and returns the row up to which all have values. */
    private int refill(Batch batch) {
        int end = batch.rows();
        for (int index = 0; index < columns.length; index++) {
            Projection projection = projections[index];
            if (projection == null) {
                columns[index] = batch.unfilled(((Expr.Input) values.get(index)).index());
                continue;
            }
            if (ends[index] == firstRow) {
                columns[index].clear();
                starts[index] = firstRow;
                ends[index] = projection.evaluate(batch, firstRow, columns[index], bytesPerColumn);
            }
            end = Math.min(end, ends[index]);
        }
        return end;
    }

    private Batch sliceUpTo(int end) {
        if (slice == null) {
            slice = workspace.newBatch(values.stream().map(Expr::type).toList());
        }
        for (int index = 0; index < columns.length; index++) {
            int[] positions = IntStream.range(firstRow - starts[index], end - starts[index])
                    .toArray();
            slice.unfilled(index).defer(result.source(index), positions, positions.length);
        }
        return slice.seal(end - firstRow);
    }
}
