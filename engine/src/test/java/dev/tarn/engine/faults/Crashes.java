package dev.tarn.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Receipt;
import dev.tarn.engine.ResultFormat;
import dev.tarn.engine.commit.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Keeps the files as a job would leave them if it were killed before each of its changes, and recovers from each such state. */
final class Crashes {
    private static final int RIVAL_ROWS = 22;

    private final Path folder;
    private final Bench bench;
    private final Path receipt;
    private final List<Bench.Snapshot> crashes = new ArrayList<>();

    Crashes(Trial trial, Path folder) throws IOException {
        this.folder = folder;
        bench = new Bench(trial, folder);
        receipt = bench.sandbox().home().resolve("receipt");
    }

    public static void main(String[] arguments) throws IOException {
        for (Trial trial : List.of(Trial.COMMIT, Trial.CHANGES, Trial.LOAD)) {
            var crashes = new Crashes(trial, Path.of(arguments[0]));
            crashes.record();
            List<Bench.Snapshot> committed = crashes.recoverFromEach();
            if (trial.equals(Trial.COMMIT)) {
                crashes.recoverAfterAnotherHomesJob(committed);
            }
            System.out.printf(
                    "%s: %d crashes, %d after the commit%n", trial.name(), crashes.crashes.size(), committed.size());
        }
    }

    Bench bench() {
        return bench;
    }

    Receipt newReceipt() {
        return new Receipt(UUID.randomUUID(), receipt, done -> "done");
    }

    List<Bench.Snapshot> record() throws IOException {
        bench.restore(bench.start());
        var flushes = new Flushes(bench.sandbox());
        Job job = bench.newJob(new Engine(512 << 20), 1);
        JobReport report = WatchedFiles.ofThisJvm()
                .watching(
                        bench.sandbox().folder(),
                        call -> {
                            flushes.before(call);
                            if (call.changesFiles()) {
                                keep(bench.snapshot());
                            }
                        },
                        () -> job.run(newReceipt(), ResultFormat.CSV, receipt.resolveSibling("results")));
        assertThat(report.result()).isEqualTo(JobReport.Result.SUCCEEDED);
        flushes.assertAllInTime();
        return crashes;
    }

    private void keep(Bench.Snapshot state) {
        if (crashes.isEmpty() || !crashes.get(crashes.size() - 1).equals(state)) {
            crashes.add(state);
        }
    }

    /** Returns the crashes that leave all new, which must come after those that leave all old. */
    private List<Bench.Snapshot> recoverFromEach() throws IOException {
        List<Bench.Snapshot> committed = new ArrayList<>();
        for (Bench.Snapshot crash : crashes) {
            bench.restore(crash);
            boolean saidDone = Files.exists(receipt);
            Map<String, String> outputs = crash.outputs();
            Map<String, List<String>> state = bench.stateAfterRecovery();
            assertThat(Transaction.unfinished(receipt)).doesNotExist();
            if (state.remove("home/receipt") != null) {
                assertThat(state).isEqualTo(bench.newState());
                committed.add(crash);
            } else {
                assertThat(state).isEqualTo(bench.oldState());
                assertThat(committed).isEmpty();
            }
            if (saidDone) {
                assertThat(outputs).isEqualTo(crashes.get(crashes.size() - 1).outputs());
            }
        }
        assertThat(committed).hasSizeBetween(5, crashes.size() - 5);
        return committed;
    }

    /** The other job knows nothing of the record, and writes fewer parts. It came later, so its files must stay. */
    private void recoverAfterAnotherHomesJob(List<Bench.Snapshot> committed) throws IOException {
        for (Bench.Snapshot crash : committed) {
            bench.restore(crash);
            bench.succeed(Trial.COMMIT.keeping(RIVAL_ROWS), folder.resolve("another-home"));
            Map<String, String> theirs = sharedOutputs();
            Map<String, List<String>> state = bench.stateAfterRecovery();
            assertThat(sharedOutputs()).isEqualTo(theirs);
            assertThat(state.get("root/other/" + Bench.ROWS + "/deep/n.csv"))
                    .containsExactly(String.valueOf(Bench.ROWS));
            assertThat(state.get("root/out/probe.csv")).hasSize(Bench.OLD_ROWS + Bench.ROWS + RIVAL_ROWS);
        }
    }

    private Map<String, String> sharedOutputs() throws IOException {
        return bench.snapshot().outputs().entrySet().stream()
                .filter(file -> file.getKey().matches("root/out/(a.csv|parts/.*|whole/most=" + RIVAL_ROWS + "/.*)"))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
