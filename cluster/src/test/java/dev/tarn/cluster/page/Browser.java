package dev.tarn.cluster.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cluster.TestService;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from the PATH. Whatever is asked of an element waits for that to be there. */
final class Browser implements AutoCloseable {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 900;
    private static final int PHONE_WIDTH = 390;
    private static final Path SCREENSHOTS = Path.of("target/screenshots");

    final ChromeDriver driver;
    private Path downloads;

    Browser() {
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
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        // That of the tests' proxy signs itself.
        options.setAcceptInsecureCerts(true);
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

    void downloadTo(Path folder) {
        downloads = folder;
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
    }

    Path downloaded(String name) {
        await(name, () -> downloads.resolve(name).toFile().length() > 0);
        return downloads.resolve(name);
    }

    /** Leaves the page, and forgets its complaints. */
    void reset() {
        driver.executeScript("if (location.protocol.startsWith('http')) localStorage.clear()");
        driver.get("about:blank");
        complaints();
    }

    private void await(String what, BooleanSupplier condition) {
        try {
            TestService.await(condition);
        } catch (AssertionError late) {
            throw new AssertionError(what + " never came. The page says: " + text("body") + complaints(), late);
        }
    }

    /** A view may give way to another between finding an element and using it. */
    private void retry(String selector, Predicate<WebElement> action) {
        await(selector, () -> {
            try {
                return driver.findElements(By.cssSelector(selector)).stream().anyMatch(action);
            } catch (StaleElementReferenceException | ElementNotInteractableException notYet) {
                return false;
            }
        });
    }

    void awaitText(String selector, String text) {
        await(selector + " with " + text, () -> texts(selector).stream().anyMatch(found -> found.contains(text)));
    }

    void awaitTexts(String selector, List<String> texts) {
        await(selector + " with " + texts, () -> texts(selector).equals(texts));
    }

    void click(String selector, String text) {
        click(selector, text::equals);
    }

    /** On the first that holds the text. */
    void clickWithin(String selector, String text) {
        click(selector, found -> found.contains(text));
    }

    private void click(String selector, Predicate<String> isWanted) {
        await("A click on " + selector, () -> texts(selector).stream().anyMatch(isWanted));
        retry(selector, element -> {
            boolean matches = isWanted.test(element.getDomProperty("textContent")) && element.isEnabled();
            if (matches) {
                element.click();
            }
            return matches;
        });
    }

    /** Clicks on an editor, and types at the cursor. */
    void press(String selector, String keys) {
        clickWithin(selector, "");
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Replaces the script as pasting would, since the editor closes the brackets that are typed. */
    void write(String script) {
        awaitText("#script", "");
        driver.executeScript("ace.edit('script').setValue(arguments[0], -1)", script);
    }

    String script() {
        return (String)
                driver.executeScript("return document.getElementById('script') ? ace.edit('script').getValue() : ''");
    }

    void awaitScript(String text) {
        await("A script with " + text, () -> script().contains(text));
    }

    /** All that the page has put into the browser's storage. */
    String stored() {
        return (String) driver.executeScript("return JSON.stringify([{...localStorage}, {...sessionStorage}])");
    }

    String text(String selector) {
        return String.join("", texts(selector));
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

    /** Of the whole page on a laptop and on a phone, for people to look at. Neither may have to scroll sideways. */
    void screenshot(String name) throws IOException {
        for (int width : List.of(WIDTH, PHONE_WIDTH)) {
            resize(width, HEIGHT);
            resize(width, driver.executeScript("return document.body.scrollHeight"));
            Files.write(
                    Files.createDirectories(SCREENSHOTS).resolve(name + "-" + width + ".png"),
                    driver.getScreenshotAs(OutputType.BYTES));
            assertThat(driver.executeScript("return document.documentElement.scrollWidth"))
                    .as(name)
                    .isEqualTo((long) width);
        }
        driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    private void resize(int width, Object height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    @Override
    public void close() {
        driver.quit();
    }
}
