package dev.tarn.executor.window;

import dev.tarn.core.bytes.ByteStrings;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the sorted rows of a shuffle partition, or of a slice, and gives each with its functions' results. */
public final class WindowOperator implements Operator {
    private final Plan.Window plan;
    private final List<Type> inputSchema;
    private final Workspace workspace;
    private final RowCodec codec;
    private final @Nullable Slices slices;

    private final BatchBuilder results;
    private final ByteStrings encoded = new ByteStrings();
    private @Nullable Spooled spooled;
    private long rowCount;

    private record Spooled(Workspace scope, Spool rows, Runs partitions, Runs peers) {}

    public WindowOperator(Plan.Window plan, @Nullable Slices slices, Workspace workspace, Consumer<Batch> output) {
        this.slices = slices;
        this.plan = plan;
        inputSchema = plan.input().schema();
        this.workspace = workspace;
        codec = RowCodec.ofRange(inputSchema, 0, inputSchema.size());
        results = new BatchBuilder(plan.schema(), workspace, output);
    }

    @Override
    public void accept(Batch batch) {
        if (spooled == null) {
            Workspace scope = workspace.nested();
            List<Integer> allKeys = Stream.concat(plan.partitionBy().stream(), plan.orderBy().stream())
                    .toList();
            spooled = new Spooled(
                    scope,
                    new Spool(scope),
                    new Runs(inputSchema, plan.partitionBy(), scope),
                    new Runs(inputSchema, allKeys, scope));
        }
        encoded.clear();
        codec.encodeAll(batch, encoded);
        for (int row = 0; row < batch.rows(); row++) {
            spooled.rows()
                    .next()
                    .appendVarint(encoded.length(row))
                    .append(encoded.array(), encoded.start(row), encoded.length(row));
        }
        spooled.partitions().add(batch);
        spooled.peers().add(batch);
        rowCount += batch.rows();
    }

    @Override
    public void endPartition() {
        if (slices == null) {
            finish();
        }
    }

    @Override
    public void finish() {
        if (spooled != null) {
            Spool rows = spooled.rows();
            rows.finish();
            var input = new WindowInput(inputSchema, rows, spooled.peers().finish(), slices, spooled.scope());
            evaluate(input, spooled.partitions().finish().read());
            discard();
        }
    }

    private void evaluate(WindowInput input, Spool.Reader partitionSizes) {
        List<WindowFunction> functions = plan.calls().stream()
                .map(call -> WindowFunction.of(call, input))
                .toList();
        Spool.Reader rows = input.rows().read();
        Spool.Reader peerCounts = input.peers().read();
        Position at = slices == null ? new Position() : slices.start();
        for (long end = at.row + rowCount; at.row < end; at.row++) {
            if (at.row == at.partitionEnd) {
                at.firstRow = at.row;
                at.partitionStart = at.row;
                at.partitionEnd += partitionSizes.nextNumber();
                at.denseRank = 0;
            }
            if (at.row == at.peersEnd) {
                at.peersStart = at.row;
                at.peersEnd += peerCounts.nextNumber();
                at.denseRank++;
                at.group++;
            }
            int start = rows.nextRow();
            long bytes = (long) codec.decode(rows.block(), start, results.batch(), results.row()) - start;
            for (int index = 0; index < functions.size(); index++) {
                Column target = results.batch().column(inputSchema.size() + index);
                functions.get(index).write(at, target, results.row());
                bytes += target.width() == 0 ? target.length(results.row()) : 0;
            }
            results.endRow(bytes);
        }
        results.flush();
    }

    private void discard() {
        if (spooled != null) {
            spooled.scope().close();
            spooled = null;
            rowCount = 0;
        }
    }
}
