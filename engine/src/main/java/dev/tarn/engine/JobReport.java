package dev.tarn.engine;

import dev.tarn.engine.config.Prices;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The record of a job, whatever its result.
 *
 * @param cores how many vertices could have a core each
 * @param remote whether it ran on workers or Spark, where no AU inflates for another
 * @param auSecondsMissed for which it had to do without slots of workers or executors, and does not pay
 * @param rowsRejected the bad rows that {@code silent} dropped
 * @param valuesNulled the bad values that {@code silent} made null, and the texts that stood for null
 * @param linesLeftOut titles, comments, footers and repeated headers
 * @param bytesRead of input files, as they are stored
 * @param bytesSpilled to scratch files, after compression
 * @param outputs empty unless the job succeeded
 * @param results of its queries, in the script's order; empty unless the job succeeded
 * @param rejects the files of bad rows that were published
 * @param ignored the rows that fit no partition, for each table that had any
 */
public record JobReport(
        Result result,
        int au,
        int cores,
        boolean remote,
        double seconds,
        double auSecondsMissed,
        Prices prices,
        long rowsRead,
        long rowsRejected,
        long valuesNulled,
        long linesLeftOut,
        long bytesRead,
        long filesRead,
        long bytesSpilled,
        List<StageReport> stages,
        List<Output> outputs,
        List<QueryResult> results,
        List<Rejects> rejects,
        List<Ignored> ignored,
        List<Diagnostic> diagnostics) {
    public enum Result {
        /** Only in a report of a job that has not ended. */
        NONE,
        SUCCEEDED,
        FAILED,
        CANCELLED;

        /** As reports and the service spell it. */
        public String title() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }

        public static Result of(String title) {
            return valueOf(title.toUpperCase(Locale.ROOT));
        }
    }

    /**
     * What one stage did, or has done so far.
     *
     * @param inputs the numbers of the stages whose rows it reads
     * @param awaits those of all that had to end before it could start
     * @param lines those of the script that it computes
     * @param operators in the order in which rows pass through them, with the inputs of a union one after another
     * @param attempts more than {@code vertices} by the splits that guessed their start wrong
     * @param start in seconds since billing began
     * @param lockedSeconds for which one vertex had a broadcast table to itself, if they ran in this process
     */
    public record StageReport(
            int number,
            String name,
            List<Integer> inputs,
            List<Integer> awaits,
            List<Integer> lines,
            List<OperatorReport> operators,
            int vertices,
            int verticesDone,
            int attempts,
            double start,
            double seconds,
            double auSecondsUsed,
            double longestVertexSeconds,
            double lockedSeconds,
            long bytesToRead,
            long bytesRead,
            long rowsWritten,
            long bytesWritten,
            long bytesSpilled,
            List<VertexTime> vertexTimes) {}

    /**
     * What one operator did, in the attempts that counted.
     *
     * @param rows that it gave, or for the last of a stage that it wrote
     * @param seconds of all AUs together. A value that is decoded only when it is needed counts for the operator that needs it.
     */
    public record OperatorReport(String name, List<Integer> lines, long rows, double seconds) {}

    public record Rejects(String path, long rows) {}

    public record Ignored(String table, long rows) {}

    /**
     * What one statement wrote.
     *
     * @param location an absolute path or a URI: of the file, the pattern or the table's folder
     * @param files the locations that were written, in order; none for a table
     * @param olderPartitions how many that match its pattern are left from earlier runs
     */
    public record Output(String location, long rows, long bytes, List<String> files, long olderPartitions) {}

    /** A job that failed before it could be started. */
    public static JobReport refused(int au, Diagnostic reason) {
        return unstarted(Result.FAILED, au, Prices.DEFAULT, List.of(reason));
    }

    public static JobReport unstarted(Result result, int au, Prices prices, List<Diagnostic> diagnostics) {
        return new JobReport(
                result,
                au,
                0,
                false,
                0,
                0,
                prices,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                diagnostics);
    }

    public JobReport failedWith(Diagnostic error) {
        return new JobReport(
                Result.FAILED,
                au,
                cores,
                remote,
                seconds,
                auSecondsMissed,
                prices,
                rowsRead,
                rowsRejected,
                valuesNulled,
                linesLeftOut,
                bytesRead,
                filesRead,
                bytesSpilled,
                stages,
                outputs,
                results,
                rejects,
                ignored,
                Stream.concat(diagnostics.stream(), Stream.of(error)).toList());
    }

    /** The locations of all that it published: its outputs' files, and then its rejects files. */
    public Stream<String> files() {
        return Stream.concat(
                outputs.stream().flatMap(output -> output.files().stream()),
                rejects.stream().map(Rejects::path));
    }

    /** By {@code ON INTEGRITY VIOLATION IGNORE}. */
    public long rowsIgnored() {
        return ignored.stream().mapToLong(Ignored::rows).sum();
    }

    public double auSecondsBilled() {
        return au * seconds - auSecondsMissed;
    }

    public double auSecondsUsed() {
        return stages.stream().mapToDouble(StageReport::auSecondsUsed).sum();
    }

    public double cost() {
        return prices.cost(auSecondsBilled());
    }

    /** The part of the cost that paid for AUs which had no vertex. */
    public double idleCost() {
        return Math.max(0, auSecondsBilled() - auSecondsUsed()) / 3600 * prices.perAuHour();
    }
}
