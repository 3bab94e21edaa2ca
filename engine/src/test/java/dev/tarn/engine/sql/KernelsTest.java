package dev.tarn.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random queries against DuckDB, on files large enough to have dictionaries, plain pages and many row groups. They meet the
 * loops that stand in for generated code, columns that are read late or never, and bounds that skip row groups.
 */
class KernelsTest {
    private static final String FILES = """
            CREATE TABLE rows AS SELECT
                i::INT AS id,
                CASE WHEN hash(i, 1) % 20 > 0 THEN (hash(i, 2) % 50)::SMALLINT - 9::SMALLINT END AS small,
                CASE WHEN hash(i, 3) % 3 > 0 THEN (hash(i % 9000) >> 1)::BIGINT - (1::BIGINT << 62) END AS wide,
                CASE WHEN i % 7000 < 6990 THEN ['', 'Oslo', 'Київ', '東京', 'a "b", c'][1 + (hash(i, 4) % 5)::INT] END AS city,
                CASE WHEN hash(i, 5) % 9 > 0 THEN 'https://example.org/é/' || repeat('x', (hash(i, 6) % 130)::INT) || i END AS url,
                CASE WHEN hash(i, 7) % 9 > 0 THEN (hash(i, 8) % 2000001)::INT / 1024 - 900 END AS measure,
                ((hash(i, 9) % 90000)::INT / 100 - 200)::DECIMAL(12, 2) AS price,
                DATE '2023-12-20' + (i // 300)::INT AS day,
                TIMESTAMP '2024-02-28' + to_seconds(i * 7) AS moment,
                CASE WHEN i % 5 > 0 THEN hash(i, 10) % 3 = 0 END AS flag
            FROM range(30000) numbers(i);
            COPY rows TO 'ROOT/rows.parquet' (ROW_GROUP_SIZE 8192);
            COPY rows TO 'ROOT/rows-2.parquet' (ROW_GROUP_SIZE 4096, PARQUET_VERSION V2, COMPRESSION zstd);
            COPY (SELECT * REPLACE (nullif(city, '') AS city) FROM rows) TO 'ROOT/rows.csv';
            COPY (SELECT id AS id2, small AS small2, wide AS wide2, city AS city2, url AS url2, day AS day2, 'no. ' || id AS label
                  FROM rows WHERE id % 997 = 3 AND id BETWEEN 9000 AND 21000) TO 'ROOT/few.parquet';
            """;
    private static final List<String> TABLES = List.of(
            "'rows.parquet'",
            "'rows.parquet'",
            "'rows-2.parquet'",
            "read_csv('rows.csv', types = {small: 'SMALLINT', price: 'DECIMAL(12, 2)'})");
    private static final List<String> COLUMNS =
            List.of("id", "small", "wide", "city", "url", "measure", "price", "day", "moment", "flag");
    private static final List<String> KEYS = List.of(
            "small", "wide", "city", "url", "day", "flag", "upper(city)", "left(url, 24)", "month(day)", "id % 3");
    private static final List<String> CONDITIONS = List.of(
            "true",
            "small <> 0",
            "small BETWEEN -3 AND 4",
            "small IN (-9, 0, 17)",
            "small IS DISTINCT FROM 0",
            "small <= id",
            "wide > 0",
            "id % 4099 < 2",
            "id // 2500 IN (1, 7)",
            "city <> ''",
            "city = 'Київ'",
            "city IS NULL",
            "url LIKE '%x12%'",
            "price < 0",
            "measure >= 0.5",
            "day > DATE '2024-02-28'",
            "flag");
    private static final List<String> AGGREGATES = List.of(
            "count(*)",
            "count(wide)",
            "sum(wide)",
            "sum(small + 3)",
            "avg(price)",
            "sum(measure)",
            "min(url)",
            "max(city)",
            "min(measure)",
            "max(moment)",
            "count(DISTINCT wide)",
            "count(DISTINCT url)",
            "median(measure)");

    private static SqlOracle oracle;

    @BeforeAll
    static void writeFiles(@TempDir Path folder) throws IOException, SQLException {
        var sandbox = new Sandbox(folder);
        oracle = new SqlOracle(sandbox, RunMode.SEVERAL_AUS).ignoringNames();
        assertThat(oracle.onDuckDb(FILES.replace("ROOT/", sandbox.root() + "/")).failure())
                .isEmpty();
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("tarn.seeds", 80));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aQueryGivesDuckDbsAnswer(int seed) {
        var random = new SplittableRandom(seed);
        String rows = "(FROM %s WHERE %s AND %s)"
                .formatted(oneOf(TABLES, random), oneOf(CONDITIONS, random), oneOf(CONDITIONS, random));
        String key = oneOf(List.of("id", "small", "wide", "city", "url", "day"), random);
        String order = oneOf(COLUMNS, random) + oneOf(List.of("", " DESC"), random) + ", id";
        String query = switch (seed % 6) {
            case 0 -> "SELECT %s FROM %s".formatted(some(AGGREGATES, random), rows);
            case 1 ->
                "SELECT %s, %s FROM %s GROUP BY ALL".formatted(some(KEYS, random), some(AGGREGATES, random), rows);
            case 2 -> "SELECT %s FROM %s ORDER BY %s LIMIT 7".formatted(some(COLUMNS, random), rows, order);
            case 3 ->
                "SELECT label, url2, %s FROM %s %s JOIN 'few.parquet' ON %s = %4$s2 GROUP BY ALL"
                        .formatted(
                                some(AGGREGATES, random), rows, oneOf(List.of("", "", "LEFT", "RIGHT"), random), key);
            case 4 ->
                "SELECT %s FROM %s WHERE %s IN (SELECT %3$s2 FROM 'few.parquet') ORDER BY id LIMIT 3000"
                        .formatted(some(COLUMNS, random), rows, key);
            default ->
                "SELECT id, lag(url) OVER w FROM %s WINDOW w AS (PARTITION BY %s ORDER BY %s) QUALIFY id %% 11 = 0"
                        .formatted(rows, oneOf(KEYS, random), order);
        };
        assertThat(oracle.onDuckDb(query).failure()).isEmpty();
        oracle.assertAgrees(query);
    }

    private static String oneOf(List<String> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String some(List<String> choices, SplittableRandom random) {
        return Stream.generate(() -> oneOf(choices, random))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining(", "));
    }
}
