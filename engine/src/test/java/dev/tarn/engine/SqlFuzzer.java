package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.error.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** A target for {@code fuzz/run}: any text compiles as SQL, or has mistakes of its own that can be shown. */
public final class SqlFuzzer {
    private static final Engine ENGINE = RunMode.ONE_AU.newEngine();
    private static final Sandbox SANDBOX =
            new Sandbox(Path.of("fuzz/target/SqlFuzzer/sandbox").toAbsolutePath());

    private SqlFuzzer() {}

    /** Writes the SQL of the script tests to a folder as seeds. */
    public static void main(String[] folder) throws IOException {
        for (ScriptCase test : ScriptCase.allUnder(Path.of("engine/src/test/scripts"))) {
            String seed = test.joined("sql");
            Files.writeString(Path.of(folder[0], "seed" + seed.hashCode()), seed);
        }
    }

    /** Jazzer takes longer to instrument the planner than it allows one input. */
    public static void fuzzerInitialize() throws IOException {
        fuzzerTestOneInput("SELECT count(*) FROM range(3)".getBytes(UTF_8));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        // As on a service, no path that the fuzzer spells leads out of the empty root, or to any address.
        JobOptions confined = SANDBOX.options(1, SANDBOX.settings().confined(Set.of()));
        for (Diagnostic mistake : ENGINE.newJob("job.sql", new String(input, UTF_8), confined)
                .check()
                .diagnostics()) {
            assertThat(mistake.fault()).as(mistake.render()).isEqualTo(Problem.Fault.USER);
        }
    }
}
