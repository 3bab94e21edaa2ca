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
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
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
