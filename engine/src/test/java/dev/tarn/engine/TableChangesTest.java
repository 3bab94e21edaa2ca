package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.engine.sql.Rows;
import dev.tarn.executor.vertex.VertexRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files SQL's changes rewrite and load, and what becomes of two jobs that make them at once. */
class TableChangesTest {
    private static final String UPSERT =
            "MERGE INTO t USING (VALUES (%d, %d)) s(id, p) ON %s WHEN NOT MATCHED THEN INSERT";

    private final Engine engine = RunMode.ONE_AU.newEngine();
    private Sandbox sandbox;

    TableChangesTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        sandbox.write("in/a.csv", "id,p\n7,1\n");
        succeed("""
                CREATE TABLE t (id INTEGER, p INTEGER) PARTITIONED BY (p);
                INSERT INTO t VALUES (1, 1), (3, 1), (2, 2); INSERT INTO t VALUES (5, 1)""");
    }

    private JobReport run(Engine on, String sql, List<Rows> results) throws IOException {
        return on.newJob("job.sql", sql, sandbox.options(1, sandbox.settings()))
                .run(ResultFormat.ARROW, Rows.collector(results));
    }

    private JobReport succeed(String sql) throws IOException {
        JobReport report = run(engine, sql, new ArrayList<>());
        assertThat(Sandbox.messages(report.diagnostics())).isEmpty();
        return report;
    }

    private String failureOf(String sql) throws IOException {
        JobReport report = run(engine, sql, new ArrayList<>());
        assertThat(report.result()).isEqualTo(JobReport.Result.FAILED);
        return Sandbox.messages(report.diagnostics());
    }

    private String rowsOf(String query) throws IOException {
        List<Rows> results = new ArrayList<>();
        assertThat(run(engine, query, results).diagnostics()).isEmpty();
        return String.join(" ", results.get(0).lines());
    }

    private String ids() throws IOException {
        return rowsOf("SELECT id FROM t ORDER BY id");
    }

    private Set<String> dataFiles() throws IOException {
        return Set.copyOf(Sandbox.filesUnder(sandbox.root().resolve(".tarn/data/master.dbo.t")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DELETE FROM t WHERE id = 3                | 1 | 1 | 1 2 5
            DELETE FROM t WHERE id = 2                | 2 | 1 | 1 3 5
            DELETE FROM t WHERE id = 4                | 0 | 0 | 1 2 3 5
            DELETE FROM t WHERE p = 1                 | 2 | 2 | 2
            UPDATE t SET id = 9 WHERE id % 5 = 0      | 3 | 1 | 1 2 3 9
            UPDATE t SET id = 9 WHERE random() < 2    | 3 | 3 | 9 9 9 9
            INSERT OVERWRITE t VALUES (8, 2), (9, 3)  | 0 | 1 | 1 3 5 8 9
            ALTER TABLE t ADD COLUMN x DATE           | 0 | 0 | 1 2 3 5
            """)
    void onlyTheFilesThatMayHoldAChangedRowAreReadAndOnlyThoseThatDoAreReplaced(
            String change, int read, int replaced, String ids) throws IOException {
        Set<String> before = dataFiles();
        assertThat(succeed(change).filesRead()).isEqualTo(read);
        assertThat(Sets.difference(before, dataFiles())).hasSize(replaced);
        assertThat(ids()).isEqualTo(ids);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SMALLINT     | -9                    | -1                           | 3
            DECIMAL(9,2) | -1.5                  | 0.01                         | 2
            VARCHAR      | ''                    | 'z'                          | 'é'
            DATE         | '1500-01-01'          | '1969-12-31'                 | '2020-01-01'
            TIMESTAMPTZ  | '1900-01-01 00:00:00' | '2020-01-01 00:00:00.000001' | '2020-01-01 00:00:00.000002'
            """)
    void rangesRuleOutFilesAlsoAfterARename(String type, String least, String middle, String greatest)
            throws IOException {
        succeed("""
                CREATE TABLE r (old %s); INSERT INTO r VALUES (%s), (%s); INSERT INTO r VALUES (%s), (NULL);
                ALTER TABLE r RENAME old TO k""".formatted(type, least, middle, greatest));
        assertThat(succeed("DELETE FROM r WHERE k IS NULL").filesRead()).isOne();
        assertThat(succeed("DELETE FROM r WHERE k > %s::%s".formatted(greatest, type))
                        .filesRead())
                .isZero();
        assertThat(succeed("MERGE INTO r USING (SELECT %s::%s AS k) USING (k) WHEN MATCHED THEN DELETE"
                                .formatted(middle, type))
                        .filesRead())
                .isOne();
        assertThat(rowsOf("SELECT count(*), count(*) FILTER (k = %s) FROM r WHERE k >= %1$s".formatted(least)))
                .isEqualTo("2|1");
    }

    @Test
    void aLargeInsertMakesSeveralFilesOfWhichAChangeRewritesOne() throws IOException {
        var smallSplits = new Engine(
                new MemoryBudget(1 << 28), new Tuning(2048, 4096, 64 << 10, 1 << 20, 1 << 26, true), VertexRunner::run);
        String create = "CREATE OR REPLACE TABLE t AS SELECT i AS id, md5(i::VARCHAR) AS p FROM range(200000) r(i)";
        assertThat(run(smallSplits, create, new ArrayList<>()).diagnostics()).isEmpty();
        assertThat(dataFiles()).hasSizeGreaterThan(2);
        assertThat(succeed("DELETE FROM t WHERE id = 150000").filesRead()).isOne();
        assertThat(rowsOf("SELECT count(*), count(DISTINCT p) FROM t")).isEqualTo("199999|199999");
    }

    @Test
    void aSubqueryThatVariesIsRunOnce() throws IOException {
        succeed("TRUNCATE t; INSERT INTO t SELECT i, i FROM range(40) r(i)");
        succeed("DELETE FROM t WHERE id IN (SELECT id FROM t ORDER BY random() LIMIT 10)");
        assertThat(rowsOf("SELECT count(*) FROM t")).isEqualTo("30");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            VARCHAR     | (''), (NULL), ('a/../%41 +.'), ('__EMPTY__'), ('NULL'), ('é'), ('A'), ('a')
            VARCHAR     | (repeat('é', 300))
            DATE        | ('2020-02-29'), ('12000-01-01'), ('0044-03-15 (BC)')
            TIMESTAMPTZ | ('2020-01-01 01:02:03.000004+02')
            BOOLEAN     | (true), (false)
            HUGEINT     | (-170141183460469231731687303715884105727)
            UBIGINT     | (18446744073709551615)
            UUID        | ('00112233-4455-6677-8899-aabbccddeeff')
            """)
    void aPartitionKeepsItsValue(String type, String values) throws IOException {
        String given = "SELECT k::%s AS k FROM (VALUES %s) v(k)".formatted(type, values);
        succeed("SET TimeZone = 'Asia/Tokyo'; CREATE TABLE u PARTITIONED BY (k) AS " + given);
        assertThat(rowsOf("SELECT k::VARCHAR FROM u ORDER BY k"))
                .isEqualTo(rowsOf("SELECT k::VARCHAR FROM (" + given + ") ORDER BY k"));
    }

    static Stream<Arguments> rivals() {
        String byBoth = "t.id = s.id AND t.p = s.p";
        String load = "COPY INTO t FROM 'in/*.csv'";
        String rows = "changed the rows of";
        return Stream.of(
                Arguments.of("DELETE FROM t WHERE id = 1", "UPDATE t SET id = 6 WHERE id = 5", "", "2 3 6"),
                Arguments.of("UPDATE t SET id = 6 WHERE id = 5", load, "", "1 2 3 6 7"),
                Arguments.of(UPSERT.formatted(8, 1, byBoth), UPSERT.formatted(9, 2, byBoth), "", "1 2 3 5 8 9"),
                Arguments.of("INSERT OVERWRITE t VALUES (8, 1)", "INSERT OVERWRITE t VALUES (9, 2)", "", "8 9"),
                Arguments.of("UPDATE t SET id = 8 WHERE id = 5", "DELETE FROM t WHERE id = 5", rows, "1 2 3"),
                Arguments.of(UPSERT.formatted(8, 3, byBoth), UPSERT.formatted(8, 3, byBoth), rows, "1 2 3 5 8"),
                Arguments.of(
                        UPSERT.formatted(8, 1, "t.id = s.id"),
                        UPSERT.formatted(8, 2, "t.id = s.id"),
                        rows,
                        "1 2 3 5 8"),
                Arguments.of("INSERT OVERWRITE t VALUES (8, 3)", "INSERT OVERWRITE t VALUES (9, 3)", rows, "1 2 3 5 9"),
                Arguments.of(
                        "UPDATE t SET id = 8 WHERE id = 5",
                        "ALTER TABLE t ADD COLUMN x DATE",
                        "changed the table",
                        "1 2 3 5"),
                Arguments.of(load, load, "loaded in/a.csv into the table master.dbo.t", "1 2 3 5 7"));
    }

    @ParameterizedTest
    @MethodSource("rivals")
    void twoJobsBothCommitUnlessOneWouldUndoOrRepeatTheOther(String later, String earlier, String conflict, String ids)
            throws IOException {
        JobReport report = run(Overtaking.by(() -> succeed(earlier)), later, new ArrayList<>());
        assertThat(report.result())
                .isEqualTo(conflict.isEmpty() ? JobReport.Result.SUCCEEDED : JobReport.Result.FAILED);
        assertThat(Sandbox.messages(report.diagnostics())).contains(conflict);
        assertThat(ids()).isEqualTo(ids);
        sandbox.assertTidy();
    }

    @Test
    void aFileThatHasChangedIsAnErrorUntilTheScriptSaysWhatToDo() throws IOException {
        String load = "COPY INTO t FROM 'in/*.csv'";
        succeed("DELETE FROM t; " + load);
        sandbox.write("in/a.csv", "id,p\n7,1\n8,1\n");
        sandbox.write("in/b.csv", "id,p\n9,1\n");
        assertThat(failureOf(load))
                .contains("The file in/a.csv has changed since master.dbo.t loaded it.", "changed_files 'skip'");
        succeed(load + " (changed_files 'skip')");
        assertThat(succeed(load).filesRead()).isZero();
        assertThat(ids()).isEqualTo("7 9");
        sandbox.write("in/a.csv", "id,p\n100,1\n");
        succeed(load + " (changed_files 'load')");
        assertThat(ids()).isEqualTo("7 9 100");
    }

    @Test
    void whatWasLoadedFollowsTheTableUntilItIsTruncated() throws IOException {
        succeed("TRUNCATE t; COPY INTO t FROM 'in/'; ALTER TABLE t RENAME TO u");
        Path moved = Files.createDirectory(sandbox.folder().resolve("moved"));
        Files.move(sandbox.root(), moved.resolve("root"));
        sandbox = new Sandbox(moved);
        succeed("ALTER TABLE u RENAME TO t; DELETE FROM t; COPY INTO t FROM 'in/'");
        Path linked = Files.createDirectory(moved.resolve("linked"));
        Files.createSymbolicLink(linked.resolve("root"), sandbox.root());
        sandbox = new Sandbox(linked);
        succeed("COPY INTO t FROM './in/../in/*.csv'");
        assertThat(ids()).isEmpty();
        succeed("TRUNCATE t");
        succeed("COPY INTO t FROM 'in/'");
        assertThat(ids()).isEqualTo("7");
    }

    @Test
    void aFileIsLoadedOnceByWhateverLinksItIsNamed() throws IOException {
        Path latest = Files.createSymbolicLink(sandbox.root().resolve("in/latest.csv"), Path.of("a.csv"));
        Files.createSymbolicLink(sandbox.root().resolve("link"), Path.of("in"));
        succeed("TRUNCATE t; COPY INTO t FROM 'link/*.csv'; COPY INTO t FROM 'in/a.csv'");
        succeed("COPY INTO t FROM 'in/'");
        assertThat(ids()).isEqualTo("7");

        sandbox.write("in/b.csv", "id,p\n80,1\n");
        Files.delete(latest);
        Files.createSymbolicLink(latest, Path.of("b.csv"));
        succeed("COPY INTO t FROM 'in/latest.csv'");
        succeed("COPY INTO t FROM 'in/'");
        assertThat(ids()).isEqualTo("7 80");
    }

    @Test
    void filesThatMoveBehindTheirLinkStayLoaded() throws IOException {
        Path link = Files.createSymbolicLink(sandbox.root().resolve("link"), Path.of("in"));
        succeed("TRUNCATE t; COPY INTO t FROM 'link/'");
        Files.move(sandbox.root().resolve("in"), sandbox.root().resolve("elsewhere"));
        Files.delete(link);
        Files.createSymbolicLink(link, Path.of("elsewhere"));
        succeed("COPY INTO t FROM 'link/'");
        assertThat(ids()).isEqualTo("7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"d < now()", "d < current_date", "try(age(d)) < INTERVAL 1 DAY", "random() < 2"})
    void aCheckCannotDependOnWhenItIsMade(String condition) throws IOException {
        assertThat(failureOf("CREATE TABLE c (d TIMESTAMP CHECK (" + condition + "))"))
                .contains("A CHECK must give the same answer each time.");
    }

    @Test
    void aFailedJobLoadsNothingAndAnEmptyFileWaitsForItsRows() throws IOException {
        sandbox.write("in/b.csv", "");
        assertThat(failureOf("COPY INTO t FROM 'in/'; ASSERT (SELECT max(id) FROM t) < 7"))
                .contains("The assertion failed. (SELECT max(id) FROM t) is 7.");
        succeed("DELETE FROM t; COPY INTO t FROM 'in/'");
        sandbox.write("in/b.csv", "8,1\n");
        succeed("COPY INTO t FROM 'in/'");
        assertThat(ids()).isEqualTo("7 8");
    }

    @Test
    void aFirstLineIsAHeaderIfItHasTheTablesNamesAndIsNeverLostByAGuess() throws IOException {
        sandbox.write("named.csv", "City,name\nOslo,ada\n");
        sandbox.write("bare.csv", "bo,Lima\ncy,Rome\n");
        sandbox.write("nothing.csv.gz", "");
        succeed(
                "CREATE TABLE u (name VARCHAR, city VARCHAR); COPY INTO u FROM 'named.csv'; COPY INTO u FROM 'nothing.csv.gz'");
        assertThat(failureOf("COPY INTO u (name, city) FROM 'bare.csv'")).contains("could be a row", "header = false");
        assertThat(rowsOf("COPY INTO u FROM 'bare.csv' (header = false); FROM u ORDER BY name"))
                .isEqualTo("ada|Oslo bo|Lima cy|Rome");
    }

    @Test
    void aFolderFillsItsColumnWhateverOtherFoldersTheFilesHave() throws IOException {
        sandbox.write("keyed/p=4/a.csv", "id\n40\n");
        sandbox.write("keyed/p=5/hour=1/a.csv", "id\n50\n");
        assertThat(rowsOf("COPY INTO t FROM 'keyed/'; FROM t WHERE id > 9 ORDER BY id"))
                .isEqualTo("40|4 50|5");
        sandbox.write("keyed/a.csv", "id\n60\n");
        sandbox.write("keyed/p=7/a.csv", "id\n70\n");
        assertThat(failureOf("COPY INTO t FROM 'keyed/'")).contains("keyed/a.csv is in no folder p=");
    }

    @Test
    void aColumnThatIsIgnoredRejectsNoRow() throws IOException {
        sandbox.write("wide.csv", "id,p,extra\n" + "9,1,1\n".repeat(2000) + "10,1,x\n9,1,1\n");
        succeed("COPY INTO t FROM 'wide.csv' (ignore_extra_columns, rejects 'bad.csv')");
        assertThat(rowsOf("FROM t WHERE id = 10")).isEqualTo("10|1");
    }

    @Test
    void aLineThatIsTakenForAFooterCanBeLoadedAsARow() throws IOException {
        sandbox.write("firms.csv", "name,wells\nShell,2\nEni,5\nTotal,7\n");
        String load = "CREATE OR REPLACE TABLE u (name VARCHAR, wells INTEGER); COPY INTO u FROM 'firms.csv'";
        assertThat(Sandbox.messages(run(engine, load, new ArrayList<>()).diagnostics()))
                .contains("error: firms.csv:4", "auto_detect = false");
        assertThat(rowsOf(load + " (skip_last_n_rows 1); FROM u")).isEqualTo("Shell|2 Eni|5");
        assertThat(rowsOf(load + " (auto_detect false, header); FROM u")).isEqualTo("Shell|2 Eni|5 Total|7");
    }

    @Test
    void aCheckFollowsItsColumnsThroughAlterations() throws IOException {
        succeed("""
                CREATE TABLE c (a INTEGER CHECK (a > 0), b INTEGER, x INTEGER CHECK (x > 0), CONSTRAINT ordered CHECK (a < b));
                ALTER TABLE c RENAME a TO first; ALTER TABLE c ADD a INTEGER; ALTER TABLE c DROP x; ALTER TABLE c ADD x INTEGER;
                INSERT INTO c VALUES (1, NULL, -1, -1)""");
        assertThat(failureOf("UPDATE c SET b = 1"))
                .contains("the constraint ordered, CHECK (a < b), of master.dbo.c: (first = 1, b = 1");
        assertThat(failureOf("ALTER TABLE c DROP b")).contains("is compared with others in CHECK (a < b)");
        assertThat(failureOf("CREATE TABLE d (a INTEGER CHECK (a IN (FROM c)))"))
                .contains("A CHECK cannot hold a subquery.");
    }
}
