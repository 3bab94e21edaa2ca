package dev.tarn.engine.sql.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.sql.SqlOracle;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public class WindowsTest {
    private static final List<RunMode> MODES =
            List.of(RunMode.TINY_BATCHES_AND_SPLITS, RunMode.ALWAYS_SPILLING, RunMode.OVER_THE_WIRE);

    /** Their results do not depend on the order of peers. */
    private static final List<String> OF_ANY_ORDER = List.of(
            "rank()",
            "dense_rank()",
            "percent_rank()",
            "cume_dist()",
            "count(*)",
            "count(word)",
            "sum(big)",
            "sum(wide)",
            "avg(price)",
            "min(odd)",
            "max(word)",
            "max(items)",
            "bit_xor(n)",
            "var_pop(x)",
            "covar_pop(x, n)",
            "arg_min(word, id)",
            "count(DISTINCT n)",
            "sum(DISTINCT price)",
            "list(DISTINCT word ORDER BY word)",
            "string_agg(n, '' ORDER BY id)",
            "median(x)",
            "quantile_disc(word, [0.2, 1])",
            "histogram(k)",
            "sum(n) FILTER (flag)",
            "count(*) FILTER (n > 1)",
            "median(n) FILTER (flag)",
            "first_value(n ORDER BY id DESC)",
            "mode(k ORDER BY k)");

    private static final List<String> OF_ONE_ORDER = List.of(
            "row_number()",
            "ntile(5)",
            "lag(word)",
            "lead(n, 3, -1)",
            "lag(items, k)",
            "lead(x, n, x)",
            "lag(n, 2 IGNORE NULLS)",
            "lead(word, 1, 'none' IGNORE NULLS)",
            "first_value(word)",
            "last_value(pair)",
            "nth_value(n, 3)",
            "nth_value(x, k)",
            "first_value(n IGNORE NULLS)",
            "last_value(upper(word) IGNORE NULLS)",
            "nth_value(x, 2 IGNORE NULLS)",
            "list(n)",
            "string_agg(word)",
            "list(word) FILTER (flag)",
            "any_value(day)");

    /** A key, and offsets that suit it. */
    private static final List<List<String>> RANGES = List.of(
            List.of("n", "0", "1", "3", "2.5"),
            List.of("price", "1.24", "20"),
            List.of("x", "1.5", "5"),
            List.of("day", "1", "INTERVAL 2 DAY", "INTERVAL 1 MONTH"),
            List.of("moment", "INTERVAL 1 HOUR", "INTERVAL 31 DAY"),
            List.of("clock", "INTERVAL 1 HOUR", "INTERVAL 30 MINUTE"));

    private EdgeTable table;

    @BeforeAll
    void createTable(@TempDir Path folder) throws IOException, SQLException {
        table = new EdgeTable(folder);
    }

    @AfterAll
    void dropTable() throws SQLException {
        table.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("tarn.seeds", 21));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomFramesAgree(int seed) {
        var random = new Random(seed * 7919L);
        String unit = among(random, List.of("ROWS", "ROWS", "GROUPS", "RANGE", "RANGE"));
        List<String> range = among(random, RANGES);
        boolean hasPeers = unit.equals("RANGE") || (unit.equals("GROUPS") && random.nextInt(4) > 0);
        String order = (unit.equals("RANGE") ? range.get(0) : among(random, EdgeTable.columns()))
                + among(random, List.of("", " DESC"))
                + among(random, List.of("", " NULLS FIRST"))
                + (hasPeers ? "" : ", id");
        List<String> offsets = switch (unit) {
            case "RANGE" -> range.subList(1, range.size());
            case "ROWS" -> List.of("0", "1", "2", "7", "coalesce(k, 0)");
            default -> List.of("0", "1", "2");
        };
        String window = among(random, List.of("", "PARTITION BY g ", "PARTITION BY flag, items IS NULL ")) + "ORDER BY "
                + order + (random.nextInt(6) == 0 ? "" : randomFrame(random, unit, offsets));

        List<String> calls = new ArrayList<>(OF_ANY_ORDER);
        calls.addAll(hasPeers ? List.of() : OF_ONE_ORDER);
        Collections.shuffle(calls, random);
        assertAgrees(MODES.get(seed % MODES.size()), window, calls.subList(0, 8));
    }

    private static String randomFrame(Random random, String unit, List<String> offsets) {
        List<String> bounds =
                List.of("UNBOUNDED PRECEDING", "# PRECEDING", "CURRENT ROW", "# FOLLOWING", "UNBOUNDED FOLLOWING");
        int start = random.nextInt(bounds.size() - 1);
        int end = random.nextInt(Math.max(1, start), bounds.size());
        return " %s BETWEEN %s AND %s%s"
                .formatted(
                        unit,
                        bounds.get(start).replace("#", among(random, offsets)),
                        bounds.get(end).replace("#", among(random, offsets)),
                        among(random, List.of("", "", "", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES")));
    }

    private static <T> T among(Random random, List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "PARTITION BY items, odd > 0"})
    void eachFunctionTakesAWholePartition(String window) {
        assertAgrees(RunMode.TINY_BATCHES_AND_SPLITS, window, OF_ANY_ORDER);
    }

    @Test
    void eachFunctionThatTellsRowsApartAgrees() {
        assertAgrees(RunMode.ALWAYS_SPILLING, "ORDER BY n, id ROWS BETWEEN 3 PRECEDING AND 2 FOLLOWING", OF_ONE_ORDER);
    }

    @Test
    void callsOfOnePartitioningTakeOneSort() {
        assertThat(
                        table.planOf(
                                "SELECT count(*) OVER (PARTITION BY g), rank() OVER w, lag(x) OVER w, sum(x) OVER (w RANGE 2 PRECEDING) FROM t WINDOW w AS (PARTITION BY g ORDER BY n)"))
                .containsOnlyOnce("  sort ");
    }

    /** With these alone, the one partition is shared out among vertices. */
    @ParameterizedTest
    @ValueSource(strings = {"ORDER BY n", "ORDER BY word DESC RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING"})
    void aSliceSeesThePeersOfItsRows(String window) {
        assertAgrees(
                RunMode.TINY_BATCHES_AND_SPLITS,
                window,
                OF_ANY_ORDER.subList(0, OF_ANY_ORDER.indexOf("count(DISTINCT n)")));
    }

    /** A month before the 31st at one o'clock is earlier than a month before the 30th at eleven. */
    @Test
    void aRangeOfMonthsCanMoveBack() {
        String count = "SELECT id, %s FROM t";
        SqlOracle oracle = table.oracle().in(RunMode.ALWAYS_SPILLING, true);
        assertThat(oracle.difference(
                        oracle.onTarn(count.formatted(
                                "count(moment) OVER (ORDER BY moment RANGE INTERVAL 1 MONTH PRECEDING)")),
                        oracle.onDuckDb(
                                count.formatted(
                                        "(SELECT count(*) FROM t u WHERE u.moment BETWEEN t.moment - INTERVAL 1 MONTH AND t.moment)")),
                        false))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ntile(0) OVER () | cannot make 0 tiles
            sum(n) OVER (ORDER BY id ROWS -1 PRECEDING) | offset cannot be -1
            sum(n) OVER (ORDER BY id ROWS k PRECEDING) | offset cannot be NULL
            sum(n) OVER (ORDER BY id RANGE -1 PRECEDING) | offset cannot be negative
            sum(n) OVER (ORDER BY id, n RANGE 1 PRECEDING) | an ORDER BY of one value
            sum(n) OVER (ORDER BY id GROUPS id PRECEDING) | must be a constant
            median(DISTINCT n) OVER (ORDER BY id) | median(DISTINCT …) over a frame that moves
            rank() FILTER (flag) OVER () | rank cannot have FILTER
            """)
    void aMistakeOrALackIsNamed(String call, String message) {
        assertThat(table.oracle().onTarn("SELECT " + call + " FROM t").failure())
                .contains(message);
    }

    private void assertAgrees(RunMode mode, String window, List<String> calls) {
        table.assertAgrees(
                mode,
                "SELECT id, %s FROM t WINDOW w AS (" + window + ")",
                calls.stream().map(call -> call + " OVER w").toList());
    }
}
