package dev.tarn.engine.host;

import dev.tarn.engine.stage.Shuffle;
import dev.tarn.executor.plan.Digits;
import java.util.List;
import java.util.stream.LongStream;

/** The outputs of one or more stages on other machines, bucket after bucket. Only each bucket's total is known here. */
public final class RemoteShuffle<P extends RemoteShuffle.Part> implements Shuffle {
    private final List<P> parts;
    private final long[] bytes;
    private final long rows;
    private final Measures measures;

    /** One stage's output. */
    public interface Part {
        long[] bucketBytes();

        void close();
    }

    public RemoteShuffle(P output, StageLedger ledger) {
        this(List.of(output), ledger.rowsWritten(), ledger.measures());
    }

    private RemoteShuffle(List<P> parts, long rows, Measures measures) {
        this.parts = parts;
        bytes = parts.stream()
                .map(Part::bucketBytes)
                .flatMapToLong(LongStream::of)
                .toArray();
        this.rows = rows;
        this.measures = measures;
    }

    public static Shuffle concatenate(List<Shuffle> shuffles) {
        return new RemoteShuffle<>(
                shuffles.stream()
                        .flatMap(shuffle -> partsOf(shuffle, Part.class).stream())
                        .toList(),
                shuffles.stream().mapToLong(Shuffle::rows).sum(),
                new Measures());
    }

    public static <P extends Part> List<P> partsOf(Shuffle shuffle, Class<P> type) {
        return ((RemoteShuffle<?>) shuffle).parts.stream().map(type::cast).toList();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public int bucketCount() {
        return bytes.length;
    }

    @Override
    public long bytes(int bucket) {
        return bytes[bucket];
    }

    @Override
    public List<String> boundaries(int ranges) {
        return measures.boundaries(ranges);
    }

    @Override
    public Digits digits(int column) {
        return measures.digits(column);
    }

    @Override
    public void close() {
        parts.forEach(Part::close);
    }
}
