package dev.tarn.planner.physical;

import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.type.Digits;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What is known of the rows that a stage keeps for later ones: measured once it has run, and until then estimated. */
public interface StageOutput {
    long rows();

    int bucketCount();

    long bytes(int bucket);

    /** For each bucket, the rows in all earlier ones, if the stage has a bucket for each vertex. */
    List<Long> rowsBeforeBuckets();

    /** Sort keys that cut the rows into about so many equal ranges, if the stage sampled any. */
    List<String> boundaries(int ranges);

    /** What the decimals in a column need, if the stage measured that. */
    Digits digits(int column);

    /** Where each file that the stage surveyed can be entered, from its start on. */
    Map<InputFile, List<Checkpoint>> checkpoints();

    default long totalBytes() {
        return IntStream.range(0, bucketCount()).mapToLong(this::bytes).sum();
    }
}
