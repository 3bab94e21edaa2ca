package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
    private static final String AWKWARD =
            "FROM (VALUES (1, 'plain', 1.50), (2, '', NULL), (3, NULL, 0.25), (4, E'a,\"b\"\\tc\\n', 3.00)) AS t(n, s, d) ORDER BY n";

    private final Path root;

    private record Outcome(int status, ByteArrayOutputStream rows, String err) {
        String out() {
            return rows.toString(UTF_8);
        }
    }

    SqlCommandTest(@TempDir Path folder) throws IOException {
        root = Samples.copyTo(folder.resolve("root"));
    }

    private Outcome unconfined(Object... arguments) {
        var rows = new ByteArrayOutputStream();
        var err = new StringWriter();
        int status = Main.execute(
                rows,
                new PrintWriter(rows, true, UTF_8),
                new PrintWriter(err),
                Stream.concat(Stream.of(arguments), Stream.of("--spill", root.resolveSibling("spill")))
                        .map(String::valueOf)
                        .toArray(String[]::new));
        return new Outcome(status, rows, err.toString());
    }

    private Outcome tarn(Object... arguments) {
        return unconfined(
                Stream.concat(Stream.of(arguments), Stream.of("--root", root)).toArray());
    }

    /** Of a command that succeeds, and says nothing. */
    private String rows(Object... arguments) {
        Outcome outcome = tarn(arguments);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isZero();
        return outcome.out();
    }

    @Test
    void theTopCitiesAreThoseOfTheSamplesLines() throws IOException {
        Map<String, Long> counts = new HashMap<>();
        for (String month : List.of("04", "05", "06")) {
            try (var in =
                    new GZIPInputStream(Files.newInputStream(root.resolve("data/trips/2019-" + month + ".csv.gz")))) {
                new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .skip(1)
                        .forEach(line -> counts.merge(line.split(",", -1)[2], 1L, Long::sum));
            }
        }
        String expected = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(5)
                .map(city -> city.getKey() + "," + city.getValue() + "\n")
                .collect(Collectors.joining("", "city,count_star()\n", ""));
        assertThat(unconfined(
                                "sql",
                                "SELECT city, count(*) FROM '../samples/data/trips/*.csv.gz' GROUP BY ALL ORDER BY 2 DESC LIMIT 5")
                        .out())
                .isEqualTo(expected);
        Outcome sample = tarn("run", root.resolve("top-cities.sql"));
        assertThat(sample.out()).isEqualTo(expected);
        assertThat(sample.err()).contains("Done in", "Wrote   3 rows", "Gave    5 rows");
    }

    @Test
    void theSamplesRunAsOneScriptAsTheLauncherRunsThem() throws IOException {
        var all = new StringBuilder();
        try (DirectoryStream<Path> samples = Files.newDirectoryStream(root, "*.sql")) {
            for (Path sample : samples) {
                all.append(Files.readString(sample));
            }
        }
        assertThat(rows("sql", all)).contains("Oslo");
    }

    @Test
    void eachFormatTellsNullFromTheEmptyString() {
        assertThat(rows("sql", AWKWARD))
                .isEqualTo("n,s,d\n1,plain,1.50\n2,\"\",\n3,,0.25\n4,\"a,\"\"b\"\"\tc\n\",3.00\n");
        assertThat(rows("sql", AWKWARD, "--format", "tsv"))
                .startsWith("n\ts\td\n1\tplain\t1.50\n2\t\"\"\t\n3\t\t0.25\n4\t\"a,");
        assertThat(rows("sql", AWKWARD, "--format", "json").lines())
                .hasSize(4)
                .contains("{\"n\":2,\"s\":\"\",\"d\":null}", "{\"n\":3,\"s\":null,\"d\":0.25}");
        assertThat(rows("sql", AWKWARD, "--format", "table"))
                .contains("│       2 │            │         NULL │", "a,\"b\"\\tc\\n", "4 rows");
        assertThat(rows("sql", AWKWARD, "--format", "markdown").replace(" ", ""))
                .contains("|2||NULL|\n|3|NULL|0.25|");
    }

    @Test
    void arrowIsAStreamOfAllRowsInTheirOrder() throws IOException {
        byte[] stream = tarn(
                        "sql", "SELECT range AS n FROM range(100000) ORDER BY n DESC", "--format", "arrow", "--au", 3)
                .rows()
                .toByteArray();
        long next = 100_000;
        try (var allocator = new RootAllocator();
                var reader = new ArrowStreamReader(new ByteArrayInputStream(stream), allocator)) {
            while (reader.loadNextBatch()) {
                var numbers = (BigIntVector) reader.getVectorSchemaRoot().getVector("n");
                for (int row = 0; row < numbers.getValueCount(); row++) {
                    assertThat(numbers.get(row)).isEqualTo(--next);
                }
            }
        }
        assertThat(next).isZero();
    }

    @Test
    void resultsAndCopiesArePrintedInTheScriptsOrder() {
        assertThat(rows(
                        "sql",
                        "-- three\nSELECT 1 AS a; COPY (SELECT 2 AS b) TO '/dev/stdout'; SELECT 3 AS c WHERE false"))
                .isEqualTo("a\n1\nb\n2\nc\n");
    }

    @Test
    void aParameterIsAValue() {
        assertThat(rows(
                        "sql",
                        "SELECT $who AS who, DATE '2019-07-01' > $day AS later",
                        "--param",
                        "who=x'; --",
                        "--param",
                        "day=2019-06-30"))
                .isEqualTo("who,later\nx'; --,true\n");
    }

    @Test
    void aJobThatFailsPrintsNoRowsAndWritesNothing() {
        Outcome outcome =
                tarn("sql", "SELECT 1; COPY (SELECT 1) TO 'one.csv'; SELECT city::INTEGER FROM 'data/trips/*.csv.gz'");
        assertThat(outcome.status()).isEqualTo(Main.FAILED);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).startsWith("<query>:1:").contains("error: ");
        assertThat(root.resolve("one.csv")).doesNotExist();
    }

    @Test
    void theSummaryComesOnlyWhenAskedFor() {
        Outcome outcome = tarn("sql", "SELECT 1 AS n", "--summary");
        assertThat(outcome.out()).isEqualTo("n\n1\n");
        assertThat(outcome.err()).contains("Done in", "Cost");
    }

    @Test
    void wrongUsageHasItsOwnStatus() {
        assertThat(tarn("sql", "SELECT 1", "--format", "xml").status()).isEqualTo(2);
        assertThat(tarn("sql", "--formt").status()).isEqualTo(2);
        assertThat(tarn("sql", "job.sql").err()).contains("tarn run job.sql");
    }

    @Test
    void onlyARootConfinesPaths() throws IOException {
        Path outside = Files.writeString(root.resolveSibling("outside.csv"), "n\n7\n");
        assertThat(unconfined("sql", "FROM '" + outside + "'").out()).isEqualTo("n\n7\n");
        assertThat(tarn("sql", "FROM '" + outside + "'").status()).isEqualTo(Main.FAILED);
        assertThat(tarn("sql", "FROM '../outside.csv'").status()).isEqualTo(Main.FAILED);
    }

    @Test
    void theExtensionOrAnOptionChoosesTheLanguage() throws IOException {
        Path text = Files.writeString(root.resolve("job.txt"), "SELECT count(*) AS n FROM 'data/trips/*.csv.gz';");
        assertThat(tarn("check", text).err()).contains("tarn sql");
        assertThat(tarn("run", text, "--language", "sql").out()).isEqualTo("n\n1200\n");
        Path sql = Files.copy(text, root.resolve("job.sql"));
        assertThat(tarn("check", sql).err()).contains("No errors.");
        assertThat(tarn("explain", sql).out()).contains("SV1_", "aggregate");
    }

    @Test
    void explainGivesItsOwnStatementsPlanAndRunsNothing() {
        String plan = rows(
                "sql",
                "COPY (SELECT 1) TO 'one.csv'; EXPLAIN COPY (SELECT city::INTEGER FROM 'data/trips/*.csv.gz' WHERE trip > 2) TO 'two.csv'",
                "--format",
                "table");
        assertThat(plan)
                .startsWith("SV1_")
                .contains("  filter    trip > 2", "two.csv")
                .doesNotContain("one.csv");
        assertThat(root.resolve("one.csv")).exists();
        assertThat(root.resolve("two.csv")).doesNotExist();
        assertThat(tarn("sql", "EXPLAIN CREATE TABLE t AS SELECT 1 AS n").out()).contains("SV1_");
        assertThat(tarn("sql", "FROM t").status()).isEqualTo(Main.FAILED);
    }

    @Test
    void explainAnalyzeGivesEachOperatorsRowsAndTime() {
        List<String> lines = rows(
                        "sql",
                        "SELECT 1 AS first; EXPLAIN ANALYZE SELECT payment, count(*) FROM 'data/trips/*.csv.gz' WHERE trip <= 700 GROUP BY ALL")
                .lines()
                .toList();
        assertThat(lines).startsWith("first", "1", "stage,operator,rows,seconds");
        assertThat(lines)
                .anyMatch(line -> line.matches("SV\\d.*,Extract,1200,[0-9.]+"))
                .anyMatch(line -> line.contains(",Filter,700,"))
                .noneMatch(line -> line.contains("Values"));
        assertThat(lines).last().asString().contains(",Output,3,");
    }

    @Test
    void aScriptIsReadFromAPipeAndAClosedPipeEndsItQuietly() throws IOException, InterruptedException {
        Process process = ServiceProcess.tarn("sql", "--spill", root.toString())
                .redirectErrorStream(false)
                .redirectError(root.resolve("errors").toFile())
                .start();
        try (OutputStream in = process.getOutputStream()) {
            in.write("FROM range(1000000); SELECT 2;".getBytes(UTF_8));
        }
        try (var out = process.inputReader(UTF_8)) {
            assertThat(out.readLine()).isEqualTo("range");
        }
        assertThat(process.waitFor()).isZero();
        assertThat(root.resolve("errors")).isEmptyFile();
    }
}
