package dev.tarn.engine;

import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.stage.Stage;
import dev.tarn.executor.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds up what a job's stages did, and knows how far the current one is. */
final class Meter {
    private final List<JobReport.StageReport> stages = new ArrayList<>();
    private final Set<String> filesRead = new HashSet<>();
    private OptionalLong startNanos = OptionalLong.empty();
    private long rowsRead;
    private long rowsRejected;
    private long valuesNulled;
    private long bytesRead;
    private long bytesSpilled;
    private volatile @Nullable Running running;

    private record Running(StageLedger ledger, String name, long inputBytes, long startNanos) {}

    /** Billing starts here, after compiling. */
    void start() {
        startNanos = OptionalLong.of(System.nanoTime());
    }

    /** Has the host run the stage, and records it whether or not it succeeds. */
    <T> T measure(StageLedger ledger, Host host, Function<StageLedger, T> run) {
        Stage stage = ledger.stage();
        var current = new Running(ledger, stage.name(), stage.inputBytes(), System.nanoTime());
        running = current;
        try {
            return run.apply(current.ledger());
        } finally {
            add(current);
            bytesSpilled = host.spilledBytes();
        }
    }

    private void add(Running ended) {
        StageLedger ledger = ended.ledger();
        Stage stage = ledger.stage();
        long bytes = ledger.isComplete()
                ? ended.inputBytes() - ledger.bytesSkipped()
                : Math.min(ended.inputBytes(), ledger.bytesDone());
        stages.add(new JobReport.StageReport(
                ended.name(),
                stage.shares().size(),
                ledger.attempts(),
                secondsSince(ended.startNanos()),
                ledger.busySeconds(),
                ledger.longestSeconds(),
                bytes,
                ledger.rowsWritten(),
                ledger.bytesWritten()));
        if (stage.plan().source() instanceof Plan.Extract && !stage.sample()) {
            rowsRead += ledger.rowsRead();
            rowsRejected += ledger.rowsDropped();
            valuesNulled += ledger.valuesNulled();
            bytesRead += bytes;
            stage.files().forEach(file -> filesRead.add(file.location()));
        }
    }

    Optional<Progress> progress() {
        return Optional.ofNullable(running)
                .map(now -> new Progress(
                        now.name(),
                        Math.min(now.inputBytes(), now.ledger().bytesDone()),
                        now.inputBytes(),
                        secondsSince(now.startNanos())));
    }

    JobReport report(
            JobReport.Result result, JobOptions options, List<JobReport.Output> outputs, List<Diagnostic> diagnostics) {
        double seconds = startNanos.isPresent() ? secondsSince(startNanos.getAsLong()) : 0;
        return new JobReport(
                result,
                options.au(),
                seconds,
                options.settings().prices(),
                rowsRead,
                rowsRejected,
                valuesNulled,
                bytesRead,
                filesRead.size(),
                bytesSpilled,
                List.copyOf(stages),
                outputs,
                diagnostics);
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }
}
