package dev.tarn.engine.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * One of two processes, each with a home of its own, that write the same four files. It logs its letter for each that it
 * publishes, and a dot for each lock that it makes. The job of {@code a} halts in mid-commit, until that of {@code b} has
 * published something or has had to make its locks several times.
 */
final class Rival {
    private static final String SCRIPT = """
            @r = SELECT * FROM (VALUES (1, 1), (2, 2), (3, 3)) AS t(k, n);
            OUTPUT @r TO "a.csv" USING Outputters.Csv();
            OUTPUT @r TO "parts/{k}/{*}.csv" USING Outputters.Csv();""";

    private Rival() {}

    /** Takes the folder and its letter. */
    public static void main(String[] arguments) throws IOException {
        var sandbox = new Sandbox(Path.of(arguments[0]).toRealPath());
        String letter = arguments[1];
        Path log = sandbox.folder().resolve("log");
        var options = new JobOptions(
                sandbox.root(),
                sandbox.settings(),
                Map.of(),
                1,
                sandbox.spill(),
                sandbox.folder().resolve(letter));
        FileCall.Watcher logger = call -> {
            if (call.kind() == FileCall.Kind.RENAME) {
                boolean publishes = call.target().toString().endsWith(".csv");
                Files.writeString(log, publishes ? letter : ".", StandardOpenOption.APPEND);
                if (publishes && letter.equals("a")) {
                    await(log, ".*a.*(b|\\.{6}).*");
                }
            }
        };
        if (letter.equals("b")) {
            await(log, ".*a.*");
        }
        Job job = new Engine(256 << 20).newJob("job.usql", SCRIPT, options);
        assertThat(WatchedFiles.ofThisJvm()
                        .watching(sandbox.root(), logger, job::run)
                        .diagnostics())
                .isEmpty();
    }

    private static void await(Path log, String pattern) throws IOException {
        while (!Files.readString(log).matches(pattern)) {
            LockSupport.parkNanos(10_000_000);
        }
    }
}
