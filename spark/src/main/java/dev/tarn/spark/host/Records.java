package dev.tarn.spark.host;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.spill.BlockSource;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.spill.SpillArea;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Holds the rows that a vertex keeps, and then gives Spark those, the segments that it keeps, and its report. */
final class Records implements AutoCloseable {
    private final RoundOrder order;
    private final RoundOrder.Assignment assignment;
    private final BucketStore store;
    private final BucketStore.Writer writer;
    private final List<Path> segments = new ArrayList<>();

    Records(RoundOrder order, RoundOrder.Assignment assignment, SpillArea area) {
        this.order = order;
        this.assignment = assignment;
        store = new BucketStore(area, hasOneBucket() ? 1 : Math.max(1, order.keptBuckets()));
        writer = store.newWriter();
    }

    private boolean hasOneBucket() {
        return order.template().sink().hasBucketForEachVertex();
    }

    BlockSink rows() {
        return order.keptBuckets() == 0 ? BlockSink.DISCARD : writer;
    }

    /** Makes the rows count, and gives the size of each bucket that has any. */
    Map<Integer, Long> accept() {
        writer.accept();
        return IntStream.range(0, store.bucketCount())
                .filter(bucket -> store.bytes(bucket) > 0)
                .boxed()
                .collect(Collectors.toMap(this::keptBucket, store::bytes));
    }

    private int keptBucket(int own) {
        return hasOneBucket() ? assignment.attempt().position() : own;
    }

    Iterator<Map.Entry<Integer, byte[]>> iterator(RoundOrder.Report report, long round, Path scratch) {
        List<ShuffledSegment> kept = ShuffledSegment.allOf(report.outcome().manifest(), round, order, report.index());
        kept.forEach(segment -> segments.add(scratch.resolve(segment.file())));
        List<ShuffledSegment.Chunk> chunks = kept.stream()
                .flatMap(segment -> segment.chunksOf(0, segment.bytes()))
                .toList();
        return Iterators.concat(
                new RowRecords(),
                Iterators.transform(chunks.iterator(), chunk -> Uncheck.get(() -> recordOf(chunk, scratch))),
                Iterators.singletonIterator(Map.entry(RoundOrder.REPORTS, Trailers.recordOf(report))));
    }

    private final class RowRecords extends AbstractIterator<Map.Entry<Integer, byte[]>> {
        private int bucket;
        private int sequence;
        private BlockSource blocks = store.read(0);

        @Override
        protected Map.@Nullable Entry<Integer, byte[]> computeNext() {
            byte[] block = blocks.next();
            while (block == null && bucket + 1 < store.bucketCount()) {
                store.release(bucket++);
                sequence = 0;
                blocks = store.read(bucket);
                block = blocks.next();
            }
            return block == null
                    ? endOfData()
                    : Map.entry(
                            order.partitionOfBucket(keptBucket(bucket)),
                            Trailers.mark(block, Trailers.ROWS, sequence++, assignment.index()));
        }
    }

    private static Map.Entry<Integer, byte[]> recordOf(ShuffledSegment.Chunk chunk, Path scratch) throws IOException {
        byte[] record = new byte[chunk.length() + Words.SLACK];
        try (FileChannel file = FileChannel.open(scratch.resolve(chunk.segment().file()))) {
            IOUtils.readFully(file.position(chunk.from()), ByteBuffer.wrap(record, 0, chunk.length()));
        }
        return Map.entry(chunk.partition(), Trailers.mark(record, Trailers.SEGMENT, 0, chunk.tag()));
    }

    @Override
    public void close() {
        store.close();
        // What stays goes with the round's scratch folder.
        segments.forEach(file -> FileUtils.deleteQuietly(file.toFile()));
    }
}
