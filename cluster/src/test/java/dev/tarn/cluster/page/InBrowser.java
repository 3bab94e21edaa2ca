package dev.tarn.cluster.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tests of the page in a real browser, which leave screenshots in {@code target/screenshots}. Each has a service on a new
 * port, and so finds nothing in the browser's storage.
 */
@Tag("browser")
abstract class InBrowser {
    static final String MARKUP = "</script><img src=x onerror=alert(1)><b>bold</b>";

    static Browser browser;

    @TempDir
    Path folder;

    TestService service;

    @BeforeAll
    static void startBrowser() {
        browser = new Browser();
    }

    @AfterAll
    static void stopBrowser() {
        browser.close();
    }

    @BeforeEach
    void startService() throws IOException {
        service = new TestService(folder, 2, "");
        browser.downloadTo(Files.createDirectory(folder.resolve("downloads")));
    }

    @AfterEach
    void stopService() {
        browser.reset();
        service.close();
    }

    void signIn(Object url) {
        browser.driver.get(url + "/#token=" + TestService.TOKEN);
        browser.awaitText("#pool", "in use");
    }

    /** Such as {@code #/new}. */
    void open(String address) {
        signIn(service.server.url());
        goTo(address);
    }

    void goTo(String address) {
        browser.driver.executeScript("location.hash = arguments[0]", address);
    }

    /** Takes the path that the service gives it. */
    void openJob(String job) {
        open(job.replace("/Jobs", "#/jobs"));
    }

    JsonNode jobs() {
        return service.get("/Jobs").json().path("value");
    }

    JsonNode newestJob() {
        return service.get("/Jobs/" + jobs().at("/0/jobId").asText()).json();
    }
}
