package dev.tarn.cluster.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in a real browser. It leaves screenshots in {@code target/screenshots}. */
@Tag("browser")
class PageTest {
    private static final String MARKUP = "</script><img src=x onerror=alert(1)><b>bold</b>";
    private static final String SCRIPT = """
            DECLARE EXTERNAL @least int = 0; // %s
            @sales = EXTRACT shop int, amount int FROM "sales.csv" USING Extractors.Csv(rejects:"bad.csv");
            @shops = EXTRACT shop int, name string FROM "shops.csv" USING Extractors.Csv();
            @totals = SELECT name, SUM(amonut) AS total
                FROM @sales AS a JOIN @shops AS b ON a.shop == b.shop WHERE amount >= @least GROUP BY name;
            OUTPUT @totals TO "totals.csv" ORDER BY total USING Outputters.Csv(outputHeader:true);""".formatted(MARKUP);

    private final Path downloads;
    private final TestService service;
    private final Browser browser;

    PageTest(@TempDir Path folder) throws IOException {
        downloads = Files.createDirectory(folder.resolve("downloads"));
        service = new TestService(folder, 2, "");
        browser = new Browser(downloads);
    }

    @AfterEach
    void stop() {
        browser.close();
        service.close();
    }

    @Test
    void aScriptIsMendedRunAndSavedAndAllThatUsersWroteStaysText() throws IOException {
        service.write("sales.csv", "1,5\n1,20\n2,30\n2,<i>many</i>\n");
        service.write("shops.csv", "1," + MARKUP + "\n2,Kendal\n");
        browser.driver.get(service.server.url() + "/#token=" + TestService.TOKEN);
        browser.click("nav a", "New job");
        assertThat(browser.driver.getCurrentUrl()).doesNotContain(TestService.TOKEN);
        browser.type("#name", MARKUP);
        browser.click("#language option", "U-SQL");
        browser.type("#au", "2");
        browser.type("#priority", "7");
        browser.type("#script", SCRIPT);
        browser.type("input[name=least]", "10");
        browser.click("button", "Submit");
        browser.awaitText("#findings", "Line 4: ");
        assertThat(browser.texts(".mark.error[data-line='4']")).hasSize(1);
        assertThat(service.get("/Jobs").json().path("value")).isEmpty();
        browser.screenshot("editor");

        browser.type("#script", SCRIPT.replace("amonut", "amount"));
        browser.click("button", "Submit");
        JsonNode job = assertShowsTheJob();
        assertThat(job.path("priority").asInt()).isEqualTo(7);
        browser.screenshot("job");

        browser.click("#outputs button", "Download");
        assertThat(downloaded("totals.csv")).hasSameBinaryContentAs(service.root.resolve("totals.csv"));
        browser.click("button", "Save as a file");
        Path profile = downloaded(job.path("jobId").asText() + ".html");
        browser.click("button", "Edit a copy");
        browser.awaitText("#script", "SUM(amount)");
        browser.click("nav a", "Jobs");
        browser.awaitText("#jobs td", MARKUP);
        assertThat(browser.texts("img, b")).isEmpty();

        browser.driver.get(profile.toUri().toString());
        assertShowsTheJob();
    }

    @Test
    void aQueryOfSqlShowsItsRows() throws IOException {
        browser.driver.get(service.server.url() + "/#token=" + TestService.TOKEN);
        browser.click("nav a", "New job");
        browser.type("#script", "SELECT $who AS who, '$not' AS other -- $nor");
        browser.type("input[name=who]", MARKUP);
        assertThat(browser.texts("label")).contains("$who").doesNotContain("$not", "$nor");
        browser.click("button", "Submit");
        browser.awaitText("#results td", MARKUP);
        browser.screenshot("sql");
        browser.click("#results button", "Download");
        assertThat(downloaded("query-1.csv")).hasContent("who,other\n" + MARKUP + ",$not");
        assertThat(browser.texts("img, b")).isEmpty();
        assertThat(browser.complaints()).isEmpty();
    }

    private JsonNode assertShowsTheJob() {
        browser.awaitText("#outputs", "Kendal");
        browser.awaitText("#rejects", "<i>many</i>");
        browser.awaitText(".badge", "Succeeded");
        JsonNode job = service.get("/Jobs").json().at("/value/0");
        JsonNode report =
                service.get("/Jobs/" + job.path("jobId").asText() + "/Report").json();
        assertThat(browser.texts("h1")).containsExactly(MARKUP);
        assertThat(browser.texts("#outputs td")).containsExactly(MARKUP, "20", "Kendal", "30");
        assertThat(browser.texts(".sheet pre").get(0)).contains(MARKUP);
        assertThat(browser.texts("#graph .stage title"))
                .isEqualTo(report.path("stages")
                        .valueStream()
                        .map(stage -> stage.path("name").asText())
                        .toList());
        assertThat(browser.texts("#graph .edge"))
                .hasSize(report.findValues("inputs").stream()
                        .mapToInt(JsonNode::size)
                        .sum());
        assertThat(browser.texts("#timeline .used")).hasSameSizeAs(report.path("stages"));
        assertThat(browser.texts("#curve circle.cost")).hasSameSizeAs(report.at("/advice/curve"));
        assertThat(browser.texts("#totals").get(0)).contains("on 2 AUs", "¥2.6");
        assertThat(browser.texts("img, b, i")).isEmpty();
        assertThat(browser.complaints()).isEmpty();
        return job;
    }

    private Path downloaded(String name) {
        TestService.await(() -> downloads.resolve(name).toFile().length() > 0);
        return downloads.resolve(name);
    }

    @Test
    void aJobIsFollowedFromTheQueueUntilItIsCancelled() throws IOException {
        service.run("name=earlier", TestService.writing("a.csv"));
        service.resize(0);
        service.submit("name=runaway&au=2", TestService.RUNAWAY);
        browser.driver.get(service.server.url().toString());
        browser.type("#token", TestService.TOKEN + "\n");
        browser.awaitText("#jobs", "earlier");
        browser.screenshot("list");
        browser.type("input[type=search]", "runa");
        TestService.await(() -> browser.texts("#jobs .name").equals(List.of("runaway")));
        browser.click("#jobs a", "runaway");
        browser.awaitText("#waiting", "no AUs");

        service.resize(2);
        browser.awaitText(".stage.running", "0 of 1");
        List<String> earlier = browser.texts(".stage.running");
        TestService.await(() -> !browser.texts(".stage.running").equals(earlier));
        browser.awaitText("#pool", "2 of 2 AUs in use");
        browser.screenshot("running");
        browser.click("button", "Cancel");
        browser.awaitText(".badge", "Cancelled");
        assertThat(browser.texts(".stage.stopped")).hasSize(1);
        assertThat(browser.complaints()).allMatch(complaint -> complaint.contains("401"));
    }
}
