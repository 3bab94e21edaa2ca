package dev.tarn.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Receipt;
import dev.tarn.engine.ResultFormat;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A crash leaves all old, then only the database new, then all new. In between, a job with a receipt must not run again. */
final class DatabaseCrashes {
    private DatabaseCrashes() {}

    public static void main(String[] arguments) throws IOException {
        for (Trial trial : Trial.ALL.stream().filter(Trial::loadsDatabase).toList()) {
            var crashes = new Crashes(trial, Path.of(arguments[0]));
            List<Integer> phases = new ArrayList<>();
            for (Bench.Snapshot crash : crashes.record()) {
                phases.add(phaseOf(crash, crashes.bench(), crashes.newReceipt()));
            }
            assertThat(phases).isSorted().contains(0, 2).doesNotContain(-1);
            // Between the database's commit and the catalog's, there is no file call to crash before.
            assertThat(phases.contains(1)).isNotEqualTo(trial.equals(Trial.DATABASE));
            System.out.printf(
                    "%s: %d crashes, %d between the commits%n",
                    trial.name(), phases.size(), Collections.frequency(phases, 1));
        }
    }

    private static int phaseOf(Bench.Snapshot crash, Bench bench, Receipt receipt) throws IOException {
        bench.restore(crash);
        Map<String, List<String>> state = bench.stateAfterRecovery();
        boolean saysDone = state.remove("home/receipt") != null;
        // SQLite leaves a journal that it had not yet flushed for its next writer.
        state.keySet().removeIf(name -> name.matches("home/receipt\\.database|.*\\.db-journal"));
        int phase = List.of(bench.oldState(), bench.stateWithOnlyTheDatabaseNew(), bench.newState())
                .indexOf(state);
        assertThat(saysDone).isEqualTo(phase == 2);
        if (phase == 1) {
            JobReport again = bench.newJob(new Engine(512 << 20), 1)
                    .run(receipt, ResultFormat.CSV, receipt.file().resolveSibling("results"));
            assertThat(Sandbox.messages(again.diagnostics())).contains("ended while its database committed");
        }
        return phase;
    }
}
