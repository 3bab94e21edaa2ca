package dev.tarn.cluster.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.TestService;
import dev.tarn.cluster.job.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WindowType;

class WorkbenchTest extends InBrowser {
    @Test
    void aFileIsFoundAndQueriedInBothLanguages() throws IOException {
        String name = "it's <b>[1]* 100%{x}\".csv";
        Files.createDirectory(service.root.resolve("data"));
        service.write("data/" + name, "shop,amount\n" + MARKUP + ",5\nKendal,\n");
        service.run("language=sql", "CREATE TABLE \"my table\" AS SELECT 7 AS n");
        open("#/new");
        browser.click("#entries button", "Root");
        browser.awaitTexts("#entries button", List.of("data"));
        browser.click("#entries button", "data");
        browser.click("#entries button", name);
        browser.awaitTexts("#file td", List.of(MARKUP, "5", "Kendal", "NULL"));
        assertThat(browser.texts("#file th small")).containsExactly("VARCHAR", "BIGINT");

        browser.click("#file button", "Query in SQL");
        browser.awaitScript("LIMIT");
        browser.click("button", "Submit");
        browser.awaitTexts("#results td", List.of(MARKUP, "5", "Kendal", "NULL"));
        assertThat(browser.texts("#results th small")).containsExactly("VARCHAR", "BIGINT");
        browser.screenshot("workbench");
        browser.click("#results button", "Download");
        assertThat(browser.downloaded("query-1.csv")).hasContent("shop,amount\n" + MARKUP + ",5\nKendal,");

        browser.click("#file button", "Query in U-SQL");
        browser.awaitScript("EXTRACT");
        browser.click("button", "Submit");
        browser.awaitTexts("#outputs td", List.of(MARKUP, "5", "Kendal", "NULL"));

        browser.click("#browser button", "↑ Up");
        browser.awaitText("#entries", "output");
        browser.click("#browser button", "↑ Up");
        browser.click("#entries button", "Catalog");
        browser.click("#entries button", "master.dbo.\"my table\"");
        browser.awaitTexts("#file td", List.of("7"));
        assertThat(browser.texts("img, b")).isEmpty();
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aCheckLeadsToItsLinesAndHoldsOnlyForItsScript() throws IOException {
        open("#/new");
        browser.write("-- note\n".repeat(60) + "SELECT $who AS who, '$not' AS other, amonut -- $nor\nFROM range(150)");
        browser.type("input[name=who]", MARKUP);
        assertThat(browser.texts("#parameters label")).containsExactly("$who");
        browser.click("button", "Submit");
        browser.click("#findings button", "Line 61");
        assertThat(browser.driver.executeScript("return ace.edit('script').getCursorPosition().row"))
                .isEqualTo(60L);
        browser.awaitText(".mark.error", "");
        assertThat(jobs()).isEmpty();
        browser.screenshot("error");

        browser.write("SELECT $who AS who, range FROM range(150) ORDER BY 2");
        browser.click("button", "Check");
        browser.awaitText("#findings", "No errors");
        browser.press("#script", " ");
        assertThat(browser.text("#findings")).isEmpty();

        browser.type("#maxCost", "1");
        browser.click("button", "Submit");
        browser.awaitText("#findings", "The cost limit must be above the fee for a job, which is ¥2.6.");
        browser.type("#maxCost", "50");
        browser.type("#priority", "7");
        browser.click("button", "Submit");
        browser.awaitText("#results td", MARKUP);
        browser.click("#results button", "Next");
        browser.awaitText("#results td", "149");
        assertThat(newestJob().path("priority").asInt()).isEqualTo(7);
        assertThat(browser.text("main")).doesNotContain("earlier version");
        browser.type("input[name=who]", "another");
        browser.awaitText("main", "The job below ran an earlier version of this draft.");
    }

    @Test
    void draftsOutlastTheirTabAndEachOther() {
        String job = service.run("name=earlier", TestService.writing("a.csv"));
        open("#/new");
        browser.press("#script", "-- unfinished");
        String closing = browser.driver.getWindowHandle();
        String next = browser.driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        browser.driver.switchTo().window(closing).close();
        browser.driver.switchTo().window(next);
        openJob(job);
        browser.click("button", "Edit a copy");
        browser.awaitScript("a.csv");
        browser.click("nav a", "New job");
        browser.awaitScript("Hello");
        assertThat(browser.script()).doesNotContain("unfinished");
        browser.clickWithin("#drafts a", "Hello");
        browser.awaitScript("-- unfinished");
        browser.click("nav a", "Jobs");
        browser.click("nav a", "Editor");
        browser.awaitScript("a.csv");
    }

    @Test
    void whatIsSubmittedIsTheTextAtTheClickAndRunsOnce() throws IOException {
        try (var proxy = new ReverseProxy(service.server.url(), Optional.empty())) {
            var typed = new CompletableFuture<Boolean>();
            proxy.loses = call -> call.startsWith("PUT") || (call.startsWith("POST /BuildJob") && !typed.join());
            signIn(proxy.url());
            goTo("#/new");
            browser.write("CREATE TABLE t AS SELECT 1 AS n");
            browser.click("button", "Submit");
            browser.press("#script", " half-typed");
            browser.awaitScript("half-typed");
            typed.complete(true);
            browser.awaitText("#findings", "HTTP 502. The job may have started.");
            assertThat(newestJob().at("/properties/script").asText()).isEqualTo("CREATE TABLE t AS SELECT 1 AS n");

            service.awaitEnd("/Jobs/" + newestJob().path("jobId").asText());
            proxy.loses = call -> false;
            browser.driver.navigate().refresh();
            browser.write("CREATE TABLE t AS SELECT 1 AS n");
            browser.click("button", "Submit");
            browser.awaitText("#run .badge", "Succeeded");
            assertThat(jobs()).hasSize(1);
        }
    }

    @Test
    void aCopyHasItsJobsParametersOrAsksForThem() throws IOException {
        openJob(service.run(
                "param.empty=&param.noted=given&param.secret=" + TestService.encode("sv=1&sig=dummy"), """
                DECLARE EXTERNAL @empty = "default";
                DECLARE /* why */ EXTERNAL // and how
                    @noted = "default";
                DECLARE EXTERNAL @secret = "default";
                DECLARE EXTERNAL @unset = "default";
                OUTPUT (SELECT * FROM (VALUES (@empty, @noted, @secret.Length, @unset)) AS t(a, b, c, d)) TO "o.csv" USING Outputters.Csv();"""));
        browser.click("button", "Edit a copy");
        browser.awaitTexts("#parameters label", List.of("@empty", "@noted", "@secret", "@unset"));
        browser.click("button", "Submit");
        browser.awaitText("#findings", "@secret was a secret");
        assertThat(jobs()).hasSize(1);
        browser.screenshot("parameters");
        browser.type("input[name=secret]", "sig=abc");
        browser.click("button", "Submit");
        browser.awaitTexts("#outputs td", List.of("", "given", "7", "default"));
    }

    @Test
    void aSecretLastsAsLongAsThePageAndIsNeverStored() throws IOException {
        try (var proxy = new ReverseProxy(service.server.url(), Optional.empty())) {
            proxy.loses = call -> call.startsWith("PUT");
            signIn(proxy.url());
            goTo("#/new");
            browser.write("SELECT right($a, 5), right($b, 5), right($c, 5), $plain");
            Runnable enterSecrets = () -> {
                browser.type("input[name=a]", "https://127.0.0.1/a.csv?key=dummy");
                browser.type("input[name=b]", "ftp://user:dummy@127.0.0.1/a.csv");
                browser.type("input[name=c]", "sv=1&sig=dummy");
            };
            enterSecrets.run();
            browser.type("input[name=plain]", "wasb://a@b/c");
            browser.click("nav a", "Jobs");
            browser.click("nav a", "Editor");
            browser.click("button", "Submit");
            browser.awaitText("#findings", "The job may have started.");
            assertThat(browser.stored()).contains("wasb://a@b/c").doesNotContain("dummy");

            proxy.loses = call -> false;
            browser.driver.navigate().refresh();
            browser.click("button", "Submit");
            browser.awaitText("#findings", "$a was a secret");
            enterSecrets.run();
            browser.click("button", "Submit");
            browser.awaitTexts("#results td", List.of("dummy", "a.csv", "dummy", "wasb://a@b/c"));
            assertThat(jobs()).hasSize(1);
            assertThat(browser.stored()).doesNotContain("dummy");
        }
    }

    @Test
    void theRowsBelowADraftAreThoseOfItsLastJobInAnyTab() {
        open("#/new");
        browser.write("SELECT 'first' AS text");
        browser.click("button", "Submit");
        browser.awaitTexts("#results td", List.of("first"));
        String address = browser.driver.getCurrentUrl();
        String first = browser.driver.getWindowHandle();
        browser.driver.switchTo().newWindow(WindowType.TAB).get(address);
        browser.write("SELECT 'second' AS text");
        browser.click("button", "Submit");
        browser.awaitTexts("#results td", List.of("second"));
        browser.driver.close();
        browser.driver.switchTo().window(first);
        browser.awaitTexts("#results td", List.of("second"));
    }

    @Test
    void aDraftOutlastsItsJob() throws IOException {
        service.close();
        service = new TestService(folder, 1, "history_jobs = 1");
        open("#/new");
        browser.click("button", "Submit");
        browser.awaitText("#results", "Grace");
        service.run("", TestService.writing("a.csv"));
        browser.driver.navigate().refresh();
        browser.awaitText("#run", "no longer in the history");
        assertThat(browser.text("#trouble")).isEmpty();
    }

    @Test
    void aChosenFileIsReadAgainWhenAJobHasReplacedIt() throws IOException {
        service.write("a.csv", "n\n1\n");
        open("#/new");
        browser.click("#entries button", "Root");
        browser.click("#entries button", "a.csv");
        browser.awaitTexts("#file td", List.of("1"));
        browser.write("COPY (SELECT 2 AS n) TO 'a.csv'");
        browser.click("button", "Submit");
        browser.awaitTexts("#file td", List.of("2"));
    }

    @Test
    void adviceNamesThePagesFieldsAndAFailedPageOfRowsCanBeTriedAgain() throws IOException {
        try (var proxy = new ReverseProxy(service.server.url(), Optional.empty())) {
            proxy.loses = call -> call.contains("Result/Preview");
            signIn(proxy.url());
            goTo("#/new");
            browser.write("SET VARIABLE n = 1");
            browser.click("button", "Check");
            browser.awaitText("#findings", "Give the value as a parameter");
            browser.write("SELECT 7 AS n");
            browser.click("button", "Submit");
            browser.awaitText("#results", "HTTP 502");
            proxy.loses = call -> false;
            browser.click("#results button", "Try again");
            browser.awaitTexts("#results td", List.of("7"));
        }
    }

    @Test
    void aCopysJavaCanBeSeenAndRemoved() {
        ObjectNode body = Json.object();
        body.putObject("properties")
                .put("script", TestService.writing("a.csv"))
                .put("codeBehind", "public class Helper {}");
        String job = service.submit("", body.toString());
        service.awaitEnd(job);
        openJob(job);
        browser.awaitText(".listing", "class Helper");
        browser.click("button", "Edit a copy");
        browser.awaitText("#java", "Helper");
        browser.click("button", "Remove Java");
        browser.click("button", "Submit");
        browser.awaitText("#run .badge", "Succeeded");
        JsonNode properties = newestJob().path("properties");
        assertThat(properties.has("codeBehind")).isFalse();
    }
}
