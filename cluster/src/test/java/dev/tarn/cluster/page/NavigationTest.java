package dev.tarn.cluster.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cluster.TestService;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NavigationTest extends InBrowser {
    @Test
    void theListKeepsItsFilterAndItsPage() throws IOException {
        service.run("name=" + TestService.encode(MARKUP), TestService.writing("a.csv"));
        service.resize(0);
        List<String> queued = IntStream.rangeClosed(0, 50)
                .mapToObj(
                        number -> service.submit("name=" + TestService.encode("Été's nightly roll-up " + number), "x"))
                .toList();
        open("#/");
        browser.click("button", "Older");
        browser.awaitTexts("td.name", List.of("Été's nightly roll-up 0", MARKUP));
        browser.screenshot("list");
        assertThat(browser.texts("img, b")).isEmpty();

        browser.type("input[type=search]", "éTÉ'S");
        browser.click("option", "Queued");
        browser.awaitText(".pager", "1 to 50 of 51");
        browser.click("button", "Older");
        browser.click("#jobs a", "Été's nightly roll-up 0");
        browser.awaitText("#notices", "no AUs");
        browser.driver.navigate().back();
        browser.awaitText(".pager", "51 to 51 of 51");
        browser.driver.navigate().refresh();
        browser.awaitText(".pager", "51 to 51 of 51");

        service.call("POST", queued.get(0) + "/CancelJob", "");
        browser.awaitText("main", "This page has no jobs any more.");
        browser.click("button", "Newer");
        browser.awaitText("#jobs", "roll-up 50");
    }

    @Test
    void aWrongTokenIsToldAndLeavesTheRightOneInPlace() {
        browser.driver.get(service.server.url().toString());
        browser.type("#token", "wrong\n");
        browser.awaitText("main", "That token is wrong.");
        browser.type("#token", TestService.TOKEN + "\n");
        browser.awaitText("main", "There are no such jobs.");

        browser.driver.get(service.server.url() + "/#token=old");
        browser.awaitText("#trouble", "The link's token was not taken.");
        assertThat(browser.driver.getCurrentUrl()).doesNotContain("old");
        browser.driver.navigate().refresh();
        browser.awaitText("main", "There are no such jobs.");

        browser.driver.executeScript("localStorage.setItem('token', 'old')");
        browser.awaitText("main", "The service no longer takes the token");
    }
}
