package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.connectors.output.RowSampler;
import dev.tarn.engine.report.ReportJson;
import dev.tarn.engine.sql.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Replays every case under {@code src/test/scripts} in every {@link RunMode}. */
public class ScriptFilesTest {
    private static final Path CSHARP = Path.of("../engine/src/test/csharp");
    private static final Set<String> GIVEN = Set.of("file", "before", "script", "sql", "param");
    private static final Set<String> EXPECTED = Set.of(
            "rows", "ordered", "bytes", "result", "columns", "files", "error", "warning", "plan", "stages", "report");

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> scripts() throws IOException {
        return each(Path.of("src/test/scripts"), (name, script) -> replay(name, script, folder));
    }

    @TestFactory
    @EnabledIfSystemProperty(named = "tarn.mono", matches = "true")
    List<DynamicTest> scriptsWithCSharp() throws IOException {
        return each(
                CSHARP,
                (name, script) ->
                        replay(name, script, () -> Sandbox.withMono(Files.createTempDirectory(folder, "case"))));
    }

    /** For another module's host, on a machine with Mono. */
    public static List<DynamicTest> csharpReplayedOn(Supplier<Engine> engines, int au, Path folder) throws IOException {
        return each(
                CSHARP,
                (name, script) -> check(
                        name, script, engines, au, false, Sandbox.withMono(Files.createTempDirectory(folder, "case"))));
    }

    /** For another module's host. */
    public static List<DynamicTest> replayedOn(Supplier<Engine> engines, int au, Path folder) throws IOException {
        return each(
                Path.of("../engine/src/test/scripts"),
                (name, script) -> check(
                        name, script, engines, au, false, new Sandbox(Files.createTempDirectory(folder, "case"))));
    }

