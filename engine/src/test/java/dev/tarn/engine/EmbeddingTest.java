package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddingTest {
    private final Sandbox sandbox;

    EmbeddingTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theManualsExamplesCompileAndRun(int number) throws Exception {
        String example = Files.readString(Path.of("../docs/embedding.md"))
                .split("```java\n", -1)[number]
                .split("```", -1)[0];
        Path source = sandbox.write("Example.java", example);
        sandbox.write("sales.csv", "north,5\nsouth,20\nnorth,30\nsouth,1\nnorth,12\n");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString(),
                        sandbox.root().toString())
                .redirectError(sandbox.folder().resolve("errors").toFile())
                .start();
        List<String> lines = process.inputReader().lines().toList();
        assertThat(process.waitFor())
                .as(Files.readString(sandbox.folder().resolve("errors")))
                .isZero();
        assertThat(lines).containsExactlyInAnyOrder("north 42", "south 20", "SUCCEEDED");
    }

    private JobOptions options() throws IOException {
        return sandbox.options(2, sandbox.settings());
    }

    @Test
    void aQuerysRowsHaveTheirTrueTypesAndOutlastItsJob() throws IOException {
        String sql =
                "SELECT 1.50 AS d, DATE '2020-01-02' AS day, TIMESTAMPTZ '2020-01-02 03:00:00+01' AS t, [1] AS l, {'a': true} AS s";
        try (QueryRows rows = RunMode.ONE_AU.newEngine().query(sql, options())) {
            sandbox.assertTidy();
            assertThat(rows.loadNextBatch()).isTrue();
            VectorSchemaRoot batch = rows.getVectorSchemaRoot();
            assertThat(batch.getSchema().getFields())
                    .map(field -> field.getType().toString())
                    .containsExactly(
                            "Decimal(3, 2, 128)", "Date(DAY)", "Timestamp(MICROSECOND, UTC)", "List", "Struct");
            assertThat(batch.contentToTSVString()).endsWith("1.50\t18263\t1577930400000000\t[1]\t{\"a\":true}\n");
            assertThat(rows.loadNextBatch()).isFalse();
            assertThat(rows.result().columns().get(0).type()).isEqualTo("DECIMAL(3,2)");
        }
    }

    @Test
    void aSessionSeesThatAFileHasChanged() throws IOException {
        Engine engine = RunMode.ONE_AU.newEngine();
        try (var session = new SqlSession(sandbox.spill())) {
            for (String column : List.of("a BIGINT 1", "b VARCHAR x")) {
                String[] parts = column.split(" ", -1);
                sandbox.write("in.csv", "n," + parts[0] + "\n1," + parts[2] + "\n");
                try (QueryRows rows = engine.newJob("a.sql", "FROM 'in.csv'", session, options())
                        .query()) {
                    assertThat(rows.result().columns().get(1))
                            .extracting("name", "type")
                            .containsExactly(parts[0], parts[1]);
                }
            }
        }
    }

    @Test
    void aScriptWhoseRowsWouldBeLostDoesNotRun() throws IOException {
        Engine engine = RunMode.ONE_AU.newEngine();
        String sql = "COPY (SELECT 1) TO 'out.csv'; SELECT 1; SELECT 2";
        assertThatThrownBy(() -> engine.query(sql, options()))
                .isInstanceOf(QueryFailure.class)
                .hasMessageContaining("one query, but has 2");
        assertThat(Sandbox.messages(engine.newJob("a.sql", sql, options()).run().diagnostics()))
                .contains("a.sql:1:31:", "does not take the rows");
        assertThat(sandbox.root()).isEmptyDirectory();
        sandbox.assertTidy();
    }

    @Test
    void rowsThatAreCutShortByCancellingAreNoSuccess() throws IOException {
        Job job = RunMode.ONE_AU.newEngine().newJob("a.sql", "COPY (SELECT 1) TO 'out.csv'; SELECT 1", options());
        JobReport report = job.run(ResultFormat.CSV, (result, content) -> {
            job.cancel();
            try (InputStream rows = content.open()) {
                rows.readAllBytes();
            }
        });
        assertThat(report.result()).isEqualTo(JobReport.Result.CANCELLED);
        assertThat(Sandbox.messages(report.diagnostics())).contains("had committed");
    }

    @Test
    void aScriptsPathBringsTheJavaBesideIt() throws IOException {
        sandbox.write("a.usql.java", "class Numbers { public static int seven() { return 7; } }");
        Path script = sandbox.write("a.usql", """
                OUTPUT (SELECT * FROM (VALUES (Numbers.seven())) AS t(n)) TO "out.csv" USING Outputters.Csv();""");
        RunMode.ONE_AU
                .newEngine()
                .newJob(script, JobOptions.under(sandbox.root()))
                .run();
        assertThat(sandbox.lines("out.csv")).containsExactly("7");
    }

    @ParameterizedTest
    @EnumSource
    void aRowsetArrivesAsArrowBatches(RunMode mode) throws IOException {
        var text = new StringBuilder();
        JobReport report = sandbox.job(mode.newEngine(), mode.au(), """
                        @r = SELECT * FROM (VALUES
                            ((int?) 1, "é", 2.5m, (DateTime?) new DateTime(2020, 1, 2, 3, 4, 5), new SQL.ARRAY<long> { 7, 8 }, true, 4000000000u),
                            (null, null, 0.125m, null, null, false, 1u)) AS v(n, s, d, t, a, b, u);""")
                .run("@r", batch -> text.append(batch.contentToTSVString()));
        assertThat(report.diagnostics()).isEmpty();
        assertThat(text.toString().lines().distinct())
                .containsExactlyInAnyOrder(
                        "n\ts\td\tt\ta\tb\tu",
                        "1\té\t2.500\t2020-01-02T03:04:05\t[7,8]\ttrue\t" + (int) 4_000_000_000L,
                        "null\tnull\t0.125\tnull\tnull\tfalse\t1");
        sandbox.assertTidy();
    }

    @Test
    void everyRowOfALargeRowsetArrivesOnce() throws IOException {
        sandbox.write(
                "in.csv", IntStream.range(0, 100_000).mapToObj(String::valueOf).collect(Collectors.joining("\n")));
        var seen = new LongSummaryStatistics();
        sandbox.job(RunMode.SEVERAL_AUS.newEngine(), 4, "@r = EXTRACT n int FROM \"in.csv\" USING Extractors.Csv();")
                .run(
                        "@r",
                        batch -> IntStream.range(0, batch.getRowCount())
                                .map(((IntVector) batch.getVector("n"))::get)
                                .forEach(seen));
        assertThat(List.of(seen.getCount(), seen.getSum())).containsExactly(100_000L, 4_999_950_000L);
    }

    @Test
    void aReaderThatCancelsKeepsTheJobFromCommitting() throws IOException {
        Job job = sandbox.job(RunMode.ONE_AU.newEngine(), 1, """
                @r = SELECT * FROM (VALUES (1)) AS v(n);
                OUTPUT @r TO "out.csv" USING Outputters.Csv();""");
        assertThat(job.run("@r", batch -> job.cancel()).result()).isEqualTo(JobReport.Result.CANCELLED);
        assertThat(sandbox.root()).isEmptyDirectory();
    }
}
