package dev.tarn.engine.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.Packed;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.lake.DeltaWriter;
import dev.tarn.engine.lake.IcebergWriter;
import dev.tarn.engine.sql.Rows;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StructType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.dhatim.fastexcel.Workbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a script can rely on wherever its files are. Tests reach the store without Tarn, and compare with local files. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
abstract class StoreContract {
    static final String COLUMNS = "id int, name string";

    private final AtomicInteger tests = new AtomicInteger();
    Sandbox sandbox;

    /** Each test has its own part of the store. */
    String folder;

    abstract String store();

    abstract void putObject(String key, byte[] content) throws IOException;

    abstract byte[] getObject(String key) throws IOException;

    abstract List<String> keysUnder(String prefix) throws IOException;

    Settings settings() throws IOException {
        return sandbox.settings();
    }

    @BeforeEach
    void newFolder(@TempDir Path temporary) {
        sandbox = new Sandbox(temporary);
        folder = "test" + tests.incrementAndGet() + "/";
    }

    void put(String name, String text) throws IOException {
        putObject(folder + name, text.getBytes(UTF_8));
    }

    String text(String name) throws IOException {
        return new String(getObject(folder + name), UTF_8);
    }

    List<String> names() throws IOException {
        return keysUnder(folder).stream()
                .map(key -> key.substring(folder.length()))
                .sorted()
                .toList();
    }

    /** In a script, {@code ~/} stands for the test's part of the store. */
    String spelled(String script) {
        return script.replace("~/", store() + "/" + folder);
    }

    JobReport run(RunMode mode, String script) throws IOException {
        return sandbox.run(mode, settings(), spelled(script));
    }

    JobReport succeed(RunMode mode, String script) throws IOException {
        JobReport report = run(mode, script);
        assertThat(Sandbox.messages(report.diagnostics())).isEmpty();
        sandbox.assertTidy();
        return report;
    }

    JobReport succeed(String script) throws IOException {
        return succeed(RunMode.SEVERAL_AUS, script);
    }

    String failureOf(String script) throws IOException {
        JobReport report = run(RunMode.SEVERAL_AUS, script);
        assertThat(report.result()).isEqualTo(JobReport.Result.FAILED);
        return Sandbox.messages(report.diagnostics());
    }

    @Test
    void copyIntoKnowsAnObjectByItsVersionHoweverItIsNamed() throws IOException {
        put("in/a.csv", "n\n1\n");
        assertThat(sqlOutcome("CREATE TABLE t (n INTEGER); COPY INTO t FROM '~/in/'; FROM t"))
                .isEqualTo("1");
        put("in/b.csv", "n\n2\n");
        assertThat(sqlOutcome("COPY INTO t FROM '~/in/a.csv'; COPY INTO t FROM '~/in/*.csv'; FROM t ORDER BY n"))
                .isEqualTo("1 2");
        put("in/a.csv", "n\n3\n");
        assertThat(sqlOutcome("COPY INTO t FROM '~/in/'; FROM t")).contains("in/a.csv has changed since");
    }

    /** The rows of the script's query, or else its messages. */
    private String sqlOutcome(String script) throws IOException {
        List<Rows> results = new ArrayList<>();
        JobReport report =
                sandbox.query(RunMode.ONE_AU.newEngine(), sandbox.options(1, settings()), spelled(script), results);
        return results.isEmpty()
                ? Sandbox.messages(report.diagnostics())
                : String.join(" ", results.get(0).lines());
    }

    @Test
    void sqlFindsFoldersGlobsAndPartitions() throws IOException {
        put("t/k=1/data_0.csv", "n\n100\n");
        put("t/k=3/old {1}.csv", "n\n30\n");
        List<Rows> results = new ArrayList<>();
        for (String script : List.of(
                "COPY (SELECT range AS n, range AS k FROM range(3)) TO '~/t' (PARTITION_BY k);"
                        + " CREATE TABLE e WITH (external_location = '~/e') AS SELECT 7 AS n",
                """
                SELECT (SELECT sum(n) FROM '~/t/'), (SELECT sum(n) FROM '~/t' WHERE k > 1), (SELECT sum(n) FROM '~/t/k=[12]/*'),
                    (SELECT n FROM '~/t/k=3/old {1}.csv'), (FROM e)""")) {
            JobReport report = sandbox.query(
                    RunMode.SEVERAL_AUS.newEngine(), sandbox.options(2, settings()), spelled(script), results);
            assertThat(Sandbox.messages(report.diagnostics())).isEmpty();
        }
        assertThat(results.get(0).lines()).containsExactly("33|32|3|30|7");
    }

