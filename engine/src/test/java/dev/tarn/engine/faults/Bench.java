package dev.tarn.engine.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** A trial's files, as an earlier run of its script left them. They can be put back as they were at any moment. */
final class Bench {
    static final int OLD_ROWS = 15;
    static final int ROWS = 30;

    private final Trial trial;
    private final Sandbox sandbox;
    private final Engine plain = new Engine(512 << 20);
    private final Snapshot start;
    private final Map<String, List<String>> oldState;
    private final Map<String, List<String>> newState;

    /** A folder's content is null. */
    private record Entry(String content, FileTime modified) {}

    /** All that a process which stopped dead would leave. */
    record Snapshot(Map<String, Entry> entries) {
        /** What a reader of the outputs sees. */
        Map<String, String> outputs() {
            return entries.entrySet().stream()
                    .filter(file -> file.getValue().content() != null && isOutput(file.getKey()))
                    .collect(Collectors.toMap(
                            Map.Entry::getKey, file -> file.getValue().content()));
        }
    }

    Bench(Trial trial, Path folder) throws IOException {
        this.trial = trial;
        sandbox = new Sandbox(Files.createTempDirectory(folder, "bench").toRealPath());
        writeInputs();
        succeed(trial.keeping(OLD_ROWS), sandbox.home());
        sandbox.write("out/parts/0/p0000099.csv", "-1\n");
        sandbox.write("out/whole/most=" + ROWS + "/data_0.csv", "-2\n");
        start = snapshot();
        oldState = stateAfterRecovery();
        restore(start);
        succeed(trial.keeping(ROWS), sandbox.home());
        newState = stateAfterRecovery();
        assertThat(newState).as(trial.name()).isNotEqualTo(oldState);
    }

    private void writeInputs() throws IOException {
        String csv = IntStream.range(0, ROWS)
                .mapToObj(id -> id + "," + id % 3 + "," + textOf(id) + "\n")
                .collect(Collectors.joining());
        Path in = sandbox.write("in/a.csv", csv).getParent();
        if (trial.loadsDatabase()) {
            sandbox.write("tarn.toml", "sources.shop = { url = 'jdbc:sqlite:shop.db', writable = true }");
        }
        try (OutputStream bzip2 = new BZip2CompressorOutputStream(Files.newOutputStream(in.resolve("a.csv.bz2")), 1);
                OutputStream xz =
                        new XZOutputStream(Files.newOutputStream(in.resolve("a.csv.xz")), new LZMA2Options(0));
                OutputStream excel = Files.newOutputStream(in.resolve("a.xlsx"));
                var workbook = new Workbook(excel, "test", "1.0")) {
            bzip2.write(csv.getBytes(UTF_8));
            xz.write(csv.getBytes(UTF_8));
            Worksheet sheet = workbook.newWorksheet("rows");
            for (int id = 0; id < ROWS; id++) {
                sheet.value(id, 0, id);
                sheet.value(id, 1, id % 3);
                sheet.value(id, 2, textOf(id));
            }
        }
        try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(in.resolve("a.tgz"))))) {
            tar.putArchiveEntry(new TarArchiveEntry(in.resolve("a.csv"), "a.csv"));
            tar.write(csv.getBytes(UTF_8));
            tar.closeArchiveEntry();
        }
        if (trial.script().contains("in/delta")) {
            LakeInputs.writeDelta(in.resolve("delta"));
        }
        if (trial.script().contains("in/iceberg")) {
            LakeInputs.writeIceberg(in.resolve("iceberg"));
        }
        sandbox.succeed(RunMode.ONE_AU, "DECLARE @most = " + ROWS + ";" + Trial.SETUP);
    }

    private static String textOf(int id) {
        return "row " + id * 7 % ROWS + " of thirty";
    }

    Sandbox sandbox() {
        return sandbox;
    }

    Snapshot start() {
        return start;
    }

    Map<String, List<String>> oldState() {
        return oldState;
    }

    Map<String, List<String>> newState() {
        return newState;
    }

    /** What is left between the database's commit and the job's own. */
    Map<String, List<String>> stateWithOnlyTheDatabaseNew() {
        Map<String, List<String>> state = new TreeMap<>(oldState);
        state.put("root/out/loaded.csv", newState.get("root/out/loaded.csv"));
        return state;
    }

    Job newJob(Engine engine, int au) throws IOException {
        return newJob(engine, au, trial.keeping(ROWS), sandbox.home());
    }

    private Job newJob(Engine engine, int au, String script, Path home) throws IOException {
        return engine.newJob(
                trial.fileName(),
                script,
                Optional.of(Trial.JAVA).filter(java -> script.contains("new Code")),
                new JobOptions(sandbox.root(), sandbox.settings(), Map.of(), au, sandbox.spill(), home));
    }

    JobReport succeed(String script, Path home) throws IOException {
        JobReport report = newJob(plain, 1, script, home).run();
        assertThat(report.result()).as(Sandbox.messages(report.diagnostics())).isEqualTo(JobReport.Result.SUCCEEDED);
        return report;
    }

    /** Runs the probe, and returns the rows of each output and the names of all other files. Parts count as one file. */
    Map<String, List<String>> stateAfterRecovery() throws IOException {
        String loaded =
                "OUTPUT (SELECT * FROM EXTERNAL shop LOCATION \"loaded\") TO \"out/loaded.csv\" USING Outputters.Csv();";
        succeed(trial.probing() + (trial.loadsDatabase() ? loaded : ""), sandbox.home());
        sandbox.assertTidy();
        Map<String, List<String>> state = new TreeMap<>();
        snapshot().entries().forEach((name, entry) -> {
            if (entry.content() != null) {
                state.merge(
                        name.replaceAll("\\d{7}\\.csv|[-\\p{XDigit}]{36,}", "*"),
                        name.endsWith(".csv") && isOutput(name)
                                ? entry.content().lines().toList()
                                : List.of("a file"),
                        (some, more) ->
                                Stream.concat(some.stream(), more.stream()).toList());
            }
        });
        if (!trial.script().contains("ORDER BY text")) {
            state.replaceAll((name, rows) -> rows.stream().sorted().toList());
        }
        return state;
    }

    static boolean isOutput(String name) {
        return name.matches("root/(out|other)/.*") && !name.contains("/.");
    }

    Snapshot snapshot() throws IOException {
        Map<String, Entry> entries = new TreeMap<>();
        for (String name : Sandbox.filesUnder(sandbox.folder())) {
            Path path = sandbox.folder().resolve(name);
            entries.put(
                    name,
                    new Entry(
                            Files.isDirectory(path) ? null : Files.readString(path, ISO_8859_1),
                            Files.getLastModifiedTime(path)));
        }
        return new Snapshot(entries);
    }

    void restore(Snapshot snapshot) throws IOException {
        PathUtils.deleteDirectory(sandbox.folder());
        for (Map.Entry<String, Entry> file : snapshot.entries().entrySet()) {
            Path path = sandbox.folder().resolve(file.getKey());
            if (file.getValue().content() == null) {
                Files.createDirectories(path);
            } else {
                Files.setLastModifiedTime(
                        Files.writeString(path, file.getValue().content(), ISO_8859_1),
                        file.getValue().modified());
            }
        }
    }
}
