package dev.tarn.spark.host;

import com.google.common.hash.Hashing;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A kept segment, as records of a round's shuffle. An attempt's segments lie end to end in its partitions.
 *
 * @param base the bytes of the attempt's earlier segments
 * @param attemptBytes those of all its segments
 */
record ShuffledSegment(
        long round, String file, long bytes, int firstPartition, int partitions, long base, long attemptBytes) {
    static final int CHUNK_BYTES = 1 << 20;

    /** The bytes from {@code from}. */
    record Chunk(ShuffledSegment segment, long from) {
        int length() {
            return (int) Math.min(CHUNK_BYTES, segment.bytes - from);
        }

        int partition() {
            return segment.firstPartition + (int) ((segment.base + from) * segment.partitions / segment.attemptBytes);
        }

        /** Another attempt's files have other names, so its chunks cannot pass for this one's. */
        long tag() {
            return Hashing.murmur3_128()
                    .newHasher()
                    .putUnencodedChars(segment.file)
                    .putLong(from)
                    .hash()
                    .asLong();
        }
    }

    static List<ShuffledSegment> allOf(Manifest manifest, long round, RoundOrder order, int index) {
        List<FileSpan.Stored> kept = manifest.kept();
        long all = kept.stream().mapToLong(FileSpan.Stored::length).sum();
        List<ShuffledSegment> segments = new ArrayList<>();
        long base = 0;
        for (FileSpan.Stored one : kept) {
            segments.add(new ShuffledSegment(
                    round,
                    one.file(),
                    one.length(),
                    order.firstPartitionOf(index),
                    order.partitionsPerVertex(),
                    base,
                    all));
            base += one.length();
        }
        return segments;
    }

    /** Those that have some of the range. */
    Stream<Chunk> chunksOf(long from, long length) {
        return LongStream.iterate(
                        from / CHUNK_BYTES * CHUNK_BYTES, start -> start < from + length, start -> start + CHUNK_BYTES)
                .mapToObj(start -> new Chunk(this, start));
    }
}
