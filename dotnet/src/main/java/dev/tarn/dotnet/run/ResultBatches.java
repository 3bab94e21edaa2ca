package dev.tarn.dotnet.run;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Hands a host's results on as an operator's batches. */
final class ResultBatches {
    private final ResultDecoder decoder;
    private final Batch batch;
    private final Column[] produced;
    private final Consumer<Batch> output;

    ResultBatches(Plan.User plan, Workspace workspace, Consumer<Batch> output) {
        List<Field> fields = plan.operation().produced();
        decoder = new ResultDecoder(fields, workspace.batchRows());
        batch = workspace.newBatch(plan.schema());
        produced = IntStream.range(batch.width() - fields.size(), batch.width())
                .mapToObj(batch::column)
                .toArray(Column[]::new);
        this.output = output;
    }

    /** The columns before the produced ones are those of the input, which never cross the pipe for this. */
    boolean handOn(Bytes results, Batch input) {
        batch.clear();
        int rows = decoder.decode(results, produced);
        for (int column = 0; column < batch.width() - produced.length; column++) {
            batch.unfilled(column).defer(input.source(column), decoder.origins(), rows);
        }
        if (rows > 0) {
            output.accept(batch.seal(rows));
        }
        return true;
    }

    int originOf(int row) {
        return decoder.origins()[row];
    }
}
