package dev.tarn.engine.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.random.RandomQueries;
import dev.tarn.engine.sql.random.RandomTables;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated queries give DuckDB's answers, also with the rules off and with spilling forced. */
@Tag("slow")
class RandomQueriesTest {
    private static final int SEEDS_PER_DATA = 50;
    private static final int MOST_FRAMES = 12;

    private final List<String> differences = new ArrayList<>();

    static LongStream firstSeeds() {
        long first = Long.getLong("tarn.firstSeed", 0);
        return LongStream.iterate(
                first, seed -> seed < first + Long.getLong("tarn.seeds", 100), seed -> seed + SEEDS_PER_DATA);
    }

    @ParameterizedTest(name = "from seed {0}")
    @MethodSource("firstSeeds")
    void tarnAgreesWithDuckDb(long first, @TempDir Path folder) throws IOException, SQLException {

        int answered = 0;
        try (var oracle = new SqlOracle(new Sandbox(folder), RunMode.ONE_AU)) {
            assertThat(oracle.onTarn(RandomTables.script(first)).failure()).isEmpty();
            for (long seed = first; seed < first + SEEDS_PER_DATA; seed++) {
                String query = RandomQueries.of(seed);
                SqlOracle.Answer expected = oracle.onDuckDb(query);
                // DuckDB lacks some correlations.
                if (!expected.failed()) {
                    answered++;
                    boolean spills = seed % 2 == 0;
                    if (check(oracle, query, expected, RunMode.ONE_AU, true)) {
                        check(oracle, query, expected, spills ? RunMode.ALWAYS_SPILLING : RunMode.ONE_AU, spills);
                    }
                }
            }
        }
        differences.sort(Comparator.comparingInt(text -> text.indexOf('\n')));
        assertThat(differences)
                .withFailMessage("%d differ:%n%s", differences.size(), String.join("\n\n", differences))
                .isEmpty();
        assertThat(answered).isGreaterThan(SEEDS_PER_DATA * 3 / 4);
    }

    private boolean check(SqlOracle oracle, String query, SqlOracle.Answer expected, RunMode mode, boolean withRules) {
        String what;
        try {
            SqlOracle.Answer given = oracle.in(mode, withRules).onTarn(query);
            what = oracle.difference(given, expected, false)
                    .map(text -> text + "\nTarn: " + given + "\nDuckDB: " + expected)
                    .orElse("");
        } catch (RuntimeException | AssertionError crash) {
            what = Stream.of(ExceptionUtils.getRootCauseStackTrace(crash))
                    .limit(MOST_FRAMES)
                    .collect(joining("\n"));
        }
        if (!what.isEmpty()) {
            differences.add(query + "\nIn " + mode + (withRules ? "" : " without rules") + ": " + what);
        }
        return what.isEmpty();
    }
}
