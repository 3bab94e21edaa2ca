package dev.tarn.executor.window;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.file.VertexInput;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.spill.BlockSource;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.BlockDecoder;
import dev.tarn.core.vector.Column;
import dev.tarn.executor.aggregate.FrameAggregate;
import dev.tarn.executor.shuffle.Partition;
import dev.tarn.executor.shuffle.PartitionReader;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * A window of one partition, whose sorted rows are shared out among vertices in slices. A vertex can read the rows of
 * any slice, and learns from their summaries where its own stands and what the others add up to.
 */
public final class Slices {
    private final Plan.Window window;
    private final Plan.Slicing slicing;
    private final Buckets rows;
    private final Buckets summaries;
    private final Workspace workspace;
    private final int own;

    /** The position of each slice's first row, and then the number of all rows. */
    private final long[] starts;

    /** The rows from {@code from} up to {@code to}, which are whole slices. */
    record Span(long from, long to) {
        static final Span NONE = new Span(-1, -1);
    }

    public Slices(
            Plan.Window window,
            VertexInput.BucketRange vertexInput,
            Buckets rows,
            Buckets summaries,
            Workspace workspace) {
        this.window = window;
        slicing = requireNonNull(window.slicing());
        this.rows = rows;
        this.summaries = summaries;
        this.workspace = workspace;
        own = slicing.firstBuckets().indexOf(vertexInput.from());
        starts = countsBefore(0);
    }

    private int count() {
        return slicing.firstBuckets().size();
    }

    /** A running total of one of the summaries' counts, for each slice and then for all. */
    private long[] countsBefore(int column) {
        long[] totals = new long[count() + 1];
        forEachSummary(0, count(), (batch, slice) -> {
            for (int row = 0; row < batch.rows(); row++) {
                totals[slice + 1] += batch.column(column).getLong(row);
            }
        });
        for (int slice = 0; slice < count(); slice++) {
            totals[slice + 1] += totals[slice];
        }
        return totals;
    }

    private void forEachSummary(int from, int to, ObjIntConsumer<Batch> action) {
        try (Workspace scope = workspace.nested()) {
            var slice = new AtomicInteger(from);
            var reader = new PartitionReader(
                    slicing.summaries().schema(), scope, batch -> action.accept(batch, slice.get()));
            for (; slice.get() < to; slice.incrementAndGet()) {
                reader.read(new Partition(summaries, slice.get(), slice.get() + 1));
            }
        }
    }

    private int summaryOf(WindowCall call) {
        return 1 + window.calls().indexOf(call);
    }

    /** Stands at this vertex's first row. */
    Position start() {
        var at = new Position();
        at.row = starts[own];
        at.firstRow = at.row;
        at.peersEnd = at.row;
        at.partitionEnd = starts[count()];
        at.denseRank = window.calls().stream()
                .filter(call -> call.function() == WindowCall.Function.DENSE_RANK)
                .mapToLong(call -> countsBefore(summaryOf(call))[own])
                .findFirst()
                .orElse(0);
        return at;
    }

    /** How many of a percentile's values are not null. */
    long valueCount(WindowCall call) {
        return countsBefore(summaryOf(call))[count()];
    }

    /** Gives the frame the slices that are in it for every row of this one, and returns which rows they are. */
    Span cover(WindowCall call, FrameAggregate frame) {
        long latestStart = starts[own + 1] - 1 + call.frame().start().offset();
        long earliestEnd = starts[own] + call.frame().end().offset() + 1;
        int from = (int) IntStream.range(0, count())
                .filter(slice -> starts[slice] < latestStart)
                .count();
        int to = (int) IntStream.range(0, count())
                .filter(slice -> starts[slice + 1] <= earliestEnd)
                .count();
        if (from >= to) {
            return Span.NONE;
        }
        int column = summaryOf(call);
        forEachSummary(from, to, (batch, slice) -> frame.addForGood(batch.column(column), batch.rows()));
        return new Span(starts[from], starts[to]);
    }

    RowCursor newCursor() {
        return new Cursor();
    }

    /** It jumps to the start of a slice, and decodes the rows from there. */
    private final class Cursor implements RowCursor {
        private final List<Type> schema = window.input().schema();
        private final BlockDecoder block = new BlockDecoder(schema);
        private final Batch row = workspace.newBatch(schema);
        private int slice = -1;
        private int nextBucket;
        private BlockSource blocks = () -> null;
        private long position;

        @Override
        public Column at(long wanted, int column) {
            while (wanted >= starts[slice + 1]) {
                nextBucket = slicing.firstBuckets().get(++slice);
                blocks = () -> null;
                block.close();
                position = starts[slice] - 1;
            }
            for (; position < wanted; position++) {
                while (block.rowsLeft() == 0) {
                    nextBlock();
                }
                row.clear();
                block.read(row, 0, 1);
            }
            return row.column(column);
        }

        private void nextBlock() {
            workspace.checkCancelled();
            byte[] next = blocks.next();
            if (next == null) {
                blocks = rows.read(nextBucket++);
            } else {
                block.open(next);
            }
        }
    }
}