    /** Each is written on a disk, and then copied. */
    @Test
    @Tag("slow")
    void lakeTablesAreReadWithTheirDeletes(@TempDir Path tables) throws IOException {
        DeltaWriter delta =
                new DeltaWriter(tables.resolve("d")).create(new StructType().add("id", LongType.LONG), Map.of());
        delta.append(Map.of(), "{'id':1}");
        delta.checkpoint();
        delta.append(Map.of(), "{'id':2}");
        var iceberg = IcebergWriter.create(
                tables.resolve("i"),
                new Schema(Types.NestedField.optional(1, "id", Types.LongType.get())),
                PartitionSpec.unpartitioned(),
                Map.of());
        iceberg.deleteByPosition(Map.of(iceberg.append(iceberg.row(10L), iceberg.row(20L)), List.of(0L)));
        for (String name : Sandbox.filesUnder(tables)) {
            if (Files.isRegularFile(tables.resolve(name)) && !name.endsWith(".crc")) {
                putObject(folder + name, Files.readAllBytes(tables.resolve(name)));
            }
        }
        List<Rows> results = new ArrayList<>();
        JobReport report = sandbox.query(
                RunMode.OVER_THE_WIRE.newEngine(),
                sandbox.options(2, settings()),
                spelled("FROM '~/d' UNION ALL FROM '~/i/' ORDER BY id"),
                results);
        assertThat(Sandbox.messages(report.diagnostics())).isEmpty();
        assertThat(results.get(0).lines()).containsExactly("1", "2", "20");
    }

    static String copy(String from, String to) {
        return copy(from, "Csv()", to, "Csv(quoting:false)");
    }

    static String copy(String from, String extractor, String to, String outputter) {
        return "OUTPUT (EXTRACT %s FROM \"%s\" USING Extractors.%s) TO \"%s\" USING Outputters.%s;"
                .formatted(COLUMNS, from, extractor, to, outputter);
    }

    /** About 40 bytes a row, which compress to half. */
    static String rows(int count) {
        var random = new SplittableRandom(count);
        return IntStream.range(0, count)
                .mapToObj(id ->
                        id + "," + Long.toHexString(random.nextLong()) + Long.toHexString(random.nextLong()) + "\r\n")
                .collect(Collectors.joining());
    }

