package dev.tarn.executor.window;

import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.BlockDecoder;
import dev.tarn.core.vector.Column;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the sorted rows of a shuffle partition, or of a slice, and gives each with its functions' results. */
public final class WindowOperator implements Operator {
    private final Plan.Window plan;
    private final List<Type> inputSchema;
    private final Workspace workspace;
    private final @Nullable Slices slices;
    private final Consumer<Batch> output;
    private final Batch rows;
    private final Batch results;
    private final int[] resultRows;
    private @Nullable Spooled spooled;

    private record Spooled(Workspace scope, RowSpool rows, Runs partitions, Runs peers) {}

    public WindowOperator(Plan.Window plan, @Nullable Slices slices, Workspace workspace, Consumer<Batch> output) {
        this.slices = slices;
        this.plan = plan;
        inputSchema = plan.input().schema();
        this.workspace = workspace;
        this.output = output;
        rows = workspace.newBatch(inputSchema);
        results = workspace.newBatch(plan.schema());
        resultRows = new int[workspace.batchRows()];
    }

    @Override
    public void accept(Batch batch) {
        if (spooled == null) {
            Workspace scope = workspace.nested();
            List<Integer> allKeys = Stream.concat(plan.partitionBy().stream(), plan.orderBy().stream())
                    .toList();
            spooled = new Spooled(
                    scope,
                    new RowSpool(inputSchema.size(), scope),
                    new Runs(inputSchema, plan.partitionBy(), scope),
                    new Runs(inputSchema, allKeys, scope));
        }
        spooled.rows().add(batch);
        spooled.partitions().add(batch);
        spooled.peers().add(batch);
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
            spooled.rows().finish();
            var input =
                    new WindowInput(inputSchema, spooled.rows(), spooled.peers().finish(), slices, spooled.scope());
            new Pass(input, spooled.partitions().finish().read()).run();
            spooled.scope().close();
            spooled = null;
        }
    }

    /** Goes once through the spooled rows. */
    private final class Pass {
        private final RowSpool spool;
        private final WindowFunction[] functions;
        private final Column[] targets;
        private final Runs.Reader partitionSizes;
        private final Runs.Reader peerCounts;
        private final Position at = slices == null ? new Position() : slices.start();

        Pass(WindowInput input, Runs.Reader partitionSizes) {
            spool = input.rows();
            functions = plan.calls().stream()
                    .map(call -> WindowFunction.of(call, input))
                    .toArray(WindowFunction[]::new);
            targets = IntStream.range(inputSchema.size(), results.width())
                    .mapToObj(results::unfilled)
                    .toArray(Column[]::new);
            this.partitionSizes = partitionSizes;
            peerCounts = input.peers().read();
        }

        void run() {
            IntFunction<byte[]> blocks = spool.blocks();
            var decoder = new BlockDecoder(inputSchema);
            for (int block = 0; block < spool.blockCount(); block++) {
                decoder.open(blocks.apply(block));
                int count = decoder.rowsLeft();
                rows.clear();
                decoder.read(rows, 0, count);
                for (int from = 0; from < count; ) {
                    from += evaluate(from, count);
                }
            }
        }

        /** Gives the block's rows from there on, until their results fill a batch. Returns how many it gave. */
        private int evaluate(int from, int to) {
            results.clear();
            int row = 0;
            for (long bytes = 0; row < to - from && bytes < Limits.BATCH_BYTES; row++, at.row++) {
                enterRow();
                resultRows[row] = from + row;
                for (int index = 0; index < functions.length; index++) {
                    Column target = targets[index];
                    functions[index].write(at, target, row);
                    bytes += target.width() == 0 ? target.length(row) : 0;
                }
            }
            for (int column = 0; column < inputSchema.size(); column++) {
                results.unfilled(column).defer(rows.source(column), resultRows, row);
            }
            output.accept(results.seal(row));
            return row;
        }

        private void enterRow() {
            if (at.row == at.partitionEnd) {
                at.firstRow = at.row;
                at.partitionStart = at.row;
                at.partitionEnd += partitionSizes.nextLength();
                at.denseRank = 0;
            }
            if (at.row == at.peersEnd) {
                at.peersStart = at.row;
                at.peersEnd += peerCounts.nextLength();
                at.denseRank++;
                at.group++;
            }
        }
    }
}
