package dev.tarn.engine.stage;

import dev.tarn.executor.plan.Digits;
import java.util.List;
import java.util.stream.IntStream;

/** A finished stage's output, wherever its host keeps it. Closing it frees it. */
public interface Shuffle extends AutoCloseable {
    /** For a guess at the rows in so many bytes. */
    int USUAL_ROW_BYTES = 24;

    long rows();

    int bucketCount();

    long bytes(int bucket);

    /** Sort keys that cut the rows into about so many equal ranges, if the stage sampled any. */
    List<String> boundaries(int ranges);

    /** What the decimals in a column need, if the stage measured that. */
    Digits digits(int column);

    default long totalBytes() {
        return IntStream.range(0, bucketCount()).mapToLong(this::bytes).sum();
    }

    @Override
    void close();
}
