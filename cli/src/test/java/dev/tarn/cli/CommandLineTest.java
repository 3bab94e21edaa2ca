package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.engine.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands, on a copy of the samples. */
class CommandLineTest {
    private final Path root;

    private record Outcome(int status, String out, String err) {}

    CommandLineTest(@TempDir Path root) throws IOException {
        this.root = Samples.copyTo(root);
    }

    private Outcome tarn(String command, String script, String... options) {
        var out = new StringWriter();
        var err = new StringWriter();
        Stream<String> arguments = Stream.of(
                command,
                root.resolve(script).toString(),
                "--root",
                root.toString(),
                "--spill",
                root.resolve("spill").toString());
        int status = Main.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(arguments, Stream.of(options)).toArray(String[]::new));
        return new Outcome(status, out.toString(), err.toString());
    }

    private List<String[]> gzipRows(String name) throws IOException {
        try (var in =
                new GZIPInputStream(Files.newInputStream(root.resolve("data").resolve(name)))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split(",", -1))
                    .toList();
        }
    }

    private JsonNode report() throws IOException {
        return new ObjectMapper().readTree(root.resolve("report.json").toFile());
    }

    @Test
    void peekShowsRowsSafelyAndPrintsOnlyTheStatement() throws IOException {
        Path file = Files.writeString(root.resolve("in.csv"), "id,name\n1,\u001B[2Jash\n");
        var out = new StringWriter();
        var err = new StringWriter();
        assertThat(Main.execute(new PrintWriter(out), new PrintWriter(err), "peek", file.toString()))
                .isZero();
        assertThat(out.toString()).startsWith("@rows =").endsWith("Extractors.Csv(header:true);\n");
        assertThat(err.toString().lines())
                .containsExactly("id  name", "1   ·[2Jash", "", "In SQL: FROM '" + file + "'", "In U-SQL:");
    }

    @Test
    void theSummaryShowsAnOutputsPathSafely() throws IOException {
        Files.writeString(
                root.resolve("job.usql"),
                "OUTPUT (SELECT * FROM (VALUES (1)) AS t(n)) TO \"a%1B[2J.csv\" USING Outputters.Csv();");
        assertThat(tarn("run", "job.usql").err()).contains("Wrote", "a·[2J.csv");
    }

    /** Reads a sample's output with a script of its own. */
    private List<String> query(String columns, String file, String extractor, String select) throws IOException {
        Files.writeString(root.resolve("query.usql"), """
     @rows = EXTRACT %s FROM "%s" USING Extractors.%s();
     OUTPUT (%s) TO "query.csv" USING Outputters.Csv(quoting:false);""".formatted(columns, file, extractor, select));
        assertThat(tarn("run", "query.usql").status()).isZero();
        return Files.readAllLines(root.resolve("query.csv"));
    }

    @Test
    void theOrdersSampleCleansJuneIntoAvroAndSetsTwoRowsAside() throws IOException {
        assertThat(tarn("run", "clean-orders.usql").err()).contains("from 30 files");
        // Each day has orders of 1, 2 and 3 at a price of the day's number and a half. The third has no customer.
        assertThat(query(
                        "customer string, total decimal",
                        "output/orders-201906.avro",
                        "Avro",
                        "SELECT COUNT(*) AS orders, COUNT(customer) AS named, SUM(total) AS total FROM @rows"))
                .containsExactly("90,60,2880.00");
        assertThat(Files.readAllLines(root.resolve("output/orders-rejects.csv")))
                .map(line -> line.replace("\"", ""))
                .containsExactly(
                        "file,line,column,reason,text",
                        "/data/orders/orders-20190609.csv.gz,3,quantity,the value is not an int,9001,c-1,two,9.50",
                        "/data/orders/orders-20190621.csv.gz,5,,the row has 3 fields instead of 4,9002,c-2,1");
    }

    @Test
    void theVisitsSampleWritesAFolderForEachDateAndCanRunAgain() throws IOException {
        for (String date : List.of("20190630", "20190510", "20190630")) {
            assertThat(tarn("run", "roll-up-visits.usql", "--param", "date=" + date)
                            .err())
                    .contains("from 1 file");
        }
        assertThat(query(
                        "page string, visits long, date int",
                        "output/visits/date={date}/{*}.parquet",
                        "Parquet",
                        "SELECT date, page, visits FROM @rows"))
                .containsExactlyInAnyOrder(
                        "20190510,/,20", "20190510,/pricing,10", "20190630,/,60", "20190630,/pricing,30");
    }

    @Test
    void theSalesSampleJoinsWorkbooksAndShiftJisText() throws IOException {
        assertThat(tarn("run", "monthly-sales.usql").status()).isZero();
        assertThat(root.resolve("output/sales.jsonl")).content(UTF_8).isEqualTo("""
     {"year":2019,"month":10,"shop":"本店","day":"2019-10-01","yen":10000}
     {"year":2019,"month":10,"shop":"本店","day":"2019-10-15","yen":10500}
     {"year":2019,"month":11,"shop":"本店","day":"2019-11-01","yen":11000}
     {"year":2019,"month":11,"shop":"本店","day":"2019-11-15","yen":11500}
     {"year":2019,"month":12,"shop":"本店","day":"2019-12-05","yen":12000}
     {"year":2019,"month":12,"shop":"①号店","day":"2019-12-06","yen":8000}
     {"year":2019,"month":12,"shop":"表参道店","day":"2019-12-24","yen":9500}
     """);
    }

    @Test
    void theUserCodeSampleCutsAFixedWidthLogIntoVisits() throws IOException {
        assertThat(tarn("run", "user-code/sessions.usql").status()).isZero();
        assertThat(Files.readAllLines(root.resolve("output/visits.csv")))
                .map(line -> line.replaceAll("\"|2019-06-03T", ""))
                .containsExactly(
                        "user,start,end,pages",
                        "u-17,09:00:10,09:49:59,3",
                        "u-17,11:15:00,11:15:00,1",
                        "u-204,09:02:45,09:05:00,2");
    }

    @Test
    void theHeadlineSampleGivesWhatNestedLoopsGive() throws IOException {
        Map<String, TreeSet<Integer>> topics = new TreeMap<>();
        for (String part : List.of("aa", "ab")) {
            for (String[] view : gzipRows("page_views.parts." + part + ".gz")) {
                gzipRows("documents_topics.csv.gz").stream()
                        .filter(topic -> topic[0].equals(view[1]))
                        .forEach(topic -> topics.computeIfAbsent(view[0], user -> new TreeSet<>())
                                .add(Integer.valueOf(topic[1])));
            }
        }
        Outcome outcome = tarn(
                "run",
                "user-topics.usql",
                "--au",
                "3",
                "--report",
                root.resolve("report.json").toString());

        Path output = root.resolve("data/user_topics.tsv");
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("on 3 AUs", "57 rows", output.toString(), "¥2.6", "AU-seconds billed");
        assertThat(Files.readAllLines(output))
                .containsExactlyInAnyOrderElementsOf(topics.entrySet().stream()
                        .map(user -> user.getKey() + "\t"
                                + user.getValue().stream().map(String::valueOf).collect(Collectors.joining(",")))
                        .toList());
        JsonNode report = report();
        double billed = report.get("auSecondsBilled").asDouble();
        assertThat(report.get("result").asText()).isEqualTo("Succeeded");
        assertThat(billed).isEqualTo(3 * report.get("seconds").asDouble());
        assertThat(report.get("auSecondsUsed").asDouble()).isPositive().isLessThan(billed);
        assertThat(report.get("cost").asDouble()).isEqualTo(billed / 3600 * 102 + 2.6);
        assertThat(report.get("filesRead").asInt()).isEqualTo(3);
        assertThat(report.get("bytesWritten").asLong()).isEqualTo(Files.size(output));
        assertThat(report.get("stages")).hasSize(3);
    }

    @Test
    void theSearchLogSampleKeepsOneRegion() {
        assertThat(tarn("run", "search-log.usql").status()).isZero();
        assertThat(root.resolve("output/british-searches.csv"))
                .usingCharset(UTF_8)
                .hasContent("""
                "Start","Region","Query","Duration"
                2019-03-13T23:47:19.0000000,"en-gb","last train to Windermere",38
                2019-03-14T09:02:41.0000000,"en-gb","tarn or lake",112
                2019-03-14T13:21:08.0000000,"en-gb","boots, size 9",
                2019-03-15T18:10:12.0000000,"en-gb","the ""best"" fell walks",431
                """);
    }

    @Test
    void aFailureIsReportedWithoutAStackTrace() throws IOException {
        Files.writeString(root.resolve("bad.usql"), "\nOUTPUT @nothing TO \"o.csv\" USING Outputters.Csv();");
        Outcome outcome =
                tarn("run", "bad.usql", "--report", root.resolve("report.json").toString());
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("bad.usql:2:8: error:", "^^^^^^^^").doesNotContain("\tat ");
        assertThat(report().get("result").asText()).isEqualTo("Failed");
        assertThat(report().at("/errors/0/line").asInt()).isEqualTo(2);
        assertThat(tarn("check", "bad.usql").status()).isEqualTo(1);
        assertThat(tarn("check", "bad.usql", "--syntax-only").status()).isZero();
        assertThat(tarn("run", "missing.usql").err()).contains("missing.usql: no such file");
    }

    @Test
    void aLocalRunGivesAdviceAndAProfileAndKeepsToItsCostLimit() throws IOException {
        Path output = root.resolve("output/british-searches.csv");
        Outcome stopped = tarn("run", "search-log.usql", "--max-cost", "2.6");
        assertThat(stopped.status()).isEqualTo(1);
        assertThat(stopped.err()).contains("reached its limit of ¥2.6");
        assertThat(output).doesNotExist();

        Path profile = root.resolve("job.html");
        assertThat(tarn("run", "search-log.usql", "--max-cost", "50", "--profile", profile.toString())
                        .err())
                .contains("idle AUs cost ¥", "Advice  1 AU for", "cheapest, balanced, fastest");
        assertThat(profile).content(UTF_8).contains("last train to Windermere", "SV1_Extract");
    }

    @Test
    void checkAndExplainReadNoRows() throws IOException {
        Files.writeString(root.resolve("data/documents_topics.csv.gz"), "not gzip");
        assertThat(tarn("check", "user-topics.usql").status()).isZero();
        assertThat(tarn("explain", "user-topics.usql").out()).contains("SV1_Extract", "broadcast");
    }

    @Test
    void parametersAreConvertedAsData() throws IOException {
        Files.writeString(root.resolve("p.usql"), """
                DECLARE EXTERNAL @day DateTime = DateTime.MinValue;
                DECLARE EXTERNAL @text = "";
                DECLARE EXTERNAL @n int? = 1;
                OUTPUT (SELECT @text AS t, @n AS n FROM (VALUES (1)) AS v(x)) TO @day.ToString("yyyy/MM/dd") + ".csv" USING Outputters.Csv();
                """);
        assertThat(tarn("run", "p.usql", "--param", "day=20190630", "--param", "text=\";a=b", "--param", "@n=")
                        .status())
                .isZero();
        assertThat(root.resolve("2019/06/30.csv")).hasContent("\"\"\";a=b\",");
        assertThat(tarn("run", "p.usql", "--param", "n=many").err())
                .contains("p.usql:3:18", "\"many\" for @n is not an int");
        assertThat(tarn("run", "p.usql", "--param", "dya=1").err()).contains("no parameter \"dya\"");
    }

    @Test
    void aReportNeverReplacesAnOutputOrFailsAfterTheCommit() {
        Path output = root.resolve("output/british-searches.csv");
        assertThat(tarn(
                                "run",
                                "search-log.usql",
                                "--report",
                                root.resolve("tarn.toml/report.json").toString())
                        .status())
                .isEqualTo(1);
        assertThat(output).doesNotExist();
        assertThat(tarn("run", "search-log.usql", "--report", output.toString()).err())
                .contains("would replace the output");
        assertThat(output).content(UTF_8).startsWith("\"Start\"");
    }

    @Test
    void aMountOnTheCommandLineWins() {
        Outcome outcome = tarn(
                "check", "user-topics.usql", "--mount", "wasb://testdata@myblobstore=" + root.resolve("elsewhere"));
        assertThat(outcome.err()).contains("looked for " + root.resolve("elsewhere/page_views.parts.aa.gz"));
    }

    @ParameterizedTest
    @CsvSource({
        "--au, 0",
        "--au, many",
        "--memory, 256m",
        "--memory, 1000",
        "--mount, nothing",
        "--fast, yes",
        "--max-cost, 0",
        "--on, nowhere",
        "--id, 0-0-0-0-0"
    })
    void wrongUsageExitsWithTwo(String option, String value) {
        assertThat(tarn("run", "user-topics.usql", option, value).status()).isEqualTo(2);
    }

    @Test
    void theProgressLineHasStageShareThroughputAndTimeLeft() {
        var progress = new Progress("SV2_Extract", 250_000_000, 1_000_000_000, 25);
        assertThat(ProgressBar.line(progress, 80))
                .isEqualTo("SV2_Extract [#####---------------] 25%  10.0 MB/s  1 min 15 s left");
        assertThat(ProgressBar.line(progress, 20)).hasSize(19);
    }
}
