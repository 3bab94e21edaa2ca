package dev.tarn.engine.sql.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.sql.SqlOracle;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
public class AggregatesTest {
    private static final String ALL = String.join(" ", EdgeTable.columns());
    private static final String NUMBERS = "n tiny big unsigned huge price wide x single";

    /** A call with a {@code #} for its value, and the columns that it is tried on. */
    private static final List<String> CALLS = List.of(
            "count(#), count(DISTINCT #), min(#), max(#): " + ALL,
            "first(# ORDER BY id DESC), last(# ORDER BY n NULLS FIRST, id), any_value(# ORDER BY id): " + ALL,
            "list(# ORDER BY id), list(DISTINCT # ORDER BY # DESC NULLS FIRST), arg_max(#, id): " + ALL,
            "arg_min(id, # ORDER BY id), arg_max_null(#, id), max(#, 2): n big odd word items",
            "sum(#), avg(#), sum(DISTINCT #), avg(DISTINCT #): " + NUMBERS,
            "sum(#), avg(#), product(#): odd",
            "avg(#), avg(DISTINCT #): day moment clock span",
            "count(*), count(1), count(NULL), sum(#), count_if(#), bool_and(#), bool_or(#): flag",
            "bit_and(#), bit_or(#), bit_xor(#), bit_xor(DISTINCT #): n tiny big unsigned",
            "string_agg(#, '; ' ORDER BY id), string_agg(DISTINCT #, '' ORDER BY #), listagg(# ORDER BY id DESC): n big unsigned price x flag word day",
            "median(#), quantile_disc(#, [0, 0.3, 1]): n tiny price x single flag word day moment clock span items",
            "quantile_cont(#, [0.25, 0.9]), median(DISTINCT #), percentile_cont(0.2) WITHIN GROUP (ORDER BY # DESC): n price x",
            "percentile_disc(0.5) WITHIN GROUP (ORDER BY # DESC), quantile_disc(#, 0.75): big odd",
            "histogram(#), entropy(#), mode(# ORDER BY # DESC): n word day",
            "var_samp(#), var_pop(#), stddev(#), stddev_pop(DISTINCT #), sem(#), product(#), geomean(abs(#) + 1): n x",
            "skewness(#), kurtosis(#), kurtosis_pop(#): n x",
            "corr(#, n), covar_pop(#, n), covar_samp(DISTINCT #, n), regr_count(#, n), regr_avgx(#, n), regr_avgy(#, n): x k",
            "regr_sxx(#, n), regr_syy(#, n), regr_sxy(#, n), regr_slope(#, n), regr_intercept(#, n), regr_r2(#, n): x k");

    /** One or two for each way in which an aggregate is worked out. */
    private static final List<String> VARIED = List.of(
            "count(*)",
            "count(DISTINCT word)",
            "sum(big)",
            "sum(wide)",
            "avg(price)",
            "max(odd)",
            "min(items)",
            "bit_xor(n)",
            "product(k)",
            "kurtosis(x)",
            "covar_pop(x, n)",
            "arg_max(word, id)",
            "list(n ORDER BY id)",
            "list(DISTINCT n ORDER BY n)",
            "string_agg(DISTINCT id, ',' ORDER BY id)");

    private static final List<String> SORTING = List.of("count(*)", "sum(DISTINCT n)", "median(x)", "histogram(k)");

    private EdgeTable table;

    @BeforeAll
    void createTable(@TempDir Path folder) throws IOException, SQLException {
        table = new EdgeTable(folder);
    }

    @AfterAll
    void dropTable() throws SQLException {
        table.close();
    }

    static IntStream lines() {
        return IntStream.range(0, CALLS.size());
    }

    @ParameterizedTest
    @MethodSource("lines")
    void eachFunctionAgreesOnEdgeValues(int line) {
        String[] parts = CALLS.get(line).split(": ", -1);
        table.assertAgrees(
                line % 2 == 0 ? RunMode.ALWAYS_SPILLING : RunMode.TINY_BATCHES_AND_SPLITS,
                "SELECT g, %s FROM t GROUP BY g",
                Stream.of(parts[1].split(" ", -1))
                        .flatMap(column ->
                                Stream.of(parts[0].replace("#", column).split("(?<=\\)), ", -1)))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT %s FROM t",
                "SELECT %s FROM t WHERE id * id < 0",
                "SELECT g, flag, grouping(flag, g), %s FROM t GROUP BY CUBE (g, flag)",
                "SELECT g, span, %s FROM t GROUP BY GROUPING SETS ((g), (span), (g))",
                "SELECT g, %s FROM t WHERE id * id < 0 GROUP BY GROUPING SETS ((), (g), ())",
                "SELECT label, %s FROM t RIGHT JOIN (VALUES (1, 'a'), (4, 'a'), (4, 'a'), (5, 'b'), (9, 'c')) v(g, label) USING (g) GROUP BY label"
            })
    void anyGroupingTakesAnyFunction(String query) {
        table.assertAgrees(RunMode.OVER_THE_WIRE, query, VARIED);
        table.assertAgrees(RunMode.ALWAYS_SPILLING, query, SORTING);
    }

    @Test
    void aFilterLeavesRowsOutOfOneCall() {
        table.assertAgrees(
                RunMode.TINY_BATCHES_AND_SPLITS,
                "SELECT g, %s FROM t GROUP BY g",
                Stream.of(VARIED, SORTING, List.of("first(n ORDER BY id)", "mode(k ORDER BY k)", "max(n, 2)"))
                        .flatMap(List::stream)
                        .map(call -> call + " FILTER (WHERE flag)")
                        .toList());
    }

