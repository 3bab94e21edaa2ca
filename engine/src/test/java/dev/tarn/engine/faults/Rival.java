package dev.tarn.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** One of two processes, each with a home of its own, that write the same files. It logs its letter for each that it publishes. */
final class Rival {
    static final int FILES = 4;

    private static final int JOBS = 8;
    private static final String SCRIPT = """
            @r = SELECT * FROM (VALUES (1, 1), (2, 2), (3, 3)) AS t(k, n);
            OUTPUT @r TO "a.csv" USING Outputters.Csv();
            OUTPUT @r TO "parts/{k}/{*}.csv" USING Outputters.Csv();""";

    private Rival() {}

    /** Takes the folder, its letter and the other's. */
    public static void main(String[] arguments) throws IOException {
        var sandbox = new Sandbox(Path.of(arguments[0]).toRealPath());
        Path log = sandbox.folder().resolve("log");
        var engine = new Engine(256 << 20);
        var options = new JobOptions(
                sandbox.root(),
                sandbox.settings(),
                Map.of(),
                1,
                sandbox.spill(),
                sandbox.folder().resolve(arguments[1]));
        FileCall.Watcher slowly = call -> {
            if (call.kind() == FileCall.Kind.RENAME && call.target().toString().endsWith(".csv")) {
                Files.writeString(log, arguments[1], StandardOpenOption.APPEND);
                LockSupport.parkNanos(10_000_000);
            }
        };
        while (!isDone(log, arguments[1]) || !isDone(log, arguments[2])) {
            JobReport report = WatchedFiles.ofThisJvm()
                    .watching(sandbox.root(), slowly, engine.newJob("job.usql", SCRIPT, options)::run);
            assertThat(report.diagnostics()).isEmpty();
        }
    }

    private static boolean isDone(Path log, String letter) throws IOException {
        return Files.readString(log)
                        .chars()
                        .filter(logged -> logged == letter.charAt(0))
                        .count()
                >= JOBS * FILES;
    }
}
