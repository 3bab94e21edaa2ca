package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Sandbox;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.types.VariantType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class DeltaTest extends LakeContract {
    private static final StructType SALES = new StructType()
            .add("id", LongType.LONG)
            .add("city", StringType.STRING)
            .add("item", StringType.STRING);

    private static Map<String, Literal> in(String city) {
        return Map.of("city", city == null ? Literal.ofNull(StringType.STRING) : Literal.ofString(city));
    }

    private static String[] ids(int from, int to) {
        return IntStream.range(from, to).mapToObj(id -> "{'id':" + id + "}").toArray(String[]::new);
    }

    @Test
    void everyTypeKeepsItsValue() throws IOException {
        var schema = new StructType()
                .add("day", DateType.DATE)
                .add("b", BooleanType.BOOLEAN)
                .add("n", ByteType.BYTE)
                .add("r", DoubleType.DOUBLE)
                .add("d", new DecimalType(9, 2))
                .add("at", TimestampType.TIMESTAMP)
                .add("wall", TimestampNTZType.TIMESTAMP_NTZ)
                .add("l", new ArrayType(IntegerType.INTEGER, true))
                .add("m", new MapType(StringType.STRING, LongType.LONG, true))
                .add("s", new StructType().add("x", StringType.STRING));
        new DeltaWriter(folder).create(schema, Map.of(), "day").append(Map.of("day", Literal.ofDate(18_000)), """
                {'b':true,'n':-3,'r':0.5,'d':12.25,'at':'2020-01-02T03:04:05.123456Z','wall':'2020-01-02T03:04:05',\
                'l':[1,null],'m':{'k':7},'s':{'x':'é'}}""");
        assertThat(rowsOf("""
                SET TimeZone = 'Asia/Tokyo';
                SELECT COLUMNS(*)::VARCHAR FROM 't'
                WHERE "at" > '2020-01-02 03:04:05.1234Z' AND wall = '2020-01-02 03:04:05' AND d >= 12.25 AND n < 0 AND day = '2019-04-14'"""))
                .containsExactly(
                        "2019-04-14|true|-3|0.5|12.25|2020-01-02 12:04:05.123456+09|2020-01-02 03:04:05|[1, NULL]|{k=7}|{'x': é}");
    }

    /** New York's clocks skipped that hour, and Rome's calendar that day. */
    @Test
    void partitionValuesDoNotDependOnThisMachinesZone() throws IOException {
        var schema = new StructType()
                .add("id", LongType.LONG)
                .add("day", DateType.DATE)
                .add("at", TimestampType.TIMESTAMP)
                .add("wall", TimestampNTZType.TIMESTAMP_NTZ);
        DeltaWriter table = new DeltaWriter(folder).create(schema, Map.of(), "day", "at", "wall");
        table.append(
                Map.of("day", Literal.ofDate(0), "at", Literal.ofTimestamp(0), "wall", Literal.ofTimestampNtz(0)),
                ids(1, 2));
        Files.writeString(
                table.commitFile(1),
                Files.readString(table.commitFile(1)).replaceFirst("\"partitionValues\":\\{.*?}", """
                "partitionValues":{"day":"1582-10-10","at":"2019-03-10T04:30:00.000001+02:00","wall":"2019-03-10 02:30:00"}"""));
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            assertThat(rowsOf("SELECT COLUMNS(*)::VARCHAR FROM 't'"))
                    .containsExactly("1|1582-10-10|2019-03-10 02:30:00.000001+00|2019-03-10 02:30:00");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void eachVersionHasItsOwnFilesWithOrWithoutACheckpoint() throws IOException {
        DeltaWriter table = new DeltaWriter(folder).create(SALES, Map.of(), "city");
        AddFile first = table.append(in("Oslo"), "{'id':1,'item':'tea'}");
        table.append(in("a/b %41"), "{'id':2}");
        table.remove(first);
        table.append(in(null), "{'id':3}");
        for (int version = 0; version <= 4; version++) {
            Files.setLastModifiedTime(
                    table.commitFile(version),
                    FileTime.from(Instant.parse("2020-01-0" + (version + 1) + "T00:00:00Z")));
        }
        assertThat(rowsOf("FROM delta_scan('t', version = 0)")).isEmpty();
        assertThat(rowsOf("FROM delta_scan('t', version = 1)")).containsExactly("1|Oslo|tea");
        assertThat(rowsOf("SELECT sum(id) FROM delta_scan('t', timestamp = '2020-01-03 12:00')"))
                .containsExactly("3");
        assertThat(rowsOf("SELECT sum(id) FROM delta_scan('t', timestamp = '2999-01-01')"))
                .containsExactly("5");
        assertThat(messagesOf("FROM delta_scan('t', version = 9)"))
                .contains("Delta table t", "version 9")
                .doesNotContain("tarn:");
        table.checkpoint();
        table.append(in("Lima"), "{'id':4}");
        assertInEveryMode("FROM 't/'", "2|a/b %41|NULL", "3|NULL|NULL", "4|Lima|NULL");
        assertThat(messagesOf("FROM delta_scan('t', version = 1)")).contains("Cannot read the Delta table t");
        assertThat(messagesOf("FROM 't/*/*.parquet'")).contains("files of the Delta table");
    }

    @Test
    void filesThatPartitionsOrStatisticsRuleOutAreNotEvenLookedFor() throws IOException {
        DeltaWriter table = new DeltaWriter(folder).create(SALES, Map.of(), "city");
        table.append(in("Oslo"), "{'id':1,'item':'tea'}", "{'id':2}");
        Files.delete(table.pathOf(table.append(in("Lima"), "{'id':10,'item':'yam'}")));
        table.checkpoint();
        for (String condition :
                List.of("lower(city) = 'oslo'", "id < 10", "id IN (1, 2, 99)", "item = 'tea' OR item IS NULL")) {
            assertThat(rowsOf("SELECT sum(id) FROM 't' WHERE " + condition)).containsExactly("3");
        }
        assertThat(messagesOf("FROM 't' WHERE id <= 10")).contains("job.sql:1:6", "is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"name", "id"})
    void columnsAreFollowedThroughRenamesAndDrops(String mode) throws IOException {
        DeltaWriter table = new DeltaWriter(folder)
                .create(
                        SALES.add("s", new StructType().add("x", LongType.LONG)),
                        Map.of("delta.columnMapping.mode", mode),
                        "city");
        table.append(in("Oslo"), "{'id':1,'item':'tea','s':{'x':5}}");
        table.alter(old -> List.of(
                renamed(old.get(0), "key"),
                old.get(1),
                old.get(3)
                        .withDataType(new StructType()
                                .add(renamed(((StructType) old.get(3).getDataType()).at(0), "y")))));
        table.alter(old -> new StructType(old).add("item", StringType.STRING).fields());
        table.append(in("Lima"), "{'key':2,'item':'yam'}");
        assertThat(rowsOf("SELECT key, city, s.y, item FROM 't' WHERE key > 0 ORDER BY 1"))
                .containsExactly("1|Oslo|5|NULL", "2|Lima|NULL|yam");
        assertThat(rowsOf("SELECT id, s.x, item FROM delta_scan('t', version = 1)"))
                .containsExactly("1|5|tea");
    }

    @Test
    void aDateThatWasWidenedCanBeFiltered() throws IOException {
        DeltaWriter table = new DeltaWriter(folder)
                .create(
                        new StructType().add("day", DateType.DATE).add("wall", TimestampNTZType.TIMESTAMP_NTZ),
                        Map.of("delta.columnMapping.mode", "name", "delta.enableTypeWidening", "true"));
        table.append(Map.of(), "{'day':'2020-01-02'}");
        table.alter(old -> List.of(old.get(0).withDataType(TimestampNTZType.TIMESTAMP_NTZ), old.get(1)));
        assertThat(rowsOf("SELECT day::VARCHAR FROM 't' WHERE day > '2020-01-01 12:00'"))
                .containsExactly("2020-01-02 00:00:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"name", "id"})
    void aStructsFieldsAreFollowedWhetherItIsReadWholeOrNot(String mode) throws IOException {
        var inner = new StructType().add("x", LongType.LONG);
        DeltaWriter table = new DeltaWriter(folder)
                .create(
                        new StructType()
                                .add("id", LongType.LONG)
                                .add("s", inner)
                                .add(
                                        "p",
                                        new StructType().add("a", LongType.LONG).add("b", LongType.LONG)),
                        Map.of("delta.columnMapping.mode", mode));
        table.append(Map.of(), "{'id':1,'s':{'x':5},'p':{'a':1,'b':2}}", "{'id':2}", "{'id':3,'s':{'x':6}}");
        table.alter(old -> {
            var pair = (StructType) old.get(2).getDataType();
            return List.of(
                    old.get(0),
                    old.get(1).withDataType(new StructType().add("x", StringType.STRING)),
                    old.get(2)
                            .withDataType(new StructType()
                                    .add(renamed(pair.at(0), "b"))
                                    .add(renamed(pair.at(1), "a"))));
        });
        table.append(Map.of(), "{'id':4,'s':{'x':'new'}}");
        assertThat(rowsOf("SELECT id, s.x, p.a, p.b FROM 't' ORDER BY 1"))
                .containsExactly("1|NULL|2|1", "2|NULL|NULL|NULL", "3|NULL|NULL|NULL", "4|new|NULL|NULL");
        assertThat(rowsOf("SELECT s, p FROM 't' ORDER BY id"))
                .containsExactly("[NULL]|[1, 2]", "NULL|NULL", "[NULL]|NULL", "[new]|NULL");
    }

    private static StructField renamed(StructField field, String name) {
        return new StructField(name, field.getDataType(), true, field.getMetadata());
    }

    @Test
    void deletionVectorsAreAppliedAndChecked() throws IOException {
        DeltaWriter table = new DeltaWriter(folder).create(SALES, Map.of("delta.enableDeletionVectors", "true"));
        table.deleteRows(
                table.append(Map.of(), ids(0, 100)),
                false,
                LongStream.range(1, 99).toArray());
        table.deleteRows(table.append(Map.of(), ids(100, 103)), true, 0, 2);
        table.checkpoint();
        assertInEveryMode("SELECT id FROM 't'", "0", "99", "101");
        assertInEveryMode("SELECT count(*) FROM 't'", "3");
        assertThat(rowsOf("SELECT min(id), max(id) FROM 't' WHERE id > 0")).containsExactly("99|101");
        Path vector = folder.resolve("dv")
                .resolve(Sandbox.filesUnder(folder.resolve("dv")).get(0));
        byte[] bytes = Files.readAllBytes(vector);
        bytes[bytes.length - 6]++;
        Files.write(vector, bytes);
        assertThat(messagesOf("FROM 't'")).contains("t/dv/deletion_vector_", "checksum is wrong");
    }

    @Test
    void whatTarnLacksIsRefusedByName() throws IOException {
        DeltaWriter table = new DeltaWriter(folder).create(SALES.add("v", VariantType.VARIANT), Map.of());
        assertThat(messagesOf("FROM 't'")).contains("the type variant for 'v'");
        Files.writeString(table.commitFile(1), """
                {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["timeLoops"],"writerFeatures":["timeLoops"]}}""");
        assertThat(messagesOf("FROM 't'")).contains("Delta table t", "timeLoops");
        Files.writeString(table.commitFile(1), "{\"add\":{\"pa");
        assertThat(messagesOf("FROM 't'")).contains("Cannot read the Delta table t");
        assertThat(messagesOf("FROM delta_scan('nothing')")).contains("no log in its _delta_log");
    }

    @Test
    void noOutputReplacesATablesFiles() throws IOException {
        DeltaWriter table = new DeltaWriter(folder).create(SALES, Map.of(), "city");
        AddFile file = table.append(in("Oslo"), ids(1, 2));
        for (Path path : List.of(table.pathOf(file), table.commitFile(1), folder.resolve("new.parquet"))) {
            assertThat(messagesOf("COPY (SELECT 2 AS id) TO '%s'"
                            .formatted(sandbox.root().relativize(path))))
                    .contains("would write into the Delta table");
        }
        String copy = "COPY (SELECT 2 AS id, 'x' AS item) TO '%s' (FORMAT parquet, PARTITION_BY item);";
        for (String path : List.of("t", "t/city=Oslo")) {
            assertThat(messagesOf(copy.formatted(path))).contains("would write into the Delta table");
        }
    }

    @Test
    void aLogLeadsAConfinedScriptNowhereThatItCannotGoItself() throws IOException {
        DeltaWriter table = new DeltaWriter(folder).create(SALES, Map.of());
        AddFile file = table.append(Map.of(), ids(1, 2));
        Path outside = Files.move(table.pathOf(file), sandbox.folder().resolve("secret.parquet"));
        Files.createSymbolicLink(folder.resolve("link.parquet"), outside);
        String commit = Files.readString(table.commitFile(1));
        Map<String, String> refusals = Map.of(
                outside.toUri().toString(),
                "out of the root",
                "link.parquet",
                "out of the root",
                "%2E%2E/../secret.parquet",
                "does not follow",
                sandbox.root().resolve(".tarn/a.parquet").toString(),
                "Tarn's own files",
                "s3://other/a.parquet",
                "nothing is mounted");
        for (Map.Entry<String, String> refusal : refusals.entrySet()) {
            Files.writeString(table.commitFile(1), commit.replace(file.getPath(), refusal.getKey()));
            assertThat(messagesOf(sandbox.settings().confined(Set.of()), "FROM 't'"))
                    .contains(refusal.getValue());
        }
        Files.writeString(
                table.commitFile(1),
                commit.replace(file.getPath(), outside.toUri().toString()));
        assertThat(messagesOf("FROM 't'"))
                .as("a shallow clone of the user's own")
                .isEmpty();
    }
}
