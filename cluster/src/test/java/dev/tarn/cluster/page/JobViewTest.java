package dev.tarn.cluster.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class JobViewTest extends InBrowser {
    private static final String SCRIPT = """
            DECLARE EXTERNAL @least int = 0; // %s
            @sales = EXTRACT shop int, amount int FROM "sales.csv" USING Extractors.Csv(rejects:"bad.csv");
            @shops = EXTRACT shop int, name string FROM "shops.csv" USING Extractors.Csv();
            @totals = SELECT name, SUM(amount) AS total
                FROM @sales AS a JOIN @shops AS b ON a.shop == b.shop WHERE amount >= @least GROUP BY name;
            OUTPUT @totals TO "totals.csv" ORDER BY total USING Outputters.Csv(outputHeader:true);""".formatted(MARKUP);

    private static String writing(String values, String file, String outputter) {
        return "OUTPUT (SELECT * FROM (VALUES " + values + ") AS t(a, b)) TO \"" + file + "\" USING Outputters."
                + outputter + ";\n";
    }

    @Test
    void aJobIsShownAndSavedAndAllThatUsersWroteStaysText() throws IOException {
        service.write("sales.csv", "1,5\n1,20\n2,30\n2,<i>many</i>\n");
        service.write("shops.csv", "1," + MARKUP + "\n2,Kendal\n");
        String job = service.run("au=2&param.least=10&name=" + TestService.encode(MARKUP), SCRIPT);
        openJob(job);
        assertShows(job);
        browser.screenshot("job");

        browser.click("#outputs button", "Download");
        assertThat(browser.downloaded("totals.csv")).hasSameBinaryContentAs(service.root.resolve("totals.csv"));
        browser.driver.get(saved(job).toUri().toString());
        assertShows(job);
    }

    private Path saved(String job) {
        browser.click("button", "Save as a file");
        return browser.downloaded(job.replace("/Jobs/", "") + ".html");
    }

    private void assertShows(String job) {
        browser.awaitText("#outputs", "Kendal");
        browser.awaitText("#rejects", "<i>many</i>");
        browser.awaitText(".badge", "Succeeded");
        JsonNode report = service.get(job + "/Report").json();
        assertThat(browser.texts("h1")).containsExactly(MARKUP);
        assertThat(browser.text("#about")).contains(job.replace("/Jobs/", ""), "Submitted 20", "@least = \"10\"");
        assertThat(browser.texts("#outputs td")).containsExactly(MARKUP, "20", "Kendal", "30");
        assertThat(browser.text(".listing")).contains(MARKUP);
        assertThat(browser.texts("#graph .stage title"))
                .containsExactlyInAnyOrderElementsOf(report.path("stages")
                        .valueStream()
                        .map(stage -> stage.path("name").asText())
                        .toList());
        assertThat(browser.texts("#graph .edge"))
                .hasSize(report.findValues("inputs").stream()
                        .mapToInt(JsonNode::size)
                        .sum());
        assertThat(browser.texts("#timeline .used")).hasSameSizeAs(report.path("stages"));
        assertThat(browser.texts("#curve circle.cost")).hasSameSizeAs(report.at("/advice/curve"));
        assertThat(browser.text("#totals")).contains("on 2 AUs", "¥2.6");
        assertStagesLeadToTheScript(report);
        assertThat(browser.texts("img, b, i")).isEmpty();
        assertThat(browser.complaints()).isEmpty();
    }

    private static void assertStagesLeadToTheScript(JsonNode report) {
        JsonNode slowest = report.path("stages")
                .valueStream()
                .max(Comparator.comparingDouble(stage -> stage.path("seconds").asDouble()))
                .orElseThrow();
        assertThat(browser.texts(".stage.slowest title"))
                .containsExactly(slowest.path("name").asText());
        assertThat(browser.texts("#operators tbody tr")).hasSameSizeAs(slowest.path("operators"));
        browser.clickWithin(".stage", "shops.csv");
        browser.awaitText("#stage", "Reads shops.csv");
        assertThat(browser.texts(".listing .chosen"))
                .anyMatch(line -> line.startsWith("@shops"))
                .noneMatch(line -> line.startsWith("OUTPUT"));
    }

    @Test
    void aJobKeepsTheRowsThatItWroteWhenItsFilesAreReplaced() {
        String first = service.run(
                "",
                writing("(\"name\", \"city\"), (\"Ada\", \"Oslo\")", "a.csv", "Csv()")
                        + writing("(\"a,b\", \"c,d\"), (\"e,f\", \"\")", "b.tsv", "Tsv(quoting:false)")
                        + writing("(\"表\", \"東京\")", "c.csv", "Csv(encoding:Encoding.GetEncoding(\"shift_jis\"))"));
        service.run("", writing("(\"nome\", \"citt\"), (\"Bob\", \"Lima\")", "a.csv", "Csv()"));
        List<String> written = List.of("name", "city", "Ada", "Oslo", "a,b", "c,d", "e,f", "", "表", "東京");
        openJob(first);
        browser.awaitTexts("#outputs td", written);
        assertThat(browser.texts("#outputs th span")).containsExactly("a", "b", "a", "b", "a", "b");
        browser.click("#outputs button", "Download");
        browser.awaitText("#outputs .action", "a.csv has been replaced since this job wrote it.");
        browser.driver.get(saved(first).toUri().toString());
        browser.awaitTexts("#outputs td", written);
    }

    @Test
    void manyPartitionsComeAsOneZipAndTheTimelineAgreesWithItsFigures() throws IOException {
        String job = service.run(
                "language=sql&au=2",
                "COPY (SELECT range AS k, range * 2 AS n FROM range(1200)) TO 'parts' (FORMAT parquet, PARTITION_BY (k))");
        JsonNode report = service.get(job + "/Report").json();
        openJob(job);
        browser.awaitTexts("#outputs td", List.of("0"));
        var drawn = (Number) browser.driver.executeScript("""
                const columns = [...document.querySelectorAll('#timeline .used')].flatMap(path => path.getAttribute('d').split('z'));
                const areas = columns.filter(Boolean).map(column => column.split(/[MVH, ]+/).map(Number))
                  .map(([, left, bottom, top, right]) => (right - left) * (bottom - top));
                const {width, height} = document.querySelector('#timeline .paid').getBBox();
                return areas.reduce((sum, area) => sum + area) / width / height;""");
        assertThat(drawn.doubleValue())
                .isCloseTo(
                        report.path("auSecondsUsed").asDouble()
                                / report.path("auSecondsBilled").asDouble(),
                        within(0.01));
        assertThat(browser.text("#cores")).endsWith("This run had " + report.path("cores") + ".");
        browser.screenshot("partitions");

        browser.click("button", "Download all as zip");
        try (var zip = new ZipFile(browser.downloaded("parts.zip").toFile())) {
            List<String> names = zip.stream().map(ZipEntry::getName).toList();
            assertThat(names)
                    .hasSize(1200)
                    .allMatch(name ->
                            service.root.resolve("parts/" + name).toFile().isFile());
            String last = names.stream()
                    .filter(name -> name.startsWith("k=999/"))
                    .findFirst()
                    .orElseThrow();
            browser.type("#outputs input", "k=999/");
            browser.click("#outputs button", "Download");
            assertThat(browser.downloaded(last.replace('/', '_')))
                    .hasBinaryContent(zip.getInputStream(zip.getEntry(last)).readAllBytes());
        }
    }

    @Test
    void rejectsAreCountedByReasonAndShownWhole() throws IOException {
        String longRow = "=" + "x".repeat(900) + ",1";
        service.write(
                "in.csv",
                IntStream.range(0, 130).mapToObj(row -> row + ",2,3\n").collect(Collectors.joining()) + longRow
                        + "\n1,2\n");
        openJob(service.run("", """
                @rows = EXTRACT a int, b int FROM "in.csv" USING Extractors.Csv(rejects:"bad.csv");
                OUTPUT @rows TO "good.csv" USING Outputters.Csv();"""));
        browser.awaitTexts(".reasons td.number", List.of("130", "1"));
        browser.clickWithin(".reasons button", "the value");
        browser.awaitTexts(".whole td:last-child", List.of(longRow));
        browser.screenshot("rejects");
        browser.click("button", "Show all rows in full");
        browser.click("#rejects button", "Next");
        browser.awaitText("#rejects .pager", "101 to 131 of 131");
        browser.awaitText(".whole", "129,2,3");
    }

    @Test
    void aPageOfVeryLongRowsEndsEarlyAndTheNextGoesOnFromThere() throws IOException {
        service.write("in.csv", ("x ".repeat(130_000) + "\n").repeat(5));
        openJob(service.run("", """
                @rows = EXTRACT a int FROM "in.csv" USING Extractors.Csv(rejects:"bad.csv");
                OUTPUT @rows TO "good.csv" USING Outputters.Csv();"""));
        browser.click("button", "Show all rows in full");
        browser.awaitTexts(".whole td.number", List.of("1", "2", "3", "4"));
        browser.click("#rejects button", "Next");
        browser.awaitTexts(".whole td.number", List.of("5"));
    }

    @Test
    void aJobOfTheFirstReleaseIsShown() throws IOException {
        service.close();
        Path old = folder.resolve("old");
        Files.copy(
                Path.of("src/test/histories/format-1.db"),
                Files.createDirectories(old.resolve("root/home/service")).resolve("jobs.db"));
        service = new TestService(old, 0, "history_days = 10000000");
        openJob("/Jobs/" + new UUID(0, 1));
        browser.awaitText("#outputs", "were not kept");
        browser.awaitText(".stage.done", "SV1_");
        assertThat(browser.text("main")).doesNotContain("NaN", "undefined");
        assertThat(browser.text("#trouble")).isEmpty();
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aJobIsFollowedFromTheQueueThroughARestartUntilItIsCancelled() throws IOException {
        String job = service.submit("language=sql&au=5", """
                SELECT levenshtein(repeat('a', 600) || range, repeat('b', 600)) AS distance, count(*)
                FROM range(200000) GROUP BY ALL""");
        service.awaitVertex(job);
        service.close();
        service = new TestService(folder, 0, "");
        openJob(job);
        browser.awaitText("#notices", "no AUs");

        service.resize(1);
        browser.awaitText("#notices", "It ran again");
        browser.awaitText("#notices", "It asked for 5 AUs and got 1");
        browser.awaitText(".stage.planned", "Not started");
        browser.awaitText("#pool", "1 of 1 AU in use");
        browser.driver.executeScript("""
                document.querySelector('.stage.running').focus();
                getSelection().selectAllChildren(document.querySelector('#totals dt'));""");
        String before = browser.text("#totals");
        TestService.await(() -> !browser.text("#totals").equals(before)
                && browser.text(".stage.running").matches(".*Time[1-9]\\d?% in .*Vertices0 of 1In.*"));
        assertThat(browser.driver.executeScript(
                        "return [document.activeElement.matches('.stage'), String(getSelection())]"))
                .isEqualTo(List.of(true, "Time"));
        browser.screenshot("running");

        browser.click("button", "Cancel");
        browser.awaitText(".badge", "Cancelled");
        browser.awaitText("#notices", "Nothing was published.");
        assertThat(browser.texts(".stage.stopped")).hasSize(1);
        assertThat(browser.complaints()).isEmpty();
    }
}
