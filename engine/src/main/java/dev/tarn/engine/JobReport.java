package dev.tarn.engine;

import dev.tarn.engine.config.Prices;
import java.util.List;

/**
 * The record of a job, whatever its result.
 *
 * @param rowsRejected the bad rows that {@code silent} dropped
 * @param valuesNulled the bad values that {@code silent} made null
 * @param bytesRead of input files, as they are stored
 * @param bytesSpilled to scratch files, after compression
 * @param outputs empty unless the job succeeded
 */
public record JobReport(
        Result result,
        int au,
        double seconds,
        Prices prices,
        long rowsRead,
        long rowsRejected,
        long valuesNulled,
        long bytesRead,
        long filesRead,
        long bytesSpilled,
        List<StageReport> stages,
        List<Output> outputs,
        List<Diagnostic> diagnostics) {
    public enum Result {
        SUCCEEDED,
        FAILED,
        CANCELLED
    }

    /** {@code attempts} exceeds {@code vertices} by the splits that guessed their start wrong. */
    public record StageReport(
            String name,
            int vertices,
            int attempts,
            double seconds,
            double auSecondsUsed,
            double longestVertexSeconds,
            long bytesRead,
            long rowsWritten,
            long bytesWritten) {}

    /**
     * What one statement wrote.
     *
     * @param location an absolute path or a URI: of the file, the pattern or the table's folder
     * @param files the locations that were written, in order; none for a table
     */
    public record Output(String location, long rows, long bytes, List<String> files) {}

    /** A job that failed before it could be started. */
    public static JobReport refused(int au, Diagnostic reason) {
        return new JobReport(
                Result.FAILED, au, 0, Prices.DEFAULT, 0, 0, 0, 0, 0, 0, List.of(), List.of(), List.of(reason));
    }

    public double auSecondsBilled() {
        return au * seconds;
    }

    public double auSecondsUsed() {
        return stages.stream().mapToDouble(StageReport::auSecondsUsed).sum();
    }

    public double cost() {
        return prices.cost(auSecondsBilled());
    }
}