    void assertLocal(String name, String expected) throws IOException {
        assertThat(Files.readString(sandbox.root().resolve(name)).equals(expected))
                .as("%s is as expected", name)
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "csv, Csv",
        "csv.gz, Csv",
        "tsv.zst, Tsv",
        "csv.zip, Csv",
        "parquet, Parquet",
        "avro, Avro",
        "json, Json"
    })
    void everyFormatGoesInAndOut(String extension, String format) throws IOException {
        String rows = rows(10_000);
        sandbox.write("rows.csv", rows);
        succeed(copy("rows.csv", "Csv()", "~/out." + extension, format + "()"));
        Files.write(sandbox.root().resolve("fetched." + extension), getObject(folder + "out." + extension));

        succeed(copy("fetched." + extension, format + "()", "a.csv", "Csv(quoting:false)")
                + copy("~/out." + extension, format + "()", "b.csv", "Csv(quoting:false)"));
        assertLocal("a.csv", rows);
        assertLocal("b.csv", rows);
    }

    @Test
    void archivesAndUnnamedGzipAreReadAtAnyDepth() throws IOException {
        byte[] large = rows(80_000).getBytes(UTF_8);
        byte[] tar = Packed.tar(new TreeMap<>(Map.of("a.csv", large, "b.csv", "1,b\r\n".getBytes(UTF_8))));
        putObject(folder + "set/1.tar", tar);
        putObject(folder + "set/2/2.tgz", Packed.as("gz", tar));
        putObject(folder + "set/3/x/large", Packed.as("gz", large));
        putObject(folder + "set/3/x/small", Packed.as("gz", "2,c".getBytes(UTF_8)));
        succeed(copy("~/set/{**}/{*}", "out.csv"));
        assertLocal("out.csv", (rows(80_000) + "1,b\r\n").repeat(2) + rows(80_000) + "2,c\r\n");
    }

    @Test
    void aPatternInsideALakeTableIsRefused() throws IOException {
        for (String name :
                List.of("d/_delta_log/0.json", "d/p=1/a.parquet", "i/metadata/v1.metadata.json", "i/data/a.parquet")) {
            put(name, "1,a");
        }
        assertThat(failureOf(copy("~/d/p=1/{*}.parquet", "out.csv"))).contains("the Delta table");
        assertThat(failureOf(copy("~/i/data/{*}.parquet", "out.csv"))).contains("the Iceberg table");
    }

    @Test
    void aWorkbookIsRead() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var workbook = new Workbook(bytes, "test", "1.0")) {
            var sheet = workbook.newWorksheet("one");
            sheet.value(0, 0, "id");
            sheet.value(0, 1, "name");
            sheet.value(1, 0, 7);
            sheet.value(1, 1, "ash");
        }
        putObject(folder + "book.xlsx", bytes.toByteArray());
        succeed(copy("~/book.xlsx", "Excel()", "out.csv", "Csv(quoting:false)"));
        assertLocal("out.csv", "7,ash\r\n");
    }

    @Test
    void aFileSetIsListedAndItsVerticesCrossTheWire() throws IOException {
        for (String name : List.of(
                "2019/log-a.csv",
                "2019/log-b c+d%é#?&.csv",
                "2020/log-a.csv",
                "2020/other.csv",
                "_tmp/log-a.csv",
                "2020/deep/log-a.csv")) {
            put("set/" + name, "1,x\n2,y\n");
        }
        put("set/2021/log-empty.csv", "");
        succeed(RunMode.OVER_THE_WIRE, """
                @r = EXTRACT id int, name string, year int, host string, size = FILE.LENGTH(), at = FILE.MODIFIED()
                     FROM "~/set/{year}/log-{host}.csv" USING Extractors.Csv();
                OUTPUT (SELECT year, host, size, at > new DateTime(2020, 1, 1) AS recent,
                               FILE.EXISTS("~/set/2019/log-b%20c+d%25é%23%3F&.csv") AS found, FILE.EXISTS("~/set/2019") AS folder,
                               FILE.EXISTS("~/set/{*}/log-{*}.csv") AS pattern, FILE.EXISTS("~/set/201") AS start
                        FROM @r WHERE id == 1)
                TO "out.csv" USING Outputters.Csv(quoting:false);""");
        assertThat(sandbox.lines("out.csv"))
                .containsExactly(
                        "2019,a,8,True,True,True,True,False",
                        "2019,b c+d%é#?&,8,True,True,True,True,False",
                        "2020,a,8,True,True,True,True,False");
    }

    @Test
    void aPathLeadsIntoAnArchive() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (String name : List.of("x/a.csv", "x/b.csv", "y/c.csv")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(("1," + name + "\n").getBytes(UTF_8));
            }
        }
        putObject(folder + "a.zip", bytes.toByteArray());
        succeed(copy("~/a.zip/x/{*}.csv", "some.csv")
                + copy("~/a.zip/y/c.csv", "one.csv")
                + copy("~/{*}.zip", "all.csv"));
        assertThat(sandbox.lines("some.csv")).containsExactly("1,x/a.csv", "1,x/b.csv");
        assertThat(sandbox.lines("one.csv")).containsExactly("1,y/c.csv");
        assertThat(sandbox.lines("all.csv")).hasSize(3);
    }

    @Test
    void aRerunReplacesThePartsOfAPartitionedOutput() throws IOException {
        put("out/name=a b/part0000007.csv", "older");
        put("out/name=z/part0000000.csv", "9\r\n");
        put("in.csv", "1,a+b\n2,é\n3,a+b\n4,a b\n");
        put("out/name=a%2Bb/part0000003.csv", "older");
        succeed(copy("~/in.csv", "~/out/name={name}/part{*}.csv") + copy("~/in.csv", "local/name={name}/part{*}.csv"));

        List<String> local = Sandbox.filesUnder(sandbox.root().resolve("local")).stream()
                .filter(name -> name.endsWith(".csv"))
                .toList();
        List<String> folders = local.stream()
                .map(name -> "out/" + name.substring(0, name.indexOf('/')))
                .toList();
        assertThat(names())
                .contains("out/name=z/part0000000.csv")
                .filteredOn(name -> folders.stream().anyMatch(name::startsWith))
                .containsExactlyElementsOf(
                        local.stream().map(name -> "out/" + name).toList())
                .hasSize(3);
        assertThat(text("out/" + local.get(2)))
                .isEqualTo(Files.readString(sandbox.root().resolve("local/" + local.get(2))));
    }

    @Test
    void aStrangerAmongThePartsFailsTheJob() throws IOException {
        put("out/notes.csv", "1,a\n");
        assertThat(failureOf(copy("~/out/notes.csv", "~/out/{*}.csv"))).contains("notes.csv is not a part");
        assertThat(names()).containsExactly("out/notes.csv");
    }

    @Test
    void anOutputMayBeEmptyOrReplaceItsInputAndRejectsGoWithIt() throws IOException {
        put("in.csv", "1,a\nx,b\n");
        put("none.csv", "");
        JobReport report = run(
                RunMode.ONE_AU,
                copy("~/in.csv", "Csv(rejects:\"~/bad.csv\")", "~/in.csv", "Csv()")
                        + copy("~/none.csv", "~/empty%20+%25é.csv"));
        assertThat(Sandbox.messages(report.diagnostics())).contains("1 bad row was rejected");
        assertThat(text("in.csv")).isEqualTo("1,\"a\"\r\n");
        assertThat(text("bad.csv")).contains("x,b");
        assertThat(text("empty +%é.csv")).isEmpty();
    }

    @Test
    void aFailedJobPublishesNothing() throws IOException {
        sandbox.write("large.csv", rows(300_000));
        put("old.csv", "old");
        put("bad.csv", "x,y\n");
        assertThat(failureOf(copy("large.csv", "~/old.csv")
                        + copy("large.csv", "~/set/{*}.csv")
                        + copy("~/bad.csv", "~/new.csv")))
                .contains("bad.csv:1");
        assertThat(names()).containsExactly("bad.csv", "old.csv");
        assertThat(text("old.csv")).isEqualTo("old");
        sandbox.assertTidy();
    }

    @Test
    void aMissingFileIsNamed() throws IOException {
        assertThat(failureOf(copy("~/none.csv", "out.csv"))).contains(spelled("The file ~/none.csv does not exist"));
    }
}
