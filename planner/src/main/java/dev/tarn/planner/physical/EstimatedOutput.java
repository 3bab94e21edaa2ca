package dev.tarn.planner.physical;

import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Digits;
import dev.tarn.planner.optimizer.Estimates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** A guess at what a stage will keep, evenly spread. */
public record EstimatedOutput(long rows, long totalBytes, int bucketCount, Map<InputFile, List<Checkpoint>> checkpoints)
        implements StageOutput {
    public static EstimatedOutput of(double rows, int columns, Sink sink) {
        long bytes = (long) (rows * Math.max(1, columns) * Estimates.BYTES_PER_FIELD);
        int vertices = (int) Math.min(Sink.Shuffle.BUCKETS, bytes / VertexInputs.SMALLEST_SPLIT + 1);
        return new EstimatedOutput((long) rows, bytes, sink.buckets(vertices), Map.of());
    }

    /** Of a survey that finds a checkpoint at the end of each of these splits. */
    static EstimatedOutput ofSurvey(List<VertexInput> splits) {
        Map<InputFile, List<Checkpoint>> guesses = new HashMap<>();
        for (VertexInput vertexInput : splits) {
            var split = (VertexInput.Split) vertexInput;
            guesses.computeIfAbsent(split.file(), file -> new ArrayList<>(List.of(Checkpoint.START)))
                    .add(new Checkpoint(split.end(), split.end(), ""));
        }
        return new EstimatedOutput(0, 0, 1, guesses);
    }

    @Override
    public long bytes(int bucket) {
        return totalBytes / bucketCount;
    }

    @Override
    public List<Long> rowsBeforeBuckets() {
        return LongStream.range(0, bucketCount)
                .mapToObj(bucket -> rows / bucketCount * bucket)
                .toList();
    }

    @Override
    public List<String> boundaries(int ranges) {
        return Collections.nCopies(ranges - 1, "");
    }

    @Override
    public Digits digits(int column) {
        return Digits.NONE;
    }
}
