package dev.tarn.executor.plan;

import dev.tarn.executor.error.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one attempt at a vertex ended. A problem in a split counts only once the split's start is proved. */
public record VertexResult(
        long rowsRead,
        long rowsWritten,
        long bytesWritten,
        List<String> keySamples,
        List<Digits> digits,
        @Nullable ScanReport scan,
        @Nullable Problem problem) {
    public VertexResult {
        keySamples = List.copyOf(keySamples);
        digits = List.copyOf(digits);
    }

    public static VertexResult failed(Problem problem) {
        return new VertexResult(0, 0, 0, List.of(), List.of(), null, problem);
    }
}
