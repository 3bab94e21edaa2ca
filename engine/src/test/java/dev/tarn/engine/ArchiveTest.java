package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.connectors.file.StoredSource;
import dev.tarn.connectors.store.LocalStore;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.spill.SpillArea;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
    private static final Charset SHIFT_JIS = Charset.forName("Shift_JIS");
    private static final String COPY =
            "OUTPUT (EXTRACT %s FROM \"%s\" USING Extractors.%s) TO \"out.csv\" USING Outputters.Csv(quoting:false);";

    private final Sandbox sandbox;

    ArchiveTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    /** Each entry holds its own name. */
    private static Map<String, byte[]> named(String... names) {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        for (String name : names) {
            entries.put(name, name.endsWith("/") ? new byte[0] : name.getBytes(UTF_8));
        }
        return entries;
    }

    private void store(String name, byte[] content) throws IOException {
        Files.write(sandbox.root().resolve(name), content);
    }

    private List<String> read(String path) throws IOException {
        return read("s string", path, "Csv()");
    }

    private List<String> read(String columns, String path, String extractor) throws IOException {
        sandbox.succeed(RunMode.SEVERAL_AUS, COPY.formatted(columns, path, extractor));
        return sandbox.lines("out.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.tar", "a.tar.gz", "a.tgz", "a.tar.zst", "a.tar.bz2", "a.tar.xz"})
    void aTarArchiveMeansItsDataEntriesAndAPathSomeOfThem(String name) throws IOException {
        store(name, Packed.as(name, Packed.tar(named("./x/", "./x/b.csv", "./x/a.csv", "t.csv", "./._t.csv"))));
        assertThat(read(name)).containsExactly("t.csv", "./x/a.csv", "./x/b.csv");
        assertThat(read(name + "/x/{*}.csv")).containsExactly("./x/a.csv", "./x/b.csv");
        assertThat(read("{*}" + name.substring(1) + "/{**}/b.csv")).containsExactly("./x/b.csv");
        assertThat(read(name + "/t.csv")).containsExactly("t.csv");
    }

    @ParameterizedTest
    @EnumSource
    void anyTarArchiveGivesTheRowsOfItsFiles(RunMode mode) throws IOException {
        var random = new Random(mode.name().hashCode());
        Map<String, byte[]> entries = new LinkedHashMap<>();
        Map<String, List<String>> rows = new TreeMap<>();
        for (int file = 0; file < 12; file++) {
            String name = random.nextInt(1000) + "é".repeat(random.nextInt(70)) + file + (file % 4 == 0 ? ".gz" : "");
            List<String> lines = random.ints(random.nextInt(3) * 60L)
                    .mapToObj(Integer::toString)
                    .toList();
            rows.put(name, lines);
            entries.put(name, Packed.as(name, String.join("\n", lines).getBytes(UTF_8)));
        }
        for (String name : List.of("a.tar", "a.tgz")) {
            store(name, Packed.as(name, Packed.tar(entries, UTF_8, random.nextBoolean())));
            sandbox.succeed(mode, COPY.formatted("n int", name, "Csv()"));
            assertThat(sandbox.lines("out.csv"))
                    .isEqualTo(rows.values().stream().flatMap(List::stream).toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Parquet", "Avro", "Json"})
    void anEntryMayHaveAnyFormat(String format) throws IOException {
        sandbox.succeed(
                RunMode.ONE_AU,
                "OUTPUT (SELECT * FROM (VALUES (1), (2)) AS t(n)) TO \"rows\" USING Outputters." + format + "();");
        var entries = new TreeMap<>(Map.of(
                "large",
                new byte[300_000],
                "rows",
                Files.readAllBytes(sandbox.root().resolve("rows"))));
        for (String name : List.of("a.tar", "a.tgz")) {
            store(name, Packed.as(name, Packed.tar(entries)));
            assertThat(read("n int", name + "/rows", format + "()")).containsExactly("1", "2");
        }
    }

    @Test
    void aCutAnywhereOrAChangedHeaderFailsTheJob() throws IOException {
        byte[] tar = Packed.tar(named("a.csv", "b.csv"));
        List<byte[]> damaged = new ArrayList<>();
        for (int length : List.of(0, 100, 512, 514, 1024, 1100, 1536, 2048, 2100)) {
            damaged.add(Arrays.copyOf(tar, length));
        }
        damaged.add(tar.clone());
        damaged.get(damaged.size() - 1)[1024] ^= 1;
        for (byte[] bad : damaged) {
            store("a.tar", bad);
            assertThat(sandbox.failureOf("s string", "a.tar", "Csv()"))
                    .as("%d bytes", bad.length)
                    .contains("a.tar: it is truncated, damaged or not a tar archive");
        }
        byte[] packed = Packed.as("gz", tar);
        store("a.tgz", Arrays.copyOf(packed, packed.length - 3));
        assertThat(sandbox.failureOf("s string", "a.tgz", "Csv()")).contains("truncated");
    }

    @Test
    void aTarArchiveGivesWhatTarWouldUnpack() throws IOException {
        var links = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(links)) {
            for (byte type : new byte[] {TarConstants.LF_LINK, TarConstants.LF_SYMLINK}) {
                var link = new TarArchiveEntry("link" + type, type);
                link.setLinkName("b");
                tar.putArchiveEntry(link);
                tar.closeArchiveEntry();
            }
        }
        byte[] updated = ArrayUtils.addAll(Packed.tar(named("a", "b")), Packed.tar(Map.of("a", "new".getBytes(UTF_8))));
        store("a.tar", ArrayUtils.addAll(updated, links.toByteArray()));
        assertThat(read("a.tar")).containsExactly("new", "b", "b");
    }

    @Test
    void aHardLinkNeedsItsTargetUnlessThatIsASymbolicLink() throws IOException {
        byte[] file = Packed.tar(named("a"));
        byte[] hardLink = link(TarConstants.LF_LINK, "hard", "b");
        store("a.tar", ArrayUtils.addAll(file, hardLink));
        assertThat(sandbox.failureOf("s string", "a.tar", "Csv()")).contains("its entry hard is a hard link to b,");

        store("a.tar", ArrayUtils.addAll(ArrayUtils.addAll(file, link(TarConstants.LF_SYMLINK, "b", "a")), hardLink));
        assertThat(read("a.tar")).containsExactly("a");
    }

    private static byte[] link(byte type, String name, String target) throws IOException {
        var archive = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(archive)) {
            var link = new TarArchiveEntry(name, type);
            link.setLinkName(target);
            tar.putArchiveEntry(link);
            tar.closeArchiveEntry();
        }
        return archive.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.zip", "a.tar.gz"})
    void aLakeTableInAnArchiveIsRefused(String name) throws IOException {
        Map<String, byte[]> entries = named(
                "d/_delta_log/0.json",
                "d/p=1/a.parquet",
                "d/_export/a.parquet",
                "i/metadata/v1.metadata.json",
                "i/data/a.parquet",
                "plain/a.parquet");
        store(name, name.endsWith("zip") ? Packed.zip(entries, UTF_8) : Packed.as(name, Packed.tar(entries)));
        for (String path : List.of("/{**}/{*}.parquet", "/d/p=1/{*}", "/d/p=1")) {
            assertThat(sandbox.failureOf("s string", name + path, "Csv()")).contains("the Delta table", name + "/d.");
        }
        assertThat(sandbox.failureOf("s string", name + "/i/data/{*}", "Csv()")).contains("the Iceberg table");
        for (String folder : List.of("plain", "d/_export")) {
            assertThat(read(name + "/" + folder + "/{*}")).containsExactly(folder + "/a.parquet");
        }
    }

    @Test
    void anEntryReservesMemoryForTheDownloadOfItsArchive() throws IOException {
        var archive = new InputFile("a.tgz", "s3://bucket/a.tgz", 1 << 20, "1");
        InputFile entry = archive.narrowedTo(new InputFile.InTar(512, archive), 10);
        var pool = new MemoryPool(64 << 20);
        var spill = new SpillArea(sandbox.root(), pool, true);
        try (var workspace = new Workspace(spill, Tuning.DEFAULT, new EvaluationContext(0, 0), () -> false)) {
            var unused = new StoredSource(entry, new LocalStore(), workspace);
            assertThat(pool.used()).isGreaterThanOrEqualTo(archive.size());
        }
    }

    @Test
    void inferenceLeavesOutAnArchivesDocumentsButNoData() throws IOException {
        Map<String, byte[]> entries = named("README.txt");
        entries.put("a.csv", "id,n\n1,2\n".getBytes(UTF_8));
        entries.put("notice-2019.csv", "id,n\n3,4\n".getBytes(UTF_8));
        store("a.zip", Packed.zip(entries, UTF_8));
        JobReport report = sandbox.run(RunMode.ONE_AU, COPY.formatted("*", "a.zip", "Csv()"));
        assertThat(Sandbox.messages(report.diagnostics())).contains("since they are documents", "README.txt");
        assertThat(sandbox.lines("out.csv")).containsExactly("1,2", "3,4");
    }

    @Test
    void aTarArchiveIsNeitherTextNorAnOutput() throws IOException {
        store("a.bin", Packed.as("gz", Packed.tar(named("a"))));
        assertThat(sandbox.failureOf("s string", "a.bin", "Csv()")).contains("it is a tar archive, not text");
        String script = "OUTPUT (SELECT * FROM (VALUES (1)) AS t(n)) TO \"a.tar.gz\" USING Outputters.Csv();";
        assertThat(Sandbox.messages(sandbox.run(RunMode.ONE_AU, script).diagnostics()))
                .contains("does not write tar archives");
    }

    @Test
    void aUsersOutputterMayWriteUnderTheNameOfATarArchive() throws IOException {
        sandbox.succeed(RunMode.ONE_AU, """
                REFERENCE ASSEMBLY [Microsoft.Analytics.Samples.Formats];
                USING Microsoft.Analytics.Samples.Formats.Json;
                OUTPUT (SELECT * FROM (VALUES (1)) AS t(n)) TO "x.tar" USING new JsonOutputter();""");
        assertThat(String.join("", sandbox.lines("x.tar"))).contains("{\"n\":1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.zip", "a.tar"})
    void namesInAnotherEncodingAreNeitherDroppedNorMerged(String name) throws IOException {
        Map<String, byte[]> entries = named("東京.csv", "大阪.csv", "表示.csv", "予定表.csv", "一覧表");
        store(name, name.endsWith("zip") ? Packed.zip(entries, SHIFT_JIS) : Packed.tar(entries, SHIFT_JIS, false));
        assertThat(read(name)).containsExactlyInAnyOrderElementsOf(entries.keySet());
        assertThat(read("s string, stem string", name + "/{stem}.csv", "Csv()"))
                .map(row -> row.substring(row.indexOf(',')))
                .hasSize(4)
                .doesNotHaveDuplicates();

        String japanese = "Csv(nameEncoding:Encoding.GetEncoding(\"shift_jis\"))";
        assertThat(read("s string, stem string", name + "/{stem}.csv", japanese))
                .containsExactlyInAnyOrder("東京.csv,東京", "大阪.csv,大阪", "表示.csv,表示", "予定表.csv,予定表");
        assertThat(read("s string", name + "/表示.csv", japanese)).containsExactly("表示.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.zip", "a.tar"})
    void whatAnArchiveSaysOfItsNamesOverrulesTheOption(String name) throws IOException {
        Map<String, byte[]> entries = named("café.csv");
        store(name, name.endsWith("zip") ? Packed.zip(entries, UTF_8) : Packed.tar(entries, UTF_8, true));
        assertThat(read("s string", name + "/café.csv", "Csv(nameEncoding:Encoding.GetEncoding(\"shift_jis\"))"))
                .containsExactly("café.csv");
    }

    @Test
    void zipNamesAreInCodePage437AndMayHaveBackslashes() throws IOException {
        store("a.zip", Packed.zip(named("Köln\\März.csv"), Charset.forName("IBM437")));
        assertThat(read("a.zip/Köln/März.csv")).hasSize(1);
    }
}
