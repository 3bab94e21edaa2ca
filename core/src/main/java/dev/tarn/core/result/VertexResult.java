package dev.tarn.core.result;

import dev.tarn.core.error.Problem;
import dev.tarn.core.type.Digits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one attempt at a vertex ended. A problem in a split counts only once the split's start is proved.
 *
 * @param operators from the source to the sink, or none if the attempt was lost
 * @param failedOperator the position of the one that had the problem
 */
public record VertexResult(
        List<OperatorWork> operators,
        long bytesWritten,
        List<String> keySamples,
        List<Digits> digits,
        @Nullable ScanReport scan,
        @Nullable Problem problem,
        int failedOperator) {
    public static final int NO_OPERATOR = -1;

    public VertexResult {
        operators = List.copyOf(operators);
        keySamples = List.copyOf(keySamples);
        digits = List.copyOf(digits);
    }

    public static VertexResult failed(Problem problem) {
        return new VertexResult(List.of(), 0, List.of(), List.of(), null, problem, NO_OPERATOR);
    }

    /** For a sink that failed only after the last row. */
    public VertexResult failedInSink(Problem late) {
        return new VertexResult(operators, bytesWritten, keySamples, digits, scan, late, operators.size() - 1);
    }

    public long rowsRead() {
        return operators.isEmpty() ? 0 : operators.get(0).rows();
    }

    public long rowsWritten() {
        return operators.isEmpty() ? 0 : operators.get(operators.size() - 1).rows();
    }
}
