package dev.tarn.engine.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.sql.Rows;
import dev.tarn.planner.job.Policy;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a script can rely on in any database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
abstract class DatabaseContract {
    static final String PASSWORD = "dummy-password";

    Sandbox sandbox;

    /** The source's settings. */
    abstract String source();

    abstract Connection connect() throws SQLException;

    void execute(String... statements) throws SQLException {
        try (Connection connection = connect()) {
            for (String statement : statements) {
                connection.createStatement().execute(statement);
            }
        }
    }

    @BeforeEach
    void fillTables(@TempDir Path folder) throws IOException, SQLException {
        sandbox = new Sandbox(folder);
        sandbox.write("tarn.toml", "[sources.shop]\n" + source());
        execute(
                "DROP TABLE IF EXISTS \"Order Lines\"",
                "CREATE TABLE \"Order Lines\"(id INTEGER NOT NULL, \"Item\" VARCHAR(20), price DECIMAL(9, 2), paid BOOLEAN, due DATE)",
                "INSERT INTO \"Order Lines\" VALUES (1, 'thé', 2.25, TRUE, '2019-03-04'), (2, NULL, NULL, NULL, NULL), (3, '7', 10.75, FALSE, '0001-01-01')");
    }

    Settings settings() throws IOException {
        return sandbox.settings().withEnvironment(Map.of("SHOP_PASSWORD", PASSWORD)::get);
    }

    static String output(String query) {
        return "OUTPUT (" + query
                + ") TO \"out.csv\" USING Outputters.Csv(quoting:false, dateTimeFormat:\"yyyy-MM-dd HH:mm:ss.FFFFFFF\");";
    }

    String messagesOf(String query) throws IOException {
        return Sandbox.messages(
                sandbox.run(RunMode.OVER_THE_WIRE, settings(), output(query)).diagnostics());
    }

    List<String> rowsOf(String query) throws IOException {
        assertThat(messagesOf(query)).isEmpty();
        return sandbox.lines("out.csv");
    }

    @Test
    void anExtractBindsColumnsByName() throws IOException {
        assertThat(rowsOf("""
                EXTRACT item string, id long, price double? FROM "shop"
                USING Extractors.Jdbc(query:"SELECT * FROM \\"Order Lines\\" WHERE id < 3 ORDER BY id")""")).containsExactly("thé,1,2.25", ",2,");
    }

    @Test
    void anExternalTableHasItsOwnTypes() throws IOException {
        assertThat(rowsOf("SELECT * FROM EXTERNAL shop LOCATION \"[Order Lines]\""))
                .containsExactly("1,thé,2.25,True,2019-03-04 00:00:00", "2,,,,", "3,7,10.75,False,0001-01-01 00:00:00");
        assertThat(
                        rowsOf(
                                "SELECT SUM(price * id) AS total, MAX(due.Value.Year) AS year FROM EXTERNAL master.shop LOCATION \"[Order Lines]\" AS o WHERE o.paid != null"))
                .containsExactly("34.50,2019");
        assertThat(rowsOf("SELECT COUNT(*) AS n FROM EXTERNAL shop LOCATION \"[Order Lines]\""))
                .containsExactly("3");
    }

    /** The types of its columns, and then its rows. */
    List<String> resultOfSql(String query) throws IOException {
        List<Rows> results = new ArrayList<>();
        JobReport report =
                sandbox.query(RunMode.OVER_THE_WIRE.newEngine(), sandbox.options(1, settings()), query, results);
        assertThat(Sandbox.messages(report.diagnostics())).isEmpty();
        return Stream.concat(Stream.of(results.get(0).heading()), results.get(0).lines().stream())
                .toList();
    }

    @Test
    void sqlReadsATableOrAQueryInItsOwnTypes() throws IOException {
        assertThat(
                        resultOfSql(
                                "SELECT item AS item, price::DOUBLE AS price, paid, due FROM read_jdbc('shop', table := '[Order Lines]') ORDER BY id"))
                .containsExactly(
                        "item VARCHAR|price DOUBLE|paid BOOLEAN|due DATE",
                        "thé|2.25|true|2019-03-04",
                        "NULL|NULL|NULL|NULL",
                        "7|10.75|false|0001-01-01");
        assertThat(
                        resultOfSql(
                                "SELECT n::INTEGER AS n FROM read_jdbc('shop', query = 'SELECT COUNT(*) AS n FROM \"Order Lines\"')"))
                .containsExactly("n INTEGER", "3");
    }

