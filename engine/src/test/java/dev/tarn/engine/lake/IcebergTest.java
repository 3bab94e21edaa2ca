package dev.tarn.engine.lake;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergTest extends LakeContract {
    private static final Schema SALES = new Schema(
            optional(1, "id", Types.IntegerType.get()),
            optional(2, "city", Types.StringType.get()),
            optional(3, "item", Types.StringType.get()));
    private static final PartitionSpec BY_CITY =
            PartitionSpec.builderFor(SALES).identity("city").build();

    private IcebergWriter sales(PartitionSpec spec, int formatVersion) {
        return IcebergWriter.create(
                folder,
                SALES,
                spec,
                Map.of("format-version", Integer.toString(formatVersion), "write.parquet.row-group-size-bytes", "1"));
    }

    private void assertRowsAreIcebergs(Table table, int count) throws IOException {
        List<String> expected = new ArrayList<>();
        try (var rows = IcebergGenerics.read(table).build()) {
            rows.forEach(row ->
                    expected.add(IntStream.range(0, table.schema().columns().size())
                            .mapToObj(column -> Objects.toString(row.get(column), "NULL"))
                            .collect(Collectors.joining("|"))));
        }
        assertThat(expected).hasSize(count);
        assertInEveryMode("FROM 't'", expected.toArray(String[]::new));
        assertThat(rowsOf("SELECT count(*) FROM 't'")).containsExactly(Integer.toString(count));
    }

    @Test
    @Tag("slow")
    void everyTypeKeepsItsValueThroughRenamesAndWidening() throws IOException {
        var point = Types.StructType.of(optional(20, "x", Types.IntegerType.get()));
        var schema = new Schema(
                optional(1, "n", Types.IntegerType.get()),
                optional(2, "d", Types.DecimalType.of(9, 2)),
                optional(3, "t", Types.TimeType.get()),
                optional(4, "ts", Types.TimestampType.withZone()),
                optional(5, "u", Types.UUIDType.get()),
                optional(6, "f", Types.FloatType.get()),
                optional(7, "l", Types.ListType.ofOptional(10, point)),
                optional(8, "m", Types.MapType.ofOptional(11, 12, Types.StringType.get(), Types.DateType.get())),
                optional(9, "gone", Types.StringType.get()));
        var writer = IcebergWriter.create(
                folder,
                schema,
                PartitionSpec.builderFor(schema)
                        .identity("n")
                        .identity("d")
                        .identity("u")
                        .identity("f")
                        .identity("ts")
                        .build(),
                Map.of("format-version", "3"));
        writer.append(writer.row(
                1,
                new BigDecimal("2.50"),
                LocalTime.of(1, 2, 3),
                OffsetDateTime.parse("2020-01-02T03:04:05Z"),
                new UUID(1, 2),
                0.5f,
                List.of(IcebergWriter.recordOf(point, 7)),
                Map.of("k", LocalDate.of(2020, 1, 2)),
                "old"));
        long first = writer.snapshotId();
        Table table = writer.table();
        table.updateSchema()
                .renameColumn("t", "clock")
                .renameColumn("l.element.x", "y")
                .deleteColumn("gone")
                .updateColumn("n", Types.LongType.get())
                .updateColumn("d", Types.DecimalType.of(30, 2))
                .updateColumn("f", Types.DoubleType.get())
                .commit();
        table.updateSchema()
                .addColumn("gone", Types.StringType.get())
                .addColumn("t", Types.LongType.get(), Expressions.lit(42L))
                .commit();
        assertInEveryMode(
                "SELECT COLUMNS(*)::VARCHAR FROM 't' WHERE n = 1 AND d = 2.5 AND gone IS NULL AND ts < '2020-01-03'",
                "1|2.50|01:02:03|2020-01-02 03:04:05+00|00000000-0000-0001-0000-000000000002|0.5|[{'y': 7}]|{k=2020-01-02}|NULL|42");
        assertThat(rowsOf("SELECT l[1].x, gone FROM iceberg_scan('t', snapshot_from_id = " + first
                        + ") WHERE gone = 'old'"))
                .containsExactly("7|old");
    }

    @Test
    @Tag("slow")
    void aSnapshotIsNamedByIdTimeTagOrFile() throws IOException {
        IcebergWriter writer = sales(BY_CITY, 1);
        assertThat(rowsOf("FROM 't'")).isEmpty();
        DataFile first = writer.append(writer.row(1, "Oslo", "tea"));
        long id = writer.snapshotId();
        Instant time = Instant.ofEpochMilli(writer.table().currentSnapshot().timestampMillis());
        writer.table().manageSnapshots().createTag("audit", id).commit();
        writer.append(writer.row(2, null, "yam"));
        writer.table().newDelete().deleteFile(first).commit();
        assertThat(rowsOf("FROM 't'")).containsExactly("2|NULL|yam");
        for (String arguments : List.of(
                "'t', snapshot_from_id = " + id,
                "'t', ref = 'audit'",
                "'t', snapshot_from_timestamp = '" + time + "'",
                "'t/metadata/v2.metadata.json'")) {
            assertThat(rowsOf("FROM iceberg_scan(" + arguments + ")")).containsExactly("1|Oslo|tea");
        }
        assertThat(messagesOf("FROM iceberg_scan('t', ref = 'nothing')")).contains("Iceberg table t", "nothing");
        assertThat(messagesOf("FROM iceberg_scan('t', ref = 'audit', snapshot_from_id = 1)"))
                .contains("more than one version");
    }

    @Test
    void aCatalogsTableIsReadWhereItWasMovedUnlessItsLatestFileIsInDoubt() throws IOException {
        IcebergWriter writer = sales(BY_CITY, 2);
        writer.deleteByPosition(
                Map.of(writer.append(writer.row(1, "Oslo", "tea"), writer.row(2, "Oslo", "yam")), List.of(0L)));
        Path metadata = Files.move(folder, folder.resolveSibling("moved")).resolve("metadata");
        assertThat(rowsOf("SELECT id FROM 'moved'")).containsExactly("2");
        for (int version = 1; version <= 3; version++) {
            Files.move(
                    metadata.resolve("v" + version + ".metadata.json"),
                    metadata.resolve("0000" + version + "-a.metadata.json"));
        }
        for (String staleHint : List.of("3", "00002-a")) {
            Files.writeString(metadata.resolve("version-hint.text"), staleHint);
            assertThat(messagesOf("FROM 'moved'"))
                    .contains("error", "committed", "iceberg_scan('moved/metadata/00003-a.metadata.json')");
        }
        Files.writeString(metadata.resolve("version-hint.text"), "00003-a\n");
        assertThat(rowsOf("SELECT id FROM 'moved'")).containsExactly("2");
        Files.delete(metadata.resolve("version-hint.text"));
        assertThat(messagesOf("FROM 'moved'")).contains("error", "committed");
        Files.copy(metadata.resolve("00002-a.metadata.json"), metadata.resolve("00003-b.metadata.json"));
        assertThat(messagesOf("FROM 'moved'")).contains("error", "00003-a", "00003-b");
        assertThat(rowsOf("SELECT id FROM iceberg_scan('moved/metadata/00003-a.metadata.json')"))
                .containsExactly("2");
    }

    @Test
    void filesThatTransformsOrStatisticsRuleOutAreNotEvenLookedFor() throws IOException {
        IcebergWriter writer =
                sales(PartitionSpec.builderFor(SALES).bucket("city", 64).build(), 2);
        writer.table()
                .updateProperties()
                .set("write.metadata.metrics.column.city", "none")
                .commit();
        writer.append(writer.row(1, "Oslo", "tea"), writer.row(2, "Oslo", null));
        Files.delete(Path.of(writer.append(writer.row(10, "Lima", "yam")).location()));
        for (String condition :
                List.of("city = 'Oslo'", "id < 10", "id IN (1, 2, 99)", "item = 'tea' OR item IS NULL")) {
            assertThat(rowsOf("SELECT sum(id) FROM 't' WHERE " + condition)).containsExactly("3");
        }
        assertThat(messagesOf("FROM 't' WHERE id < 3000000000")).contains("is missing");
    }

    /** The first file has several row groups, and so several splits. */
    @ParameterizedTest
    @Tag("slow")
    @ValueSource(ints = {2, 3})
    void rowsAreDeletedByPosition(int formatVersion) throws IOException {
        IcebergWriter writer = sales(BY_CITY, formatVersion);
        DataFile large = writer.append(IntStream.range(0, 350)
                .mapToObj(id -> writer.row(id, "Oslo", "x" + id))
                .toArray(Record[]::new));
        assertThat(large.splitOffsets()).hasSizeGreaterThan(2);
        Map<DataFile, List<Long>> positions = Map.of(
                large,
                LongStream.range(0, 350).filter(row -> row % 50 != 7).boxed().toList(),
                writer.append(writer.row(400, "Oslo", "a"), writer.row(401, "Oslo", "b")),
                List.of(1L));
        if (formatVersion == 2) {
            writer.deleteByPosition(positions);
        } else {
            writer.deleteByVector(positions);
        }
        assertRowsAreIcebergs(writer.table(), 8);
        assertThat(rowsOf("SELECT item FROM 't' WHERE id >= 300 ORDER BY id")).containsExactly("x307", "a");
    }

    @Test
    void rowsAreDeletedByValueOnlyIfOlderAndInThePartition() throws IOException {
        IcebergWriter writer = sales(BY_CITY, 2);
        DataFile oslo = writer.append(
                writer.row(1, "Oslo", "a"),
                writer.row(null, "Oslo", "b"),
                writer.row(3, "Oslo", "c"),
                writer.row(4, "Oslo", "d"));
        writer.append(writer.row(1, "Lima", "e"), writer.row(5, "Lima", "d"));
        writer.deleteByValue(oslo.partition(), "id", 1, null)
                .addRows(writer.write(FileFormat.PARQUET, writer.row(1, "Oslo", "upserted")))
                .commit();
        writer.table().updateSpec().removeField("city").commit();
        writer.deleteByValue(null, "item", "d").commit();
        writer.append(writer.row(6, "Rome", "d"));
        assertRowsAreIcebergs(writer.table(), 4);
        writer.table().updateSchema().deleteColumn("item").commit();
        assertThat(rowsOf("FROM 't' WHERE id > 1 ORDER BY id")).containsExactly("3|Oslo", "6|Rome");
    }

    @Test
    void aStructsFieldIsFoundByItsIdAndNotByItsName() throws IOException {
        var pair = Types.StructType.of(
                optional(10, "a", Types.IntegerType.get()), optional(11, "b", Types.IntegerType.get()));
        var writer = IcebergWriter.create(
                folder, new Schema(optional(1, "s", pair)), PartitionSpec.unpartitioned(), Map.of());
        writer.append(writer.row(IcebergWriter.recordOf(pair, 1, 2)));
        Table table = writer.table();
        table.updateSchema().deleteColumn("s.a").commit();
        table.updateSchema().renameColumn("s.b", "a").commit();
        table.updateSchema().addColumn("s", "b", Types.StringType.get()).commit();
        assertThat(rowsOf("SELECT s.a, s.b FROM 't' WHERE s.a = 2")).containsExactly("2|NULL");
        table.updateSchema().deleteColumn("s.a").commit();
        assertThat(rowsOf("SELECT s, s.b FROM 't'")).containsExactly("[NULL]|NULL");
    }

    @Test
    void aHiveTablesFileIsReadByItsNameMappingAndItsPartition() throws IOException {
        IcebergWriter writer = sales(BY_CITY, 2);
        assertThat(messagesOf("COPY (SELECT 'tea' AS item, 1 AS id) TO 'hive.parquet'"))
                .isEmpty();
        Path file = Files.move(sandbox.root().resolve("hive.parquet"), folder.resolve("hive.parquet"));
        Table table = writer.table();
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withPath(file.toString())
                        .withFileSizeInBytes(Files.size(file))
                        .withRecordCount(1)
                        .withPartitionPath("city=Oslo")
                        .build())
                .commit();
        assertThat(messagesOf("FROM 't'")).contains("no field ids");
        table.updateProperties()
                .set("schema.name-mapping.default", NameMappingParser.toJson(MappingUtil.create(table.schema())))
                .commit();
        table.updateSchema().renameColumn("item", "thing").commit();
        assertThat(rowsOf("SELECT id, city, thing FROM 't' WHERE city = 'Oslo'"))
                .containsExactly("1|Oslo|tea");
    }

    @Test
    @Tag("slow")
    void whatTarnLacksIsRefusedByName() throws IOException {
        IcebergWriter writer = sales(PartitionSpec.unpartitioned(), 3);
        writer.table()
                .newAppend()
                .appendFile(writer.write(FileFormat.AVRO, writer.row(1, "Oslo", "tea")))
                .commit();
        assertThat(messagesOf("FROM 't'")).contains("data files in AVRO");
        Files.writeString(Path.of(writer.table().currentSnapshot().manifestListLocation()), "rubbish");
        assertThat(messagesOf("FROM 't'")).contains("Cannot read the Iceberg table t");

        PathUtils.deleteDirectory(folder);
        sales(PartitionSpec.unpartitioned(), 3)
                .table()
                .updateSchema()
                .addColumn("v", Types.VariantType.get())
                .commit();
        assertThat(messagesOf("FROM 't'")).contains("the type variant for 'v'");

        PathUtils.deleteDirectory(folder);
        writer = sales(PartitionSpec.unpartitioned(), 3);
        writer.table()
                .updateSchema()
                .addColumn("at", Types.TimestampNanoType.withoutZone())
                .commit();
        writer.deleteByValue(null, "at", LocalDateTime.parse("2020-01-02T03:04:05.000000001"))
                .commit();
        assertThat(messagesOf("FROM 't'")).contains("equality deletes by nanoseconds");
    }
}
