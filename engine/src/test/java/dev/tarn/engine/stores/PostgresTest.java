package dev.tarn.engine.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a real server. */
@EnabledIfSystemProperty(named = Server.PROGRAMS, matches = ".+")
class PostgresTest extends DatabaseContract {
    private Path data;
    private int port;

    @BeforeAll
    void startServer(@TempDir Path folder) throws Exception {
        // The server's user may be another.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        data = folder.resolve("data");
        port = Server.freePort();
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        run(
                "initdb",
                "--no-sync",
                "--encoding=UTF8",
                "--locale=C",
                "--username=tarn",
                "--auth=scram-sha-256",
                "--pwfile=" + password);
        run(
                "pg_ctl",
                "start",
                "--wait",
                "--log=" + folder.resolve("log"),
                "--options=-F -h 127.0.0.1 -k '' -p " + port);
    }

    @AfterAll
    void stopServer() throws Exception {
        run("pg_ctl", "stop", "--mode=immediate");
    }

    /** PostgreSQL will not run as root. */
    private void run(String program, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(
                System.getProperty("user.name").equals("root")
                        ? List.of("runuser", "-u", "postgres", "--")
                        : List.of());
        command.addAll(List.of(
                Path.of(Server.program("postgresql"))
                        .toRealPath()
                        .resolve(program)
                        .toString(),
                "--pgdata=" + data));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(data.getParent().toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    @Override
    String source() {
        return "url = '" + url() + "'\nuser = 'tarn'\npassword_env = 'SHOP_PASSWORD'";
    }

    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), "tarn", PASSWORD);
    }

    @Test
    void everyTypeKeepsItsValueInAnyZone() throws IOException, SQLException {
        execute("CREATE SCHEMA lab", """
                CREATE TABLE lab.kinds AS SELECT (-32768)::int2 AS a, 9223372036854775807::int8 AS b, 0.1::float4 AS c, 'NaN'::float8 AS d,
                  12345678901234567890.12345678 AS e, timestamp '2019-03-10 02:30:00.000001' AS f, timestamptz '2019-03-04 23:00+09' AS g,
                  '00112233-4455-6677-8899-aabbccddeeff'::uuid AS h, '\\x00ff'::bytea AS i, ARRAY[7] AS j, time '01:02:03' AS k""");
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            assertThat(rowsOf("SELECT * FROM EXTERNAL shop LOCATION \"LAB.Kinds\""))
                    .containsExactly(
                            "-32768,9223372036854775807,0.1,NaN,12345678901234567890.12345678,2019-03-10 02:30:00.000001,"
                                    + "2019-03-04 14:00:00,00112233-4455-6677-8899-aabbccddeeff,00FF,{7},01:02:03");
            assertThat(rowsOf("SELECT * FROM EXTERNAL shop EXECUTE \"SELECT g::text FROM lab.kinds\""))
                    .containsExactly("2019-03-04 14:00:00+00");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void anAverageIsRoundedToADoubleButNoStoredValueNorAnyCent() throws IOException, SQLException {
        execute(
                "CREATE TABLE prices (n int, price numeric, rate numeric)",
                "INSERT INTO prices VALUES (1, 19.99, 0.1234567890123456789), (4, 0.10, 0), (5, 5, 0)");
        assertThat(resultOfSql("FROM read_jdbc('shop', query = 'SELECT avg(n), sum(price) FROM prices')"))
                .endsWith("3.3333333333333335|25.09");
        assertThat(resultOfSql("SELECT max(price) FROM shop.prices")).endsWith("19.99");
        assertThat(failureOfSql("FROM read_jdbc('shop', query = 'SELECT rate FROM prices')"))
                .contains("0.1234567890123456789", "would lose digits");
        assertThat(failureOfSql("FROM read_jdbc('shop', query = 'SELECT sum(price) + 1e16 FROM prices')"))
                .contains("10000000000000025.09", "would lose digits");
    }

    @Test
    void sqlHasTheTypesOfDecimalsTimesAndIntervals() throws IOException, SQLException {
        execute("""
                CREATE TABLE spans AS SELECT 1.5::numeric(30,2) AS a, 1.5::numeric AS b, timestamp '2019-03-10 02:30:00.000001' AS c,
                    timestamptz '2019-03-04 23:00+09' AS d, time '01:02:03.5' AS e, interval '1 year 2 months -3 days 04:05:06.7' AS f""");
        assertThat(resultOfSql("FROM read_jdbc('shop', table := 'spans')").get(0))
                .isEqualTo("a DECIMAL(30,2)|b DOUBLE|c TIMESTAMP|d TIMESTAMP WITH TIME ZONE|e TIME|f INTERVAL");
        assertThat(resultOfSql(
                                "SELECT concat_ws('|', a, b, c, d, e, f) FROM read_jdbc('shop', query = 'SELECT * FROM spans')")
                        .get(1))
                .isEqualTo(
                        "1.50|1.5|2019-03-10 02:30:00.000001|2019-03-04 14:00:00+00|01:02:03.5|1 year 2 months -3 days 04:05:06.7");
    }

    @Test
    void aNewTableHasSqlsOwnTypesWhichFiltersCompare() throws IOException {
        allowWrites();
        String row = """
                SELECT 12345678901234567890.123 AS a, TIMESTAMPTZ '2019-03-04 23:00+09' AS b, TIME '01:02:03.5' AS c, INTERVAL '-1 year 3 days' AS d,
                       '00112233-4455-6677-8899-aabbccddeeff'::UUID AS e, 0.1::FLOAT AS f, 'nan'::DOUBLE AS g, DATE '0044-03-15 (BC)' AS h""";
        succeedInSql("SET TimeZone = 'Asia/Tokyo'; CREATE TABLE shop.public.own_types AS " + row);
        assertThat(
                        resultOfSql(
                                "FROM shop.own_types WHERE a > 12345678901234567890.122 AND b = '2019-03-04 14:00' AND g > 1 AND h < '2000-01-01'"))
                .isEqualTo(resultOfSql(row));
    }

    @Test
    void tablesWhoseNamesDifferInCaseGetTheirOwnRows() throws IOException, SQLException {
        allowWrites();
        execute("CREATE TABLE \"Twin\" (n int)", "CREATE TABLE twin (n int)");
        succeedInSql("INSERT INTO shop.Twin VALUES (1); INSERT INTO shop.twin VALUES (2)");
        assertThat(stored("SELECT n FROM twin")).containsExactly("2");
        assertThat(failureOfSql("FROM shop.TWIN")).contains("could be");
    }

    @Test
    void cancellingALoadThatWaitsForALockRollsItBack() throws IOException, SQLException {
        allowWrites();
        Job job = new Engine(256 << 20)
                .newJob("job.sql", "INSERT INTO shop.\"Order Lines\" (id) VALUES (9)", sandbox.options(1, settings()));
        try (Connection other = connect()) {
            other.setAutoCommit(false);
            other.createStatement().execute("LOCK \"Order Lines\" IN SHARE MODE");
            CompletableFuture<JobReport> report = CompletableFuture.supplyAsync(job::run);
            while (!report.isDone()
                    && stored("SELECT 1 FROM pg_locks WHERE NOT granted").isEmpty()) {
                Thread.onSpinWait();
            }
            job.cancel();
            assertThat(report.join().result()).isEqualTo(JobReport.Result.CANCELLED);
        }
        assertThat(stored("SELECT count(*) FROM \"Order Lines\"")).containsExactly("3");
    }

    @Test
    void onlyTheUsedColumnsOfATableAreSelected() throws IOException, SQLException {
        execute("CREATE VIEW risky AS SELECT i AS safe, 1 / (i - 2) AS unsafe FROM generate_series(1, 3) AS i");
        assertThat(rowsOf("SELECT safe FROM EXTERNAL shop LOCATION \"risky\"")).containsExactly("1", "2", "3");
        assertThat(messagesOf("SELECT unsafe FROM EXTERNAL shop LOCATION \"risky\""))
                .contains("division by zero");
    }

    @Test
    void aWrongPasswordIsNotShown() throws IOException {
        Settings wrong = settings().withEnvironment(variable -> "wrong-secret");
        assertThat(sandbox.run(RunMode.ONE_AU, wrong, output("SELECT * FROM EXTERNAL shop LOCATION \"t\""))
                        .toString())
                .contains("Cannot read shop", "password authentication failed")
                .doesNotContain("wrong-secret");
    }

    /** Each is larger than the heap, and in the second nothing foretells the large rows. */
    @ParameterizedTest
    @ValueSource(ints = {0, 5000})
    void largeRowsFitASmallHeap(int smallRowsFirst) throws IOException {
        String query = "SELECT repeat('x', CASE WHEN i > %d THEN 200000 ELSE 0 END) AS s FROM generate_series(1, %d) i"
                .formatted(smallRowsFirst, smallRowsFirst + 2500);
        Command.run(
                sandbox,
                Map.of("SHOP_PASSWORD", PASSWORD),
                output("SELECT SUM(s.Length) AS n FROM EXTERNAL shop EXECUTE \"" + query + "\""),
                "-Xmx128m");
        assertThat(sandbox.lines("out.csv")).containsExactly("500000000");
    }

    @Test
    void textKeepsEveryCharacterAndAQueryItsSpelling() throws IOException {
        String query = "SELECT chr(i) || '\\N' || chr(i) AS s, '\\N' AS n, '' AS e, NULL AS z, i,"
                + " '{}'::jsonb ?? 'a' AS has, {d '2020-01-02'} AS d FROM generate_series(1, 300) i -- a comment\n;";
        assertThat(rowsOf("SELECT COUNT(*) AS n FROM EXTERNAL shop EXECUTE @\"" + query + "\""
                        + " WHERE s == (char) i + @\"\\N\" + (char) i AND n == @\"\\N\" AND e == \"\" AND z == null"
                        + " AND has == false AND d.Value.Day == 2"))
                .containsExactly("300");
    }

    @Test
    void aStatementThatIsNoSelectGivesItsRowsToo() throws IOException {
        assertThat(rowsOf("SELECT * FROM EXTERNAL shop EXECUTE \"SHOW TIME ZONE\""))
                .containsExactly("UTC");
    }

    @Test
    void anErrorAfterSomeRowsFailsTheJobAndBadRowsEndAnEndlessQuery() throws IOException {
        assertThat(
                        messagesOf(
                                "SELECT * FROM EXTERNAL shop EXECUTE \"SELECT 1 / (9000 - i) AS q FROM generate_series(1, 9000) i\""))
                .contains("division by zero");
        assertThat(
                        messagesOf(
                                "EXTRACT n decimal FROM \"shop\" USING Extractors.Jdbc(query:"
                                        + "\"WITH RECURSIVE r(n) AS (SELECT 'NaN'::numeric UNION ALL SELECT n FROM r) SELECT n FROM r\")"))
                .contains("shop:1", "NaN");
    }
}