    @Test
    void anExternalQueryIsTheDatabasesOwnSql() throws IOException {
        assertThat(rowsOf("""
                SELECT n + 1 AS next, loud.Length AS letters, absent FROM EXTERNAL shop EXECUTE
                @"SELECT COUNT(*) AS n, UPPER('a''b') AS loud, MAX(b.id) AS absent FROM ""Order Lines"" a LEFT JOIN ""Order Lines"" b ON b.id < 0\"""")).containsExactly("4,3,");
    }

    @Test
    void badValuesAreRejectedOrNamed() throws IOException {
        String extract = "EXTRACT id int, item int? FROM \"shop\" USING Extractors.Jdbc(table:\"[Order Lines]\"%s)";
        assertThat(messagesOf(extract.formatted(""))).contains("shop:1", "'item'", "thé");
        assertThat(messagesOf(extract.formatted(", rejects:\"bad.csv\""))).contains("1 bad row");
        assertThat(sandbox.lines("out.csv")).containsExactly("2,", "3,7");
        assertThat(sandbox.lines("bad.csv").get(1)).contains("1,thé");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM EXTERNAL shap LOCATION "t"                                    | tarn.toml has no source
            SELECT * FROM EXTERNAL shop LOCATION "nothing"                              | nothing
            SELECT * FROM EXTERNAL shop LOCATION "a]"                                   | is not the name of a table
            SELECT * FROM EXTERNAL shop LOCATION "(SELECT 1 AS a) t"                    | Cannot read shop
            SELECT * FROM EXTERNAL shop EXECUTE "SELECT 1 AS a, 2 AS a"                 | two columns named 'a'
            EXTRACT b int FROM "shop" USING Extractors.Jdbc(query:"SELECT 1 AS a")      | no column 'b', but have
            EXTRACT a int FROM "shop" USING Extractors.Jdbc()                           | either a query or a table
            EXTRACT a int FROM "shop" USING Extractors.Jdbc(query:"SELEC")              | syntax error
            """)
    void mistakesAreExplained(String query, String message) throws IOException {
        assertThat(messagesOf(query)).contains(message);
    }

    @Test
    void aQueryChangesNothing() throws IOException {
        assertThat(
                        messagesOf(
                                "EXTRACT id int FROM \"shop\" USING Extractors.Jdbc(query:\"DELETE FROM \\\"Order Lines\\\" RETURNING id\")"))
                .containsPattern("read-?only");
        assertThat(rowsOf("SELECT id FROM EXTERNAL shop LOCATION \"[Order Lines]\""))
                .hasSize(3);
    }

    @Test
    void rowsStreamAndCancellingStopsTheQuery() throws IOException {
        String endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT %s AS i FROM n";
        String extract = "EXTRACT i long FROM \"shop\" USING Extractors.Jdbc(query:\"%s\")";
        assertThat(messagesOf(
                        "SELECT 1 / (i - 50000) AS q FROM (" + extract.formatted(endless.formatted("i")) + ") AS r"))
                .contains("shop:50000");

        for (String query : List.of(extract, "SELECT * FROM EXTERNAL shop EXECUTE \"%s\"")) {
            Job job = sandbox.job(
                    new Engine(256 << 20), 1, settings(), output(query.formatted(endless.formatted("COUNT(*)"))));
            CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS).execute(job::cancel);
            assertThat(job.run().result()).isEqualTo(JobReport.Result.CANCELLED);
        }
    }

    @Test
    void aSourceIsACatalogWhoseNamesIgnoreCase() throws IOException {
        assertThat(resultOfSql("SELECT o.item AS item FROM SHOP.\"order lines\" o WHERE id = 1"))
                .containsExactly("item VARCHAR", "thé");
        assertThat(resultOfSql("CREATE SCHEMA shop; CREATE TABLE shop.own AS SELECT 1 AS n; FROM shop.own"))
                .containsExactly("n INTEGER", "1");
    }

    /** Over a query, the conditions stay in Tarn. */
    @Test
    void filtersGiveTheSameRowsInTheDatabaseAsInTarn() throws IOException, SQLException {
        execute(
                "INSERT INTO \"Order Lines\" VALUES (4, 'a''b\\ ?', 0, TRUE, '2019-03-05'), (5, 'THÉ', -1, NULL, NULL)");
        List<String> conditions = List.of(
                "id >= 2 AND id < 4",
                "id IN (1, 5, NULL)",
                "id > 1.5",
                "id < 9000000000",
                "item = 'thé'",
                "item = 'a''b\\ ?'",
                "item > 'a'",
                "item = ''' OR ''1'' = ''1'",
                "item IS NULL OR price > 2.25",
                "price <= 2.25",
                "paid = true",
                "due = '2019-03-04'",
                "due < '12000-01-01'",
                "due IS NULL",
                "id = 1 OR length(item) = 1");
        String list = "(SELECT list(id ORDER BY id) FROM %s WHERE %s)::VARCHAR";
        Function<String, String> query = table -> conditions.stream()
                .map(condition -> list.formatted(table, condition))
                .collect(Collectors.joining(", ", "SELECT ", ""));
        assertThat(resultOfSql(query.apply("shop.\"Order Lines\"")).get(1))
                .startsWith("[2, 3]|[1, 5]|")
                .isEqualTo(resultOfSql(query.apply("read_jdbc('shop', query = 'SELECT * FROM \"Order Lines\"')"))
                        .get(1));
    }

    /** The view fails on any row that it is asked to look at but the first. */
    @Test
    void theDatabaseDoesTheFiltering() throws IOException, SQLException {
        execute(
                "CREATE VIEW fragile AS SELECT id, \"Item\", abs(-9223372036854775807 - CAST(id > 1 AS INTEGER)) AS n FROM \"Order Lines\"");
        try {
            assertThat(resultOfSql("SELECT count(n) FROM shop.fragile WHERE id < 2")
                            .get(1))
                    .isEqualTo("1");
            assertThat(resultOfSql("SELECT count(n) FROM shop.fragile WHERE item IN ('thé', 'x')")
                            .get(1))
                    .isEqualTo("1");
            assertThat(failureOfSql("SELECT count(n) FROM shop.fragile")).contains("Cannot read shop");
        } finally {
            execute("DROP VIEW fragile");
        }
    }

    void allowWrites() throws IOException {
        sandbox.write("tarn.toml", "[sources.shop]\nwritable = true\n" + source());
    }

    JobReport runSql(String script) throws IOException {
        return sandbox.query(
                RunMode.OVER_THE_WIRE.newEngine(), sandbox.options(2, settings()), script, new ArrayList<>());
    }

    void succeedInSql(String script) throws IOException {
        assertThat(Sandbox.messages(runSql(script).diagnostics())).isEmpty();
    }

    String failureOfSql(String script) throws IOException {
        JobReport report = runSql(script);
        assertThat(report.result()).isEqualTo(JobReport.Result.FAILED);
        return Sandbox.messages(report.diagnostics());
    }

    /** Of the first column, as the database's own driver gives them. */
    List<String> stored(String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = connect();
                ResultSet rows = connection.createStatement().executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    @Test
    void nothingIsWrittenUnlessTheSourceIsWritable() throws IOException, SQLException {
        assertThat(failureOfSql("INSERT INTO shop.\"Order Lines\" (id) VALUES (9)"))
                .contains("writable = true");
        assertThat(failureOfSql("CREATE TABLE shop.never AS SELECT 1 AS n")).contains("writable = true");
        String usql =
                "OUTPUT (SELECT * FROM (VALUES (9)) AS t(id)) TO \"shop\" USING Outputters.Jdbc(table:\"[Order Lines]\");";
        assertThat(sandbox.run(RunMode.ONE_AU, settings(), usql).toString()).contains("writable = true");
        allowWrites();
        assertThat(sandbox.run(RunMode.ONE_AU, settings().confined(Set.of()), usql)
                        .toString())
                .contains("allow = [\"jdbc\"]");
        aQueryChangesNothing();
        assertThat(stored("SELECT count(*) FROM \"Order Lines\"")).containsExactly("3");
    }

    @Test
    void aNewTableGivesBackEveryValue() throws IOException, SQLException {
        allowWrites();
        String rows = """
                SELECT 1::BIGINT AS "a""; DROP TABLE x; --", chr(9) || chr(10) || chr(13) || '\\N \\. é😀' AS s, '\\N' AS n, '' AS e, 0.1e0 AS r,
                       '-inf'::DOUBLE AS i, true AS b, DATE '2020-01-02' AS d, TIMESTAMP '2020-01-02 03:04:05.678901' AS t, '\\x00\\xFF'::BLOB AS bytes
                UNION ALL BY NAME SELECT '\\.' AS s""";
        succeedInSql("CREATE TABLE shop.Made AS SELECT 0 AS old; CREATE OR REPLACE TABLE shop.made AS " + rows
                + "; CREATE TABLE IF NOT EXISTS shop.made AS SELECT 1");
        assertThat(resultOfSql("FROM shop.made")).isEqualTo(resultOfSql(rows));
        assertThat(stored("SELECT count(*) FROM made")).containsExactly("2");
        assertThat(failureOfSql("CREATE TABLE shop.MADE AS SELECT 1")).contains("already exists");
    }

    @Test
    void anInsertCastsItsValuesAndLeavesOtherColumnsTheirDefaults() throws IOException, SQLException {
        allowWrites();
        execute("CREATE TABLE totals (n INTEGER, note TEXT DEFAULT 'none', amount NUMERIC)");
        JobReport report = runSql("""
                INSERT INTO shop.totals (N) VALUES (1.6), ('3');
                INSERT INTO shop.totals BY NAME SELECT 4.0e0 AS n, 1234567890123456789 AS amount;
                INSERT INTO shop.totals SELECT id + 10, item, price FROM shop."Order Lines" WHERE id = 1""");
        assertThat(report.outputs())
                .extracting(output -> output.location() + " " + output.rows())
                .containsExactly("shop.totals 2", "shop.totals 1", "shop.totals 1");
        assertThat(stored("SELECT n || note || coalesce(amount, 0) FROM totals ORDER BY n"))
                .containsExactly("2none0", "3none0", "4none1234567890123456789", "11thé2.25");
        assertThat(failureOfSql("DELETE FROM shop.totals")).contains("takes only INSERT");
        assertThat(failureOfSql("INSERT OVERWRITE shop.totals (n) VALUES (5); ASSERT false"))
                .containsIgnoringCase("assert");
        assertThat(stored("SELECT count(*) FROM totals")).containsExactly("4");
        succeedInSql("INSERT OVERWRITE shop.totals (n) SELECT max(n) FROM shop.totals");
        assertThat(stored("SELECT n FROM totals")).containsExactly("11");
    }

    @Test
    void aTableIsTheSameWithOrWithoutItsSchema() throws IOException, SQLException {
        allowWrites();
        String whole;
        try (Connection connection = connect()) {
            whole = "shop." + Objects.requireNonNullElse(connection.getSchema(), "main") + ".twice";
        }
        execute("CREATE TABLE twice (n INTEGER)");
        succeedInSql(
                "CREATE OR REPLACE TABLE " + whole + " AS SELECT '1.25' AS n; INSERT INTO shop.twice VALUES (2.5)");
        assertThat(stored("SELECT n FROM twice ORDER BY n")).containsExactly("1.25", "2.5");
        assertThat(failureOfSql("INSERT INTO shop.twice VALUES (3); FROM " + whole))
                .contains("reads what the script writes");
    }

    @Test
    void usqlCreatesAddsAndOverwrites() throws IOException, SQLException {
        allowWrites();
        String output =
                "OUTPUT (SELECT * FROM (VALUES (%d, 1.50m, new DateTime(2020, 1, 2, 3, 4, 5), '\\t')) AS t(N, price, at, c))"
                        + " TO \"shop\" USING Outputters.Jdbc(table:\"sums\"%s);";
        for (String script : List.of(
                output.formatted(1, ", create:true"),
                output.formatted(2, ", overwrite:true") + output.formatted(3, ""))) {
            assertThat(sandbox.run(RunMode.OVER_THE_WIRE, settings(), script).diagnostics())
                    .isEmpty();
        }
        assertThat(stored("SELECT \"N\" || c || at FROM sums WHERE price = 1.5 ORDER BY 1"))
                .containsExactly("2\t2020-01-02 03:04:05", "3\t2020-01-02 03:04:05");
    }

    /** The second is refused only as the database commits. */
    @ParameterizedTest
    @CsvSource({"'(7, 1), (7, 1)', 7", "'(8, 99)', (?i)foreign key"})
    void aRowThatTheDatabaseRefusesFailsTheWholeJob(String rows, String message) throws IOException, SQLException {
        allowWrites();
        execute(
                "DROP TABLE IF EXISTS parts",
                "CREATE TABLE parts (id INTEGER PRIMARY KEY, parent INTEGER REFERENCES parts(id) DEFERRABLE INITIALLY DEFERRED)");
        assertThat(failureOfSql("""
                COPY (SELECT 1) TO 'a.csv'; CREATE TABLE own AS SELECT 1 AS n; CREATE TABLE shop.never AS SELECT 1 AS n;
                INSERT INTO shop.parts VALUES (1, NULL); INSERT INTO shop.parts VALUES""" + rows))
                .containsPattern("Cannot (write|commit to) shop.*" + message)
                .contains("as they were");
        assertThat(sandbox.root().resolve("a.csv")).doesNotExist();
        assertThat(failureOfSql("FROM own")).contains("no table own");
        assertThat(failureOfSql("FROM shop.never")).contains("never");
        assertThat(stored("SELECT id FROM parts")).isEmpty();
    }

    /** The other job commits while this one is between its stages and its own commit. */
    @Test
    void aJobThatTheCatalogRefusesLeavesTheDatabaseAlone() throws IOException, SQLException {
        allowWrites();
        Job job = new Engine(256 << 20)
                .newJob(
                        "job.sql",
                        "CREATE TABLE own AS SELECT 1 AS n; INSERT INTO shop.\"Order Lines\" (id) VALUES (9)",
                        sandbox.options(1, settings()));
        Job other = new Engine(256 << 20)
                .newJob("job.sql", "CREATE TABLE own AS SELECT 'x' AS s", sandbox.options(1, settings()));
        job.whenCommitting(other::run);
        assertThat(Sandbox.messages(job.run().diagnostics())).contains("own");
        assertThat(stored("SELECT count(*) FROM \"Order Lines\"")).containsExactly("3");
    }

    @Test
    void mistakesInWritingAreExplained() throws IOException {
        sandbox.write(
                "tarn.toml",
                "[sources.other]\nwritable = true\n" + source() + "\n[sources.shop]\nwritable = true\n" + source());
        assertThat(failureOfSql("""
                INSERT INTO shop.nothing VALUES (1);
                INSERT INTO shop."Order Lines" (ident) VALUES (1);
                INSERT INTO shop."Order Lines" (id, ID) VALUES (1, 2);
                INSERT INTO shop."Order Lines" VALUES (1);
                INSERT INTO shop."Order Lines" (id) VALUES (1);
                FROM shop."order lines";
                INSERT INTO other."Order Lines" (id) VALUES (1);
                DROP TABLE shop."Order Lines\""""))
                .contains(
                        "There is no table shop.nothing",
                        "has no column 'ident'",
                        "given twice",
                        "1 values here for 5 columns",
                        "reads what the script writes",
                        "two databases cannot commit together",
                        "takes only INSERT");
        assertThat(failureOfSql("CREATE TABLE shop.lists AS SELECT [1] AS l")).contains("'l'", "to_json");
    }

    @Test
    void aConfinedScriptNeedsLeave() throws IOException {
        for (String query : List.of(
                "SELECT * FROM EXTERNAL shop EXECUTE \"SELECT 1 AS a\"",
                "EXTRACT a int FROM \"shop\" USING Extractors.Jdbc(query:\"SELECT 1 AS a\")")) {
            assertThat(sandbox.run(RunMode.ONE_AU, settings().confined(Set.of()), output(query))
                            .toString())
                    .contains("allow = [\"jdbc\"]");
            assertThat(sandbox.run(RunMode.ONE_AU, settings().confined(Set.of(Policy.Feature.JDBC)), output(query))
                            .diagnostics())
                    .isEmpty();
        }
    }
}
