package dev.tarn.cluster.page;

import dev.tarn.cluster.TestService;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from the PATH. Whatever is asked of an element waits for that to be there. */
final class Browser implements AutoCloseable {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 900;
    private static final Path SCREENSHOTS = Path.of("target/screenshots");

    final ChromeDriver driver;

    Browser(Path downloads) {
        var options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--hide-scrollbars",
                        "--window-size=" + WIDTH + "," + HEIGHT,
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    private static File program(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        name + " is not on the PATH. On Debian, .ci/install-browser installs it."));
    }

    /** The page draws a part anew when its data changes, so an element may go between finding and using it. */
    private void retry(String selector, Predicate<WebElement> action) {
        TestService.await(() -> {
            try {
                return driver.findElements(By.cssSelector(selector)).stream().anyMatch(action);
            } catch (StaleElementReferenceException drawnAnew) {
                return false;
            }
        });
    }

    void awaitText(String selector, String text) {
        retry(selector, element -> element.getDomProperty("textContent").contains(text));
    }

    void click(String selector, String text) {
        retry(selector, element -> {
            boolean matches = element.getText().equals(text);
            if (matches) {
                element.click();
            }
            return matches;
        });
    }

    void type(String selector, String text) {
        retry(selector, element -> {
            element.clear();
            element.sendKeys(text);
            return true;
        });
    }

    /** Of each element that is there now. */
    List<String> texts(String selector) {
        var texts = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)", selector);
        return texts.stream().map(String::valueOf).toList();
    }

    /** Script errors, and what the page's policy blocked, since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Of the whole page, for people to look at. */
    void screenshot(String name) throws IOException {
        var height = (Number) driver.executeScript("return document.body.scrollHeight + outerHeight - innerHeight");
        driver.manage().window().setSize(new Dimension(WIDTH, height.intValue()));
        Files.write(
                Files.createDirectories(SCREENSHOTS).resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        driver.manage().window().setSize(new Dimension(WIDTH, HEIGHT));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
