package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.config.Settings;
import dev.tarn.engine.peek.Peek;
import dev.tarn.engine.sql.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A root, a spill folder and a home for a test's jobs. Every run checks that it leaves nothing behind. */
public record Sandbox(Path folder, boolean hasMono) {
    /** Its jobs do not find Mono, so they give the same whether or not the machine has it. */
    public Sandbox(Path folder) {
        this(folder, false);
    }

    public static Sandbox withMono(Path folder) {
        return new Sandbox(folder, true);
    }

    public Path root() throws IOException {
        return Files.createDirectories(folder.resolve("root"));
    }

    public Path spill() {
        return folder.resolve("spill");
    }

    /** All that have Mono share one, so that each piece of C# is compiled once. */
    public Path home() {
        return hasMono ? Path.of("../engine/target/mono-home").toAbsolutePath().normalize() : folder.resolve("home");
    }

    /** A name that ends in {@code .gz} is compressed. */
    public Path write(String name, byte[] content) throws IOException {
        Path file = root().resolve(name);
        Files.createDirectories(file.getParent());
        try (OutputStream out = name.endsWith(".gz")
                ? new GZIPOutputStream(Files.newOutputStream(file))
                : Files.newOutputStream(file)) {
            out.write(content);
        }
        return file;
    }

    public Path write(String name, String content) throws IOException {
        return write(name, content.getBytes(UTF_8));
    }

    public List<String> lines(String name) throws IOException {
        InputStream stored = Files.newInputStream(root().resolve(name));
        try (stored;
                InputStream in = name.endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }

    public Settings settings() throws IOException {
        return Settings.load(home(), root(), Optional.empty())
                .withEnvironment(name -> name.equals("TARN_MONO") && !hasMono ? "none" : System.getenv(name));
    }

    Job job(Engine engine, int au, String script) throws IOException {
        return job(engine, au, settings(), script);
    }

    public Job job(Engine engine, int au, Settings settings, String script) throws IOException {
        return engine.newJob(
                "job.usql",
                script,
                Language.USQL,
                CodeBehind.beside(root().resolve("job.usql")),
                options(au, settings));
    }

    public JobOptions options(int au, Settings settings) throws IOException {
        return new JobOptions(root(), settings, Map.of(), au, spill(), home());
    }

    /** Runs a SQL script, and adds its queries' rows to {@code results}. */
    public JobReport query(Engine engine, JobOptions options, String sql, List<Rows> results) throws IOException {
        return tidyAfter(
                engine, engine.newJob("job.sql", sql, options).run(ResultFormat.ARROW, Rows.collector(results)));
    }

    JobReport tidyAfter(Engine engine, JobReport report) throws IOException {
        assertThat(engine.pool().used()).as("memory still reserved").isZero();
        assertTidy();
        return report;
    }

    /** It may leave a commit record. */
    public JobReport run(RunMode mode, Settings settings, String script) throws IOException {
        Engine engine = mode.newEngine();
        JobReport report = job(engine, mode.au(), settings, script).run();
        assertThat(engine.pool().used()).as("memory still reserved").isZero();
        return report;
    }

    public JobReport run(RunMode mode, String script) throws IOException {
        return run(mode.newEngine(), mode.au(), script);
    }

    public JobReport run(Engine engine, int au, String script) throws IOException {
        return tidyAfter(engine, job(engine, au, script).run());
    }

    /** The job must end with no error or warning. */
    public JobReport succeed(RunMode mode, String script) throws IOException {
        JobReport report = run(mode, script);
        assertThat(messages(report.diagnostics())).as("%s in %s", script, mode).isEmpty();
        return report;
    }

    /** The rows as JSON Lines, which every mode must agree on. */
    public List<String> extracted(String columns, String file, String extractor) throws IOException {
        Set<List<String>> results = new HashSet<>();
        for (RunMode mode : RunMode.values()) {
            succeed(mode, toJson(columns, file, extractor));
            results.add(lines("out.json"));
        }
        assertThat(results).hasSize(1);
        return results.iterator().next();
    }

    public String failureOf(String columns, String file, String extractor) throws IOException {
        JobReport report = run(RunMode.ONE_AU, toJson(columns, file, extractor));
        assertThat(report.result()).isEqualTo(JobReport.Result.FAILED);
        return messages(report.diagnostics());
    }

    private static String toJson(String columns, String file, String extractor) {
        return "OUTPUT (EXTRACT %s FROM \"%s\" USING Extractors.%s) TO \"out.json\" USING Outputters.Json();"
                .formatted(columns, file, extractor);
    }

    public Peek peek(Path file) {
        return peek(file, Settings.DEFAULT, "utf-8");
    }

    public Peek peek(Path file, Settings settings, String encoding) {
        return Peek.at(file.toString(), new Peek.Options(settings, encoding, false, spill()));
    }

    /** The columns that peek declares, once its statement has been seen to give the rows that it showed. */
    public String peekedColumns(String file) throws IOException {
        Peek peek = peek(root().resolve(file));
        succeed(RunMode.ONE_AU, peek.statement() + "OUTPUT @rows TO \"out.json\" USING Outputters.Json();");
        assertThat(lines("out.json").stream().limit(10)).hasSameSizeAs(peek.rows());
        return peek.statement().replaceAll("\\s+", " ").replaceFirst(".*EXTRACT (.*) FROM \".*", "$1");
    }

    public void assertTidy() throws IOException {
        assertThat(filesUnder(folder))
                .noneMatch(file -> file.contains("tarn-") || file.endsWith(".journal") || file.endsWith(".lease"));
    }

    public static List<String> filesUnder(Path top) throws IOException {
        try (Stream<Path> paths = Files.walk(top)) {
            return paths.skip(1)
                    .map(path -> top.relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }

    public static String messages(List<Diagnostic> diagnostics) {
        return diagnostics.stream().map(Diagnostic::render).collect(Collectors.joining("\n"));
    }
}
