package dev.tarn.engine.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.SqlOracle;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the other tests here cannot see: literals, the clock, errors, and that the optimizer keeps each operator's meaning. */
public class ScalarQueriesTest {
    private SqlOracle oracle;

    @BeforeEach
    void makeTable(@TempDir Path folder) throws IOException, SQLException {
        oracle = new SqlOracle(new Sandbox(folder), RunMode.ONE_AU)
                .ignoringNames()
                .setUp("""
                CREATE TABLE t AS FROM (VALUES
                    (1, 'nan'::DOUBLE, 1.5::FLOAT, '12', DATE '2020-01-31', 1.25::DECIMAL(15,2), INTERVAL 1 DAY, [1, 2]),
                    (2, 1, 'nan', 'x', '2021-03-28', -3, INTERVAL 24 HOURS, [1]),
                    (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
                    (4, 0, 0, '1.5', '1999-12-31', 0, INTERVAL 1 MONTH, [])) t(i, d, f, s, day, price, span, items)""");
    }

    @AfterEach
    void close() throws SQLException {
        oracle.close();
    }

    @Test
    void filtersAndJoinsKeepTheOrderOfNanAndTheEqualityOfIntervals() {
        oracle.assertAgrees(Stream.of(
                        "NOT (d < 1)",
                        "NOT (d <= 0.5 OR f = 2)",
                        "d > 5",
                        "5 <= f",
                        "NOT (d > 5)",
                        "d > 5 AND d > 6",
                        "d > 5 OR d < 0",
                        "(d >= 5) IS NOT TRUE",
                        "d <> 1",
                        "d NOT BETWEEN -1 AND 2",
                        "d NOT IN (0, 1)",
                        "(f < 5) IS FALSE",
                        "d = 'nan'",
                        "try(s::INTEGER) > 1",
                        "span IN (INTERVAL 1 DAY, INTERVAL 30 DAYS)",
                        "day <= DATE '2020-03-01' - INTERVAL 30 DAYS")
                .map(test -> "SELECT $$" + test + "$$, i FROM t WHERE " + test)
                .collect(Collectors.joining(" UNION ALL ")));
        Stream.of("a.d = b.f", "a.span = b.span", "a.items = b.items", "a.price * 4 = b.i + 1")
                .forEach(test -> oracle.assertAgrees("SELECT a.i, b.i FROM t a JOIN t b ON " + test));
    }

    @Test
    void literalsTakeTheTypesAroundThem() {
        oracle.assertAgrees("""
                SELECT i::TINYINT + 1, i::TINYINT + 1000, price * (1 - price), i + '1.5', day IN ('2020-01-31', '1999-12-31'), greatest(day, '2020-06-01'),
                    coalesce(i::TINYINT, 0), coalesce(1, 2, i::TINYINT), CASE WHEN i = 1 THEN 1 WHEN i = 2 THEN i::TINYINT ELSE 0 END, s = '12',
                    (day, i) = ('2020-01-31', 1), [day] = ['2020-01-31'], date_diff('day', '2020-01-01', day), coalesce({'a': i}, {'b': s}), NULL + i
                FROM t""");
    }

    @Test
    void aBranchThatIsNotTakenCannotFail() {
        oracle.assertAgrees(
                "SELECT CASE WHEN i > 9 THEN error('big') ELSE i END, coalesce(i, 1 // 0), if(i = 1, s::INTEGER, 0), CASE WHEN i > 9 THEN 'x'::INTEGER END FROM t");
    }

    @Test
    void tryGivesNullForWhatFails() {
        oracle.assertAgrees(
                "SELECT try(s::INTEGER), try(1 // (i - 1)), try(try(s::DECIMAL(30,2)) % (i - 4)), try(span * (i * 1e9)), try([s::DOUBLE]), try(i) FROM t");
    }

    @Test
    void theClockIsReadOnceAndShownInTheSessionsZone() {
        oracle.assertAgrees("""
                SET TimeZone = 'Pacific/Kiritimati';
                SELECT now() > '2024-01-01', now() = current_timestamp, localtimestamp - timezone('UTC', now()), current_date = localtimestamp::DATE,
                    localtime = localtimestamp::TIME, now() - ago(INTERVAL 1 HOUR), age(current_date - INTERVAL 3 DAYS) > INTERVAL 1 DAY""");
    }

    @Test
    void aRandomOperandIsDrawnOnceForEachRow() {
        var drawn = oracle.onTarn("""
                SELECT count(DISTINCT random()) = 1000 AND bool_and(random() BETWEEN 0 AND 1) AND bool_and(floor(random() * 2) IN (0, 1 + range * 0))
                    AND sum(nullif(floor(random() * 2), 1)) = 0
                FROM range(1000)""");
        assertThat(oracle.difference(drawn, oracle.onDuckDb("SELECT true"), true))
                .isEmpty();
    }

    @Test
    void anErrorShowsTheValue() {
        Map.of(
                        "s::INTEGER",
                        "The VARCHAR \"x\" cannot be cast to INTEGER",
                        "i * 2147483647",
                        "2 * 2147483647 is outside the range of INTEGER",
                        "price * 999999999999999.9",
                        "1.25 * 999999999999999.9 is outside the range of DECIMAL(18,3)",
                        "i // (i - 2)",
                        "2 is divided by zero",
                        "error(s)",
                        "The query raised an error: \"12\"",
                        "strptime(s, '%Y-%m')",
                        "\"12\" is not a time of the form \"%Y-%m\"",
                        "date_trunc('fortnight', NULL::DATE)",
                        "\"fortnight\" is not a part",
                        "year(s)",
                        "year does not take (VARCHAR)",
                        "round('1.55', 1)",
                        "could be read as")
                .forEach((sql, message) -> assertThat(
                                oracle.onTarn("SELECT " + sql + " FROM t").failure())
                        .contains(message));
    }
}
