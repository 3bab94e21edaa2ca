package dev.tarn.engine.sql;

import java.io.IOException;
import java.util.stream.LongStream;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.ParameterizedTest;
import java.nio.file.Path;
import dev.tarn.engine.sql.random.RandomQueries;
import dev.tarn.engine.sql.random.RandomTables;
import dev.tarn.engine.RunMode;
import java.sql.SQLException;
import dev.tarn.engine.Sandbox;
import org.junit.jupiter.api.io.TempDir;
import static org.assertj.core.api.Assertions.assertThat;
/** Generated queries give DuckDB's answers, also with the rules off and with spilling forced. */
class RandomQueriesTest {
    private static final int SEEDS_PER_DATA = 50;

    static LongStream firstSeeds() {
        long first = Long.getLong("tarn.firstSeed", 0);
        return LongStream.iterate(first, seed -> seed < first + Long.getLong("tarn.seeds", 100), seed -> seed + SEEDS_PER_DATA);
    }

    @ParameterizedTest(name = "from seed {0}")
    @MethodSource("firstSeeds")
    void tarnAgreesWithDuckDb(long first, @TempDir Path folder) throws IOException, SQLException {
        var softly = new SoftAssertions();
        int answered = 0;
        try (var oracle = new SqlOracle(new Sandbox(folder), RunMode.ONE_AU)) {
            assertThat(oracle.onTarn(RandomTables.script(first)).failure()).isEmpty();
            for (long seed = first; seed < first + SEEDS_PER_DATA; seed++) {
                String query = RandomQueries.of(seed);
                SqlOracle.Answer expected = oracle.onDuckDb(query);
                // DuckDB lacks some correlations.
                if (!expected.failed()) {
                    answered++;
                    check(oracle, query, expected, RunMode.ONE_AU, true, softly);
                    check(oracle, query, expected, seed % 2 == 0 ? RunMode.ALWAYS_SPILLING : RunMode.ONE_AU, seed % 2 == 0, softly);
                }
            }
        }
        softly.assertAll();
        assertThat(answered).isGreaterThan(SEEDS_PER_DATA * 3 / 4);
    }

    private static void check(SqlOracle oracle, String query, SqlOracle.Answer expected, RunMode mode, boolean withRules, SoftAssertions softly) {
        softly.assertThatCode(() -> {
                    SqlOracle.Answer given = oracle.in(mode, withRules).onTarn(query);
                    assertThat(oracle.difference(given, expected, false))
                            .withFailMessage("In %s, rules %s%nTarn: %s%nDuckDB: %s", mode, withRules, given, expected)
                            .isEmpty();
                })
                .as(query)
                .doesNotThrowAnyException();
    }
}
