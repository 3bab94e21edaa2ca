package dev.tarn.engine.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.random.RandomChanges;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated scripts leave a table as they leave DuckDB's. One that breaks a constraint leaves it as it was. */
class RandomChangesTest {
    private static final int SCRIPTS_PER_SEED = 10;

    static LongStream seeds() {
        long first = Long.getLong("tarn.firstSeed", 0);
        return LongStream.range(first, first + Long.getLong("tarn.seeds", 100) / 50);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void tarnAgreesWithDuckDb(long seed, @TempDir Path folder) throws IOException, SQLException {
        var sandbox = new Sandbox(folder);
        var changes = new RandomChanges(seed);
        RunMode mode = List.of(RunMode.values()).get(Math.floorMod(seed, RunMode.values().length));
        var history = new StringBuilder("In " + mode);
        int committed = 0;
        try (var oracle = new SqlOracle(sandbox, mode).in(mode, seed % 7 != 6)) {
            for (int script = 0; script <= SCRIPTS_PER_SEED; script++) {
                List<RandomChanges.Step> steps = script == 0 ? List.of(changes.creation()) : changes.script();
                String text = steps.stream().map(RandomChanges.Step::tarn).collect(joining(";\n", "", ";\n"));
                history.append("\n\n").append(text);
                SqlOracle.Answer expected = onDuckDb(steps, oracle, sandbox);
                // The query sees the rows before they are written, and the next one after.
                assertAlike(oracle, oracle.onTarn(text + "FROM t"), expected, history);
                assertAlike(oracle, oracle.onTarn("FROM t"), oracle.onDuckDb("FROM t"), history);
                committed += expected.failed() ? 0 : 1;
            }
        }
        assertThat(committed).as("%s", history).isGreaterThan(SCRIPTS_PER_SEED / 2);
    }

    private static SqlOracle.Answer onDuckDb(List<RandomChanges.Step> steps, SqlOracle oracle, Sandbox sandbox)
            throws IOException {
        for (RandomChanges.Step step : steps) {
            for (Map.Entry<String, String> file : step.files().entrySet()) {
                sandbox.write(file.getKey(), file.getValue());
            }
        }
        oracle.onDuckDb("CREATE OR REPLACE TABLE saved AS "
                + (steps.get(0).duckDb().startsWith("CREATE") ? "SELECT 1" : "FROM t"));
        for (RandomChanges.Step step : steps) {
            SqlOracle.Answer answer = oracle.onDuckDb(step.duckDb());
            if (answer.failed()) {
                assertThat(answer.failure()).as(step.duckDb()).contains("constraint failed");
                assertThat(oracle.onDuckDb("TRUNCATE t; INSERT INTO t FROM saved")
                                .failure())
                        .isEmpty();
                return answer;
            }
        }
        return oracle.onDuckDb("FROM t");
    }

    private static void assertAlike(
            SqlOracle oracle, SqlOracle.Answer given, SqlOracle.Answer expected, CharSequence history) {
        assertThat(oracle.difference(given, expected, false))
                .as("Tarn: %s%nDuckDB: %s%n%s", given, expected, history)
                .isEmpty();
    }
}