    /** A list of all values, or a value that is worked out from them, would keep the aggregate above the join. */
    @Test
    void statesAndWeightsCrossAJoin() {
        table.assertAgrees(
                RunMode.OVER_THE_WIRE,
                "SELECT a.g, %s FROM t a LEFT JOIN t b ON a.n = b.k GROUP BY a.g",
                List.of(
                        "sum(b.wide)",
                        "sum(b.unsigned)",
                        "sum(a.huge)",
                        "sum(a.unsigned)",
                        "bit_xor(a.tiny)",
                        "product(a.x)",
                        "kurtosis(a.x)",
                        "string_agg(DISTINCT b.id, ',' ORDER BY b.id)",
                        "bit_or(b.n)",
                        "avg(b.price)",
                        "count(*)",
                        "max(b.word)"));
    }

    @Test
    void distinctIntegersAreCollectedBelowAJoinAndMadeTextLast() {
        assertThat(table.planOf(
                        "SELECT a.word, string_agg(DISTINCT b.n, ',') FROM t a JOIN t b ON a.k = b.k GROUP BY 1"))
                .contains("aggregate partial ARRAY_AGG(DISTINCT n) by k");
    }

    @Test
    void aCubeReadsItsInputOnceAndRepeatsOnlyStates() {
        assertThat(table.planOf("SELECT g, k, sum(n) FROM t GROUP BY CUBE (g, k)"))
                .containsOnlyOnce("  extract ")
                .containsSubsequence("aggregate partial", "explode");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "n % 3", "n % 997"})
    void quantilesOfGroupsLargerThanMemoryAreExact(String key) {
        String query = "SELECT " + key.replace("%", "%%") + " AS g, %s FROM range(40000) t(n) GROUP BY ALL";
        List<String> calls = List.of(
                "quantile_disc(n * 7919 % 40009, [0, 0.37, 1])",
                "median(exp(n % 701 - 350))",
                "quantile_cont(nullif(n % 5, 0), 0.6)",
                "quantile_disc(CASE WHEN n % 4 = 0 THEN 'nan'::DOUBLE ELSE -n END, [0, 0.5, 1])",
                "percentile_disc(0.1) WITHIN GROUP (ORDER BY (n - 20000) * 461168601842738 DESC)");
        table.assertAgrees(RunMode.ALWAYS_SPILLING, query, calls);
        table.assertAgrees(RunMode.OVER_THE_WIRE, query, calls);
    }

    @Test
    void aSortedSubqueryGivesItsOrder() {
        table.assertAgrees(
                RunMode.ALWAYS_SPILLING,
                "SELECT g, %s FROM (SELECT * FROM t ORDER BY n DESC, id) GROUP BY g",
                List.of("list(id)", "string_agg(word)", "first(word)", "last(x)", "any_value(price)"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT sum(170141183460469231731687303715884105727::HUGEINT) FROM t | overflows HUGEINT
            SELECT sum(v) FROM (VALUES (repeat('9', 38)::DECIMAL(38,0)), (1)) t(v) | overflows DECIMAL(38,0)
            SELECT quantile_cont(n, 1.5) FROM t | cannot be 1.5
            SELECT quantile_cont(word, 0.5) FROM t | Use quantile_disc
            SELECT string_agg(word, word) FROM t | must be a constant
            SELECT list(DISTINCT n ORDER BY id) FROM t | only by its arguments
            SELECT sum(word) FROM t | does not take (VARCHAR)
            """)
    void aMistakeIsNamed(String query, String message) {
        assertThat(table.oracle().onTarn(query).failure()).contains(message);
        assertThat(table.oracle().onDuckDb(query).failed()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            collect_list(n ORDER BY id) | coalesce(list(n ORDER BY id) FILTER (n IS NOT NULL), [])
            list_sort(collect_set(word)) | coalesce(list(DISTINCT word ORDER BY word) FILTER (word IS NOT NULL), [])
            listagg(word, '-') WITHIN GROUP (ORDER BY id) | string_agg(word, '-' ORDER BY id)
            map_agg(id, word) | map(list(id ORDER BY id), list(word ORDER BY id))
            approx_percentile(n, 0.4), approx_quantile(x, 0.4) | quantile_disc(n, 0.4), quantile_cont(x, 0.4)
            approx_distinct(word), approx_count_distinct(odd) | count(DISTINCT word), count(DISTINCT odd)
            """)
    void whatDuckDbSpellsOtherwiseAgreesWithThat(String ours, String theirs) {
        SqlOracle oracle = table.oracle().in(RunMode.SEVERAL_AUS, true);
        String query = "SELECT g, %s FROM t GROUP BY g";
        assertThat(oracle.difference(
                        oracle.onTarn(query.formatted(ours)), oracle.onDuckDb(query.formatted(theirs)), false))
                .isEmpty();
    }

    @Test
    void anApproximateCountIsWithinFourPercent() {

        SqlOracle.Answer errors = table.oracle().in(RunMode.SEVERAL_AUS, true).onTarn("""
                SELECT abs(approx_count_distinct(i) / count(*) - 1), abs(approx_count_distinct('v' || i) / count(*) - 1)
                FROM range(1, 300000) r(i) GROUP BY floor(ln(i))""");
        assertThat(errors.rows().orElseThrow().values())
                .hasSize(13)
                .allSatisfy(row -> assertThat(row).allMatch(error -> (Double) error < 0.04));
    }
}
