package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cluster.service.ServiceSettings;
import dev.tarn.engine.JobOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Follows the manual. The engine's tests run the examples of the language and of embedding. */
class ManualTest {
    private static final String PAGES = "dev.tarn.cli.ManualPage#all";

    private final Path folder;

    ManualTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private static Stream<CommandLine> commandsUnder(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(ManualTest::commandsUnder));
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void linksLeadToFilesAndHeadings(ManualPage page) throws IOException {
        for (String link : page.links()) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length > 1) {
                assertThat(ManualPage.at(target).anchors()).as(link).contains(parts[1]);
            }
        }
    }

    @Test
    void theReadmeLinksToEveryPage() throws IOException {
        assertThat(ManualPage.named("../README.md").links().stream()
                        .map(link -> Path.of(link).getFileName().toString()))
                .containsAll(ManualPage.all().stream()
                        .skip(1)
                        .map(ManualPage::toString)
                        .toList());
    }

    @Test
    void theReferenceHasEveryCommandAndOption() throws IOException {
        String reference = ManualPage.named("command-line.md").text();
        commandsUnder(Main.withCommands(Main.COMMANDS))
                .map(CommandLine::getCommandSpec)
                .forEach(command -> {
                    assertThat(reference).contains("`" + command.qualifiedName());
                    command.options()
                            .forEach(option -> assertThat(reference).containsPattern(option.longestName() + "[ `]"));
                });
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void everyTarnCommandExistsAndTakesItsOptions(ManualPage page) {
        Stream<String> lines = Stream.concat(
                page.inlineCode().stream(), page.blocks("sh").stream().flatMap(String::lines));
        for (String line : lines.filter(code -> code.matches("(\\./)?tarn .*")).toList()) {
            CommandLine command = Main.withCommands(Main.COMMANDS);
            for (String word :
                    line.replaceFirst(" +#.*", "").replaceFirst(".*?tarn ", "").split(" +", -1)) {
                if (word.startsWith("--")) {
                    assertThat(command.getCommandSpec().optionsMap()).as(line).containsKey(word);
                } else if (!command.getSubcommands().isEmpty()) {
                    assertThat(command.getSubcommands()).as(line).containsKey(word);
                    command = command.getSubcommands().get(word);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void settingsAreAccepted(ManualPage page) throws IOException {
        for (String settings : page.blocks("toml")) {
            Files.writeString(folder.resolve("tarn.toml"), settings);
            assertThat(ServiceSettings.of(JobOptions.under(folder)).mostQueued())
                    .isPositive();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"architecture.md", "design.md", "contributing.md"})
    void theClassesThatAPageNamesExist(String name) throws IOException {
        Set<String> classes = new HashSet<>(Set.of("ServiceLoader", "Fuzzer"));
        for (String module : ManualPage.found("<module>(.*)</module>", Files.readString(Path.of("../pom.xml")))) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src"))) {
                files.forEach(file -> classes.add(file.getFileName().toString().replace(".java", "")));
            }
        }
        assertThat(ManualPage.named(name).inlineCode())
                .filteredOn(code -> code.matches("([A-Z][a-z0-9]+)+"))
                .isNotEmpty()
                .allMatch(classes::contains);
    }

    @Test
    void gettingStartedGoesAsItSays() throws Exception {
        Samples.copyTo(folder.resolve("samples"));
        follow("getting-started.md", UnaryOperator.identity());
    }

    @Test
    void theFirstScriptOfUsqlIsTheSampleAndRuns() throws Exception {
        Samples.copyTo(folder.resolve("samples"));
        follow("language.md", UnaryOperator.identity());
    }

    @Test
    void theServiceAnswersAsItsPageSays() throws Exception {
        try (var service = new ServiceProcess(Samples.copyTo(folder.resolve("samples")), "0", 2)) {
            follow(
                    "service.md",
                    text -> text.replace("http://127.0.0.1:8276", service.url)
                            .replace("job list", "job list --on " + service.url)
                            .replace("~/.local/state/tarn", "\"$TARN_HOME\""));
        }
    }

    @Test
    @Tag("slow")
    void theRecipesGoAsTheySay() throws Exception {
        writeScriptsOfRecipes("sql");
        follow("recipes.md", text -> text.replaceFirst("(?s)\\$ [^\n]*python3.*", ""));
    }

    @Test
    @Tag("python")
    void pythonReadsAResult() throws Exception {
        writeScriptsOfRecipes("python");
        Path python = Path.of("../target/python/bin/python3").toAbsolutePath();
        follow(
                "recipes.md",
                text -> text.replaceFirst("(?s).*(\\$ [^\n]*python3)", "$1").replace("python3", python.toString()));
    }

    /** Those that start with their name, in a comment. */
    private void writeScriptsOfRecipes(String language) throws IOException {
        for (String script : ManualPage.named("recipes.md").blocks(language)) {
            for (String name : ManualPage.found("\\A(?:--|#) (\\S+)\n", script)) {
                Files.writeString(folder.resolve(name), script);
            }
        }
    }

    /** Each command's output must start with the lines that the page shows. */
    private void follow(String page, UnaryOperator<String> adapting) throws Exception {
        String session = adapting.apply(String.join("", ManualPage.named(page).blocks("console")));
        List<String> steps = ManualPage.found("(?ms)^\\$ (.*?)(?=^\\$ |\\z)", session);
        assertThat(steps).isNotEmpty();
        for (String step : steps) {
            // A command goes on after a backslash, and inside quotes.
            String command = ManualPage.found("(?s)\\A((?:\"[^\"]*\"|'[^']*'|\\\\.|[^\n])*)", step)
                    .get(0);
            String shown = Stream.of(step.substring(command.length()).strip().split("…", -1))
                    .map(Pattern::quote)
                    .collect(Collectors.joining(".*", "\\A", ""));
            assertThat(inShell(command).replace("\r", "")).as(command).containsPattern(shown);
        }
    }

    private String inShell(String command) throws IOException {
        String tarn = ServiceProcess.tarn().command().stream().collect(Collectors.joining("' '", "'", "'"));
        Path script = Files.writeString(folder.resolve("step.sh"), "tarn() { " + tarn + " \"$@\"; }\n" + command);
        var shell = new ProcessBuilder("sh", script.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().put("XDG_CACHE_HOME", folder.toString());
        return new String(shell.start().getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void theFileSetOfTheFilesPageIsReadAndWritten() throws IOException {
        writeGzip("logs/2019/06/30/web-1.csv.gz", "7\n");
        assertThat(runScriptsOf("files.md")).contains("Wrote   1 row");
        assertThat(folder.resolve("out/date=20190630/part0000000.csv.gz")).exists();
    }

    @Test
    void theStoragePagesScriptRunsWithFoldersForItsStores() throws Exception {
        writeGzip("clicks/views/2019-06-30/a.csv.gz", "u1,1\nu2,1\nu2,2\nu3,9\n");
        Files.writeString(folder.resolve("tarn.toml"), """
                mounts = {"s3://clicks" = "clicks", "abfss://reports@acme" = "reports"}
                sources.shop.url = "jdbc:sqlite:shop.db"
                """);
        try (var shop = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
                var statement = shop.createStatement()) {
            statement.execute("CREATE TABLE documents AS SELECT 1 AS id, 'one' AS title UNION SELECT 2, 'two'");
        }
        assertThat(runScriptsOf("storage.md")).contains("Wrote   2 rows");
        assertThat(folder.resolve("reports/seen.parquet")).exists();
    }

    private void writeGzip(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            out.write(content.getBytes(UTF_8));
        }
    }

    private String runScriptsOf(String page) throws IOException {
        Path script =
                Files.write(folder.resolve("page.usql"), ManualPage.named(page).blocks("usql"));
        var said = new StringWriter();
        var out = new PrintWriter(said);
        Main.execute(out, out, "run", script.toString(), "--root", folder.toString(), "--spill", folder.toString());
        return said.toString();
    }
}
