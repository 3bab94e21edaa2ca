package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.sql.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs SQL on the table {@code 't'}. */
abstract class LakeContract {
    Sandbox sandbox;
    Path folder;

    @BeforeEach
    void makeRoot(@TempDir Path temporary) throws IOException {
        sandbox = new Sandbox(temporary.toRealPath());
        folder = sandbox.root().resolve("t");
    }

    private JobReport run(RunMode mode, Settings settings, String sql, List<Rows> results) throws IOException {
        return sandbox.query(mode.newEngine(), sandbox.options(mode.au(), settings), sql, results);
    }

    Rows resultOf(RunMode mode, String sql) throws IOException {
        List<Rows> results = new ArrayList<>();
        assertThat(Sandbox.messages(run(mode, sandbox.settings().confined(Set.of()), sql, results)
                        .diagnostics()))
                .as(sql)
                .isEmpty();
        return results.get(0);
    }

    List<String> rowsOf(String sql) throws IOException {
        return resultOf(RunMode.OVER_THE_WIRE, sql).lines();
    }

    void assertInEveryMode(String sql, String... expected) throws IOException {
        for (RunMode mode : RunMode.values()) {
            assertThat(resultOf(mode, sql).lines()).as("%s", mode).containsExactlyInAnyOrder(expected);
        }
    }

    String messagesOf(String sql) throws IOException {
        return messagesOf(sandbox.settings(), sql);
    }

    String messagesOf(Settings settings, String sql) throws IOException {
        return Sandbox.messages(
                run(RunMode.ONE_AU, settings, sql, new ArrayList<>()).diagnostics());
    }
}
