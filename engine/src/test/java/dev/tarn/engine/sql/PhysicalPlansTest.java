package dev.tarn.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.advice.Advice;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Recursions, limits and joins on nulls, against DuckDB on random tables, and what they cost in rows and stages. */
class PhysicalPlansTest {
    private static final List<String> UNORDERED = List.of(
            "WITH RECURSIVE t(n) AS (SELECT min(a) FROM e UNION SELECT b FROM t JOIN e ON a = n) FROM t",
            "WITH RECURSIVE t(x, y) AS (FROM e WHERE a < 9 UNION SELECT p.x, q.y FROM t p JOIN t q ON p.y = q.x) FROM t",
            """
            WITH RECURSIVE g AS (SELECT a, max(b) AS b FROM e WHERE b > a GROUP BY a),
              t(n) AS (SELECT min(a) FROM g UNION ALL SELECT b FROM t JOIN g ON a = n)
            FROM t JOIN g ON b = n""",
            """
            WITH RECURSIVE t(n) AS (SELECT 0::BIGINT UNION ALL (
              WITH RECURSIVE u(m) AS (FROM t UNION SELECT b FROM u JOIN e ON a = m WHERE b > m AND b < m + 4)
              SELECT max(m) + 5 FROM u HAVING max(m) < 15))
            FROM t""",
            "FROM e x JOIN e y ON x.a = y.b",
            "FROM e x LEFT JOIN e y ON x.a = y.b AND x.b % 2 = y.a % 2",
            "FROM e x FULL JOIN e y ON x.a = y.b",
            "FROM e x FULL JOIN e y ON x.a::VARCHAR = y.b::VARCHAR AND x.b IS NOT DISTINCT FROM y.a",
            "FROM e x ANTI JOIN e y ON x.a = y.b",
            "SELECT count(*) AS n FROM e x JOIN e y ON 'a long start ' || x.a < 'a long start ' || y.b",
            "SELECT count(*) AS n FROM e x JOIN e y ON (x.a - 9)::HUGEINT << 61 > (y.b - 9)::HUGEINT * 4611686018427387904 WHERE x.a >= 9",
            "SELECT count(*) AS n FROM e x JOIN e y ON to_days(x.a::INTEGER) < to_hours(y.b * 12)",
            "SELECT count(*) AS n FROM e x JOIN e y ON y.a::DECIMAL(9, 2) <= x.a::DECIMAL(9, 2)"
                    + " AND (y.b::DECIMAL(9, 2) IS NULL OR x.a::DECIMAL(9, 2) < y.b::DECIMAL(9, 2))");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(RunMode.class)
    void theyAgreeWithDuckDb(RunMode mode) throws IOException, SQLException {
        var random = new SplittableRandom(mode.name().hashCode());
        var sandbox = new Sandbox(folder);
        Supplier<String> node = () -> random.nextInt(6) == 0 ? "" : String.valueOf(random.nextInt(20));
        sandbox.write(
                "e.csv",
                "a,b\n0,1\n"
                        + lines(40, row -> row % 3 == 0 ? node.get() + ",7" : random.nextInt(20) + "," + node.get()));
        try (var oracle = new SqlOracle(sandbox, mode).setUp("CREATE VIEW e AS FROM 'e.csv'")) {
            UNORDERED.forEach(oracle::assertAgrees);
            for (int trial = 0; trial < 6; trial++) {
                oracle.assertAgreesInOrder(
                        "SELECT * FROM e WHERE a > %d UNION ALL SELECT b, a FROM e LIMIT %d OFFSET %d"
                                .formatted(random.nextInt(20), random.nextInt(40), random.nextInt(30)));
            }
        }
    }

    /** Each row group has dictionaries of its own, in another order, and only some batches have nulls. */
    @Test
    void groupsAndTopsOverDictionariesAgreeWithDuckDb() throws IOException, SQLException {
        var sandbox = new Sandbox(folder);
        try (var oracle = new SqlOracle(sandbox, RunMode.ONE_AU)) {
            String copy = """
                    COPY (SELECT range AS n, 's' || (hash(range) %% 7 + range // 20000) AS s,
                      CASE WHEN range %% 9000 > 0 THEN 't' || hash(-range) %% 5 END AS t, range %% 11 - range // 7000 AS k
                    FROM range(60000)) TO '%s' (ROW_GROUP_SIZE 8192)""";
            assertThat(oracle.onDuckDb(copy.formatted(sandbox.root().resolve("d.parquet")))
                            .failure())
                    .isEmpty();
            for (String keys : List.of("s", "t", "s, t", "k, s")) {
                oracle.assertAgrees(
                        "SELECT %s, sum(n) AS total FROM 'd.parquet' WHERE n %% 3 > 0 GROUP BY ALL".formatted(keys));
                oracle.assertAgreesInOrder("FROM 'd.parquet' ORDER BY %s DESC, n DESC LIMIT 9".formatted(keys));
            }
        }
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(row -> line.apply(row) + "\n").collect(Collectors.joining());
    }

    private JobReport run(String sql, String... expected) throws IOException {
        var sandbox = new Sandbox(folder);
        List<Rows> results = new ArrayList<>();
        JobReport report =
                sandbox.query(RunMode.SEVERAL_AUS.newEngine(), sandbox.options(4, sandbox.settings()), sql, results);
        assertThat(Sandbox.messages(report.diagnostics())).isEmpty();
        assertThat(results.get(0).lines()).containsExactly(expected);
        return report;
    }

    @Test
    void aRoundCostsNoMoreThanThoseBeforeIt() throws IOException {
        JobReport report = run(
                "WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT n % 100 + 1 FROM t) SELECT count(*), sum(n) FROM t",
                "100|5050");
        assertThat(report.stages()).hasSizeLessThan(500).allMatch(stage -> stage.vertices() < 12);
        assertThat(Advice.predict(report, 2).seconds()).isPositive();
    }

    @Test
    void aLimitReadsOnlyTheStartOfALargeCompressedFile() throws IOException {
        new Sandbox(folder).write("big.csv.gz", "n\n" + lines(300_000, String::valueOf));
        JobReport report = run("FROM 'big.csv.gz' LIMIT 2 OFFSET 5", "5", "6");
        assertThat(report.rowsRead()).isLessThan(5000);
    }

    @Test
    void aLimitOpensFewOfManyFiles() throws IOException {
        for (int file = 100; file < 500; file++) {
            new Sandbox(folder).write("in/" + file + ".csv", "n\n" + file + "\n");
        }
        JobReport report = run("FROM 'in/*.csv' WHERE n % 2 = 1 LIMIT 2", "101", "103");
        assertThat(report.rowsRead()).isEqualTo(4);
        assertThat(report.filesRead()).isEqualTo(4);
    }

    /** Were nulls paired and then tested, this would be 10 billion pairs. */
    @Test
    void nullKeysNeverMeet() throws IOException {
        String rows = "(SELECT CASE WHEN range = 0 THEN 1 END AS k FROM range(100001))";
        run("SELECT count(*) FROM %s x FULL JOIN %1$s y ON x.k = y.k".formatted(rows), "200001");
        run("SELECT count(*) FROM %s x LEFT JOIN %1$s y ON x.k = y.k".formatted(rows), "100001");
    }
}
