package dev.tarn.executor.operator;

import dev.tarn.core.operator.BatchBuilder;
import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.RowCodec;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Gives a row for each element of a collection, or as many rows as a number says. The other columns are not copied. */
public final class ExplodeOperator implements Operator {
    private final Plan.Explode plan;
    private final int width;
    private final RowCodec elementCodec;
    private final BatchBuilder rows;
    private final int[] origins;
    private Batch input = new Batch(new Column[0]);

    public ExplodeOperator(Plan.Explode plan, Workspace workspace, Consumer<Batch> output) {
        this.plan = plan;
        width = plan.input().schema().size() - 1;
        List<Type> parts = plan.input().schema().get(width).arguments();
        elementCodec = RowCodec.ofRange(parts, 0, parts.size()).movedTo(width);
        origins = new int[workspace.batchRows()];
        rows = new BatchBuilder(plan.schema(), workspace, batch -> output.accept(withOrigins(batch)));
    }

    private Batch withOrigins(Batch batch) {
        for (int column = 0; column < width; column++) {
            batch.unfilled(column).defer(input.source(column), origins, batch.rows());
        }
        return batch;
    }

    @Override
    public void accept(Batch batch) {
        input = batch;
        Column collections = batch.column(width);
        Column[] varying = IntStream.range(0, width)
                .filter(column -> batch.unfilled(column).width() == 0)
                .mapToObj(batch::column)
                .toArray(Column[]::new);
        for (int row = 0; row < batch.rows(); row++) {
            long bytes = 0;
            for (Column column : varying) {
                bytes += column.length(row);
            }
            if (collections.width() == 0) {
                explode(collections, row, bytes);
            } else {
                for (long left = collections.getLong(row); left > 0; left--) {
                    endRow(row, bytes);
                }
            }
        }
        rows.flush();
    }

    private void explode(Column collections, int row, long rowBytes) {
        int at = collections.start(row);
        int end = at + collections.length(row);
        if (at == end && plan.outer()) {
            for (int column = width; column < rows.batch().width(); column++) {
                rows.batch().column(column).setNull(rows.row());
            }
            endRow(row, rowBytes);
        }
        while (at < end) {
            int next = elementCodec.decode(collections.bytes(), at, rows.batch(), rows.row());
            endRow(row, rowBytes + next - at);
            at = next;
        }
    }

    private void endRow(int origin, long bytes) {
        origins[rows.row()] = origin;
        rows.endRow(bytes);
    }
}
