package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.sql.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    private final Sandbox sandbox;

    CatalogTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private JobReport succeed(String script) throws IOException {
        return sandbox.succeed(RunMode.SEVERAL_AUS, script);
    }

    private List<String> rowsOf(String query) throws IOException {
        succeed("OUTPUT " + query + " TO \"out.csv\" USING Outputters.Csv(quoting:false);");
        return sandbox.lines("out.csv");
    }

    private List<String> dataFiles() throws IOException {
        return Sandbox.filesUnder(sandbox.root().resolve(".tarn/data")).stream()
                .filter(file -> file.endsWith(".parquet"))
                .toList();
    }

    private JobReport overtaken(String script, String other) throws IOException {
        return sandbox.run(
                Overtaking.by(
                        () -> sandbox.job(RunMode.ONE_AU.newEngine(), 1, other).run()),
                1,
                script + "OUTPUT (SELECT * FROM (VALUES (1)) AS v(a)) TO \"done.csv\" USING Outputters.Csv();");
    }

    @Test
    void nothingIsCreatedUntilAScriptChangesTheCatalog() throws IOException {
        succeed("USE master; DROP TABLE IF EXISTS T;");
        assertThat(sandbox.job(RunMode.ONE_AU.newEngine(), 1, "CREATE TABLE T(a int); INSERT T VALUES (1);")
                        .explain()
                        .diagnostics())
                .isEmpty();
        assertThat(sandbox.root()).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @a = SELECT * FROM Order;                  | Did you mean 'Orders'?
            CREATE VIEW Orders AS SELECT * FROM Plain; | The table master.dbo.Orders already exists.
            INSERT Orders VALUES (1, 2);               | is partitioned, so its rows need a place.
            INSERT Orders PARTITION (5) VALUES (1);    | There is no partition ["5"] of master.dbo.Orders
            INSERT Plain (s) VALUES ("x");             | The column 'a' is left out, but int cannot be null.
            INSERT Plain SELECT s, a FROM Plain;       | column 's' has type string, but 'a' has type int.
            ALTER TABLE Orders DROP COLUMN p;          | The column 'p' is in the table's index or partitioning.
            DROP SCHEMA full;                          | The schema master.full is not empty.
            DROP DATABASE master;                      | The database master is built in.
            @a = SELECT * FROM usql.tabels;            | There is no catalog view usql.tabels.
            USE nowhere;                               | There is no database nowhere.
            @a = SELECT * FROM full.V;                 | There is no table master.full.Missing.
            CREATE FUNCTION f() RETURNS @r AS BEGIN TRUNCATE TABLE Plain; END; | A function cannot write files, change the catalog
            """)
    void aMistakeIsNamed(String script, String message) throws IOException {
        succeed("""
                CREATE TABLE Orders(a int, p int) PARTITIONED BY (p);
                CREATE TABLE Plain(a int, s string);
                CREATE SCHEMA full;
                CREATE VIEW full.V AS SELECT * FROM Missing;""");
        assertThat(Sandbox.messages(sandbox.run(RunMode.ONE_AU, script).diagnostics()))
                .contains(":1:", message);
    }

    @Test
    void aPredicateOnPartitionsOpensOnlyTheirFiles() throws IOException {
        succeed("""
                CREATE TABLE T(a int, p int) PARTITIONED BY (p);
                ALTER TABLE T ADD PARTITION (1), PARTITION (2), PARTITION (3);
                INSERT T ON INTEGRITY VIOLATION IGNORE VALUES (10, 1), (20, 2), (30, 3);""");
        assertThat(succeed("OUTPUT (SELECT a FROM T WHERE p > 2) TO \"out.csv\" USING Outputters.Csv();")
                        .filesRead())
                .isOne();
        assertThat(sandbox.lines("out.csv")).containsExactly("30");
    }

    @Test
    void aJobReadsTheStateThatItBeganWithThoughTheTableIsDropped() throws IOException {
        succeed("CREATE TABLE T(a int); INSERT T VALUES (1), (2);");
        JobReport report = overtaken(
                "OUTPUT T TO \"seen.csv\" USING Outputters.Csv();", "DROP TABLE T; CREATE TABLE T(s string);");
        assertThat(report.diagnostics()).isEmpty();
        assertThat(sandbox.lines("seen.csv")).containsExactly("1", "2");
        assertThat(dataFiles()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT T VALUES (2);  | INSERT T VALUES (3);  | 1 2 3
            INSERT T VALUES (2);  | TRUNCATE TABLE T;     | 2
            INSERT T VALUES (2);  | ALTER TABLE T REBUILD; | 1 2
            CREATE TABLE IF NOT EXISTS U(a int); INSERT U VALUES (5); | CREATE TABLE IF NOT EXISTS U(a int); INSERT T VALUES (3); | 1 3
            """)
    void changesThatUndoNothingBothLand(String script, String other, String rows) throws IOException {
        succeed("CREATE TABLE T(a int); INSERT T VALUES (1);");
        assertThat(overtaken(script, other).diagnostics()).isEmpty();
        assertThat(rowsOf("T")).containsExactlyInAnyOrder(rows.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TRUNCATE TABLE T;      | INSERT T VALUES (3);              | changed the rows of the table master.dbo.T
            ALTER TABLE T REBUILD; | TRUNCATE TABLE T;                 | changed the rows of the table master.dbo.T
            DROP TABLE T;          | INSERT T VALUES (3);              | changed the rows of the table master.dbo.T
            INSERT T VALUES (2);   | DROP TABLE T;                     | dropped the table master.dbo.T
            INSERT T VALUES (2);   | DROP TABLE T; CREATE TABLE T(a string); | changed the table master.dbo.T
            INSERT T VALUES (2);   | ALTER TABLE T ADD COLUMN b int;   | changed the table master.dbo.T
            CREATE TABLE U(a int); | CREATE TABLE U(a int);            | created the table master.dbo.U
            CREATE TABLE U(a int); | CREATE VIEW U AS SELECT * FROM T; | created the view master.dbo.U
            CREATE TABLE s.U(a int); | DROP SCHEMA s;                  | dropped the schema master.s
            """)
    void aConflictFailsTheLaterJobWhole(String script, String other, String message) throws IOException {
        succeed("CREATE SCHEMA s; CREATE TABLE T(a int); INSERT T VALUES (1);");
        assertThat(Sandbox.messages(overtaken(script, other).diagnostics())).contains(message, "Run it again.");
        assertThat(sandbox.root().resolve("done.csv")).doesNotExist();
    }

    @Test
    void filesThatNoTableNeedsAreRemoved() throws IOException {
        succeed("CREATE TABLE T(a int); INSERT T VALUES (1);");
        succeed("INSERT T VALUES (2);");
        UUID killed = UUID.randomUUID();
        sandbox.write(".tarn/jobs/" + killed + ".1.lease", "");
        sandbox.write(".tarn/data/master.dbo.T/" + killed + "-0-0.parquet", "never committed");
        Path foreign = sandbox.write(".tarn/data/master.dbo.T/notes.txt", "not Tarn's");
        succeed("ALTER TABLE T REBUILD;");
        assertThat(dataFiles()).hasSize(1);
        assertThat(rowsOf("T")).containsExactly("1", "2");
        succeed("DROP TABLE T;");
        assertThat(dataFiles()).isEmpty();
        assertThat(foreign).exists();
    }

    @Test
    void aLostDatabaseTakesNoRowsWithIt() throws IOException {
        succeed("CREATE TABLE T(a int); INSERT T VALUES (1);");
        Path backup = Files.move(
                sandbox.root().resolve(".tarn/catalog.db"), sandbox.root().resolve("backup"));
        succeed("CREATE TABLE U(a int);");
        Files.move(backup, sandbox.root().resolve(".tarn/catalog.db"), StandardCopyOption.REPLACE_EXISTING);
        assertThat(rowsOf("T")).containsExactly("1");
    }

    @Test
    void aNewerFormatIsRefusedUntouched() throws IOException, SQLException {
        succeed("CREATE TABLE T(a int); INSERT T VALUES (1);");
        Path database = sandbox.root().resolve(".tarn/catalog.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                var statement = connection.createStatement()) {
            statement.execute("PRAGMA user_version = 4");
        }
        byte[] before = Files.readAllBytes(database);
        List<String> files = Sandbox.filesUnder(sandbox.root());
        assertThat(Sandbox.messages(sandbox.run(RunMode.ONE_AU, "DROP TABLE T;").diagnostics()))
                .contains("format version 4", "newer Tarn");
        assertThat(database).hasBinaryContent(before);
        assertThat(Sandbox.filesUnder(sandbox.root())).isEqualTo(files);
    }

    /** The fixture is what {@code make.usql} stored. It must never be made again. */
    @Test
    void aCatalogOfTheFirstFormatOpensWhole() throws IOException {
        Path fixture = restoreFormat(1);
        succeed(Files.readString(fixture.resolve("read.usql")));
        assertThat(sandbox.lines("all.txt"))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(fixture.resolve("all.txt")));
        succeed("INSERT shop.sales.Orders PARTITION (\"north\") VALUES (9, \"late\");");
        assertThat(rowsOf("(SELECT id FROM shop.sales.Orders WHERE region == \"north\")"))
                .containsExactlyInAnyOrder("1", "2", "9");
    }

    @Test
    void theFirstFormatBecomesTheLatestOnlyWithACommit() throws IOException, SQLException {
        Path fixture = restoreFormat(1);
        assertThat(sqlRowsOf("SELECT id, region, note FROM SHOP.sales.orders ORDER BY id"))
                .containsExactly("1|north|NULL", "2|north|rush", "3|NULL|NULL");
        assertThat(sqlRowsOf("SELECT c, u, d, t, g, a FROM shop.kinds"))
                .containsExactly("é|18446744073709551615|1.500000000|2019-07-29T12:26:40.123456"
                        + "|00112233-4455-6677-8899-aabbccddeeff|[1.000000000, 1.000000000]");
        assertThat(sandbox.root().resolve(".tarn/catalog.db"))
                .hasSameBinaryContentAs(fixture.resolve("stored/catalog.db"));

        assertThat(sqlRowsOf("CREATE TABLE shop.later AS SELECT day::DATE AS day FROM shop.days; FROM shop.later"))
                .containsExactly("2020-02-29");
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:sqlite:" + sandbox.root().resolve(".tarn/catalog.db"));
                var statement = connection.createStatement();
                ResultSet version = statement.executeQuery("PRAGMA user_version")) {
            assertThat(version.getInt(1)).isEqualTo(3);
        }
        assertThat(sqlRowsOf("FROM shop.later")).containsExactly("2020-02-29");
        succeed(Files.readString(fixture.resolve("read.usql")));
        assertThat(sandbox.lines("all.txt"))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(fixture.resolve("all.txt")));
    }

    /** SQL's types would round its decimals and its times. */
    @Test
    void aTableOfTheFirstFormatKeepsTheValuesThatAnUpdateLeavesAlone() throws IOException {
        restoreFormat(1);
        String untouched = "(SELECT c, d, t.Ticks AS ticks, t.Kind.ToString() AS kind, g FROM shop.dbo.Kinds)";
        List<String> before = rowsOf(untouched);
        assertThat(sqlRowsOf("UPDATE shop.kinds SET u = 7; SELECT u FROM shop.kinds"))
                .containsExactly("7");
        assertThat(rowsOf(untouched)).isEqualTo(before);
    }

    /** The fixture is what {@code make.sql} stored. Its files have no ranges, so any of them may hold any row. */
    @Test
    void aCatalogOfTheSecondFormatOpensWholeAndCanBeChanged() throws IOException {
        restoreFormat(2);
        assertThat(sqlRowsOf(
                        "FROM shop.orders JOIN sorted USING (id) LEFT JOIN large l ON l.id = sorted.id ORDER BY 1"))
                .containsExactly(
                        "1|2020-02-29|9.50|[a]|2020-02-29|NULL",
                        "2|NULL|20.00|[]|NULL|2",
                        "3|2020-03-01|NULL|NULL|2020-03-01|NULL");
        sandbox.write("more.csv", "id,total\n4,30\n");
        sqlRowsOf("""
                COPY INTO shop.orders FROM 'more.csv';
                MERGE INTO shop.orders USING (SELECT 3 AS id) USING (id) WHEN MATCHED THEN UPDATE SET total = 11;
                FROM large""");
        assertThat(sqlRowsOf("COPY INTO shop.orders FROM 'more.csv'; FROM large ORDER BY id"))
                .containsExactly("2", "3", "4");
    }

    private List<String> sqlRowsOf(String sql) throws IOException {
        List<Rows> results = new ArrayList<>();
        JobReport report =
                sandbox.query(RunMode.ONE_AU.newEngine(), sandbox.options(1, sandbox.settings()), sql, results);
        assertThat(Sandbox.messages(report.diagnostics())).isEmpty();
        return results.get(0).lines();
    }

    /** Returns the fixture's folder. */
    private Path restoreFormat(int format) throws IOException {
        Path stored = Path.of("src/test/catalogs/format-" + format + "/stored");
        for (String file : Sandbox.filesUnder(stored)) {
            if (Files.isRegularFile(stored.resolve(file))) {
                sandbox.write(".tarn/" + file, Files.readAllBytes(stored.resolve(file)));
            }
        }
        return stored.resolveSibling("");
    }
}