    private static List<DynamicTest> each(Path scripts, IOBiConsumer<String, ScriptCase> test) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String file : Sandbox.filesUnder(scripts)) {
            for (ScriptCase script : ScriptCase.parse(Files.readString(scripts.resolve(file)))) {
                String name = file + ": " + script.name();
                tests.add(DynamicTest.dynamicTest(name, () -> test.accept(name, script)));
            }
        }
        return tests;
    }

    static void replay(String name, ScriptCase script, Path folder) throws IOException {
        replay(name, script, () -> new Sandbox(Files.createTempDirectory(folder, "case")));
    }

    static void replay(String name, ScriptCase script, IOSupplier<Sandbox> sandboxes) throws IOException {
        assertThat(script.sections())
                .as(name)
                .allMatch(section -> GIVEN.contains(section.kind()) || EXPECTED.contains(section.kind()));
        assertThat(script.sections())
                .as("%s expects something", name)
                .anyMatch(section -> EXPECTED.contains(section.kind()));
        for (RunMode mode : RunMode.values()) {
            check(
                    name + " in " + mode,
                    script,
                    mode::newEngine,
                    mode.au(),
                    mode == RunMode.OVER_THE_WIRE,
                    sandboxes.get());
        }
    }

    /** A job that keeps its details, as the service's do, must give the same. */
    static void check(
            String name, ScriptCase script, Supplier<Engine> engines, int au, boolean keepsDetails, Sandbox sandbox)
            throws IOException {
        for (ScriptCase.Section file : script.all("file")) {
            sandbox.write(file.argument(), file.bytes());
        }
        JobOptions options = sandbox.options(au, sandbox.settings())
                .withParameters(script.all("param").stream()
                        .collect(Collectors.toMap(
                                ScriptCase.Section::argument,
                                parameter -> parameter.body().strip())));
        for (ScriptCase.Section earlier : script.all("before")) {
            JobReport report = earlier.argument().equals("sql")
                    ? sandbox.query(engines.get(), options, earlier.body(), new ArrayList<>())
                    : sandbox.run(engines.get(), au, earlier.body());
            assertThat(Sandbox.messages(report.diagnostics())).as(name).isEmpty();
        }
        boolean isSql = !script.all("sql").isEmpty();
        IOFunction<Engine, Job> newJob = engine -> isSql
                ? engine.newJob("job.sql", script.joined("sql"), options)
                : sandbox.job(engine, au, script.joined("script"));
        if (au == 1) {
            String plan = newJob.apply(engines.get()).explain().stages();
            script.all("plan")
                    .forEach(expected -> assertThat(plan)
                            .as(name)
                            .containsSubsequence(expected.body().lines().toList()));
            script.all("stages")
                    .forEach(snapshot ->
                            assertThat(plan.replace("\n\n", "\n")).as(name).isEqualTo(snapshot.body()));
        }
        List<String> filesBefore = stored(sandbox);
        List<Rows> results = new ArrayList<>();
        Engine engine = engines.get();
        Job job = newJob.apply(engine);
        if (keepsDetails) {
            job.keepDetails();
        }
        JobReport report =
                sandbox.tidyAfter(engine, isSql ? job.run(ResultFormat.ARROW, Rows.collector(results)) : job.run());
        String messages =
                Sandbox.messages(report.diagnostics()).replace(sandbox.root().toString(), "ROOT");
        (script.joined("error") + script.joined("warning"))
                .lines()
                .forEach(line -> assertThat(messages).as(name).contains(line));
        if (script.all("error").isEmpty()) {
            assertThat(report.result()).as("%s: %s", name, messages).isEqualTo(JobReport.Result.SUCCEEDED);
        } else {
            assertThat(report.result()).as(name).isEqualTo(JobReport.Result.FAILED);
            assertThat(stored(sandbox)).as(name).isEqualTo(filesBefore);
        }
        script.joined("report")
                .lines()
                .forEach(line ->
                        assertThat(ReportJson.write(report).toString()).as(name).contains(line));
        checkOutputs(name, script, sandbox);
        checkResults(name, script, results);
        if (keepsDetails) {
            checkFirstRows(name, report, job.details(report).previews());
        }
    }

    private static void checkFirstRows(String name, JobReport report, Map<String, Preview> previews) {
        for (JobReport.Output output : report.outputs()) {
            List<Preview> kept = output.files().stream()
                    .filter(previews::containsKey)
                    .map(previews::get)
                    .toList();
            assertThat(kept)
                    .as(name)
                    .hasSize(Math.min(RowSampler.FILES, output.files().size()));
            for (Preview preview : kept) {
                int most = (int) Math.min(RowSampler.ROWS, output.rows());
                assertThat(preview.rows())
                        .as(name)
                        .hasSizeBetween(output.files().size() > 1 ? 1 : most, most)
                        .allMatch(row -> row.size() == preview.columns().size());
            }
        }
    }

    private static void checkResults(String name, ScriptCase script, List<Rows> results) {
        List<ScriptCase.Section> expected = script.all("result");
        if (!expected.isEmpty()) {
            assertThat(results).as(name).hasSameSizeAs(expected);
        }
        for (int query = 0; query < expected.size(); query++) {
            List<String> lines = expected.get(query).text().lines().toList();
            if (expected.get(query).argument().equals("unordered")) {
                assertThat(results.get(query).lines()).as(name).containsExactlyInAnyOrderElementsOf(lines);
            } else {
                assertThat(results.get(query).lines()).as(name).isEqualTo(lines);
            }
        }
        if (!script.all("columns").isEmpty()) {
            assertThat(results.stream().map(Rows::heading))
                    .as(name)
                    .isEqualTo(script.joined("columns").lines().toList());
        }
    }

    /** The catalog keeps the folders that it has made. */
    private static List<String> stored(Sandbox sandbox) throws IOException {
        Path root = sandbox.root();
        return Sandbox.filesUnder(root).stream()
                .filter(file -> !(file.startsWith(".tarn") && Files.isDirectory(root.resolve(file))))
                .toList();
    }

    private static void checkOutputs(String name, ScriptCase script, Sandbox sandbox) throws IOException {
        for (ScriptCase.Section rows : script.all("rows")) {
            assertThat(sandbox.lines(rows.argument()))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(rows.text().lines().toList());
        }
        for (ScriptCase.Section rows : script.all("ordered")) {
            assertThat(sandbox.lines(rows.argument()))
                    .as(name)
                    .isEqualTo(rows.text().lines().toList());
        }
        for (ScriptCase.Section files : script.all("files")) {
            Path folder = sandbox.root().resolve(files.argument());
            assertThat(Sandbox.filesUnder(folder).stream()
                            .filter(file -> Files.isRegularFile(folder.resolve(file)))
                            .map(file -> file.replaceFirst("\\d{7}(?=[^/]*$)", "N"))
                            .distinct())
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(files.text().lines().toList());
        }
        for (ScriptCase.Section bytes : script.all("bytes")) {
            // As Latin-1, every byte counts and a difference is still readable.
            assertThat(Files.readString(sandbox.root().resolve(bytes.argument()), ISO_8859_1))
                    .as(name)
                    .isEqualTo(new String(bytes.bytes(), ISO_8859_1));
        }
    }
}
