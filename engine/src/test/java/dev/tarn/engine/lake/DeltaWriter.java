package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.store.Location;
import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import io.delta.kernel.internal.deletionvectors.DeletionVectorStoredBitmap;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.PartitionUtils;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.transaction.DataLayoutSpec;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.DataFileStatus;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Changes a table through Delta Kernel and its default engine. Each call is one version. */
public record DeltaWriter(Path folder) {
    private static final Engine ENGINE = DefaultEngine.create(new Configuration());

    public DeltaWriter create(StructType schema, Map<String, String> properties, String... partitionColumns) {
        var builder = TableManager.buildCreateTableTransaction(folder.toString(), schema, "test")
                .withTableProperties(properties);
        if (partitionColumns.length > 0) {
            builder = builder.withDataLayoutSpec(DataLayoutSpec.partitioned(
                    Stream.of(partitionColumns).map(Column::new).toList()));
        }
        builder.build(ENGINE).commit(ENGINE, CloseableIterable.emptyIterable());
        return this;
    }

    Snapshot snapshot() {
        return TableManager.loadSnapshot(folder.toString()).build(ENGINE);
    }

    /** Adds a file. Each row is a JSON object, with single quotes and under the columns' present names. */
    public AddFile append(Map<String, Literal> partition, String... rows) throws IOException {
        Snapshot snapshot = snapshot();
        var mode = ColumnMapping.getColumnMappingMode(snapshot.getTableProperties());
        var logical = new StructType(snapshot.getSchema().fields().stream()
                .filter(field -> !partition.containsKey(field.getName()))
                .toList());
        StructType physical = ColumnMapping.convertToPhysicalSchema(logical, snapshot.getSchema(), mode);
        ColumnVector json = VectorUtils.buildColumnVector(
                Stream.of(rows)
                        .map(row -> withPhysicalNames(row.replace('\'', '"'), logical))
                        .toList(),
                StringType.STRING);
        ColumnarBatch batch = ENGINE.getJsonHandler().parseJson(json, physical, Optional.empty());
        DataFileStatus file = ENGINE.getParquetHandler()
                .writeParquetFiles(
                        folder.resolve("part " + snapshot.getVersion() + "%").toString(),
                        Utils.singletonCloseableIterator(new FilteredColumnarBatch(batch, Optional.empty())),
                        physical.fields().stream()
                                .filter(field -> !field.getDataType().isNested())
                                .map(field -> new Column(field.getName()))
                                .toList())
                .toInMemoryList()
                .get(0);
        AddFile added = AddFile.convertDataFileStatus(
                physical,
                folder.toUri(),
                file,
                PartitionUtils.toPhysicalPartitionValues(snapshot.getSchema(), partition, mode),
                true,
                Map.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
        commit(SingleAction.createAddFileSingleAction(added.toRow()));
        return added;
    }

    private static String withPhysicalNames(String json, StructType schema) {
        String renamed = json;
        for (StructField field : schema.fields()) {
            renamed =
                    renamed.replace('"' + field.getName() + "\":", '"' + ColumnMapping.getPhysicalName(field) + "\":");
            renamed = field.getDataType() instanceof StructType inner ? withPhysicalNames(renamed, inner) : renamed;
        }
        return renamed;
    }

    void remove(AddFile file) {
        commit(removalOf(file));
    }

    private static Row removalOf(AddFile file) {
        return SingleAction.createRemoveFileSingleAction(file.toRemoveFileRow(true, Optional.empty()));
    }

    /** Kernel writes no bitmaps, so this follows the protocol, and has Kernel's reader confirm that. */
    public void deleteRows(AddFile file, boolean inline, long... positions) throws IOException {
        var bitmap = new ByteArrayOutputStream();
        var out = new DataOutputStream(bitmap);
        out.writeInt(Integer.reverseBytes(1_681_511_377));
        Roaring64NavigableMap.bitmapOf(positions).serializePortable(out);
        byte[] bytes = bitmap.toByteArray();
        UUID id = UUID.randomUUID();
        var vector = inline
                ? new DeletionVectorDescriptor(
                        "i", Base85Codec.encodeBytes(bytes), Optional.empty(), bytes.length, positions.length)
                : new DeletionVectorDescriptor(
                        "u", "dv" + Base85Codec.encodeUUID(id), Optional.of(1), bytes.length, positions.length);
        if (!inline) {
            var crc = new CRC32();
            crc.update(bytes);
            Files.write(
                    Files.createDirectories(folder.resolve("dv")).resolve("deletion_vector_" + id + ".bin"),
                    ByteBuffer.allocate(bytes.length + 9)
                            .put((byte) 1)
                            .putInt(bytes.length)
                            .put(bytes)
                            .putInt((int) crc.getValue())
                            .array());
        }
        assertThat(new DeletionVectorStoredBitmap(vector, Optional.of(folder.toString()))
                        .load(ENGINE.getFileSystemClient())
                        .toArray())
                .containsExactly(positions);
        StructType physical = ColumnMapping.convertToPhysicalSchema(
                snapshot().getSchema(),
                snapshot().getSchema(),
                ColumnMapping.getColumnMappingMode(snapshot().getTableProperties()));
        commit(
                removalOf(file),
                SingleAction.createAddFileSingleAction(AddFile.createAddFileRow(
                        physical,
                        file.getPath(),
                        file.getPartitionValues(),
                        file.getSize(),
                        file.getModificationTime(),
                        true,
                        Optional.of(vector),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        file.getStats(physical))));
    }

    void alter(UnaryOperator<List<StructField>> change) {
        Snapshot snapshot = snapshot();
        snapshot.buildUpdateTableTransaction("test", Operation.MANUAL_UPDATE)
                .withUpdatedSchema(
                        new StructType(change.apply(snapshot.getSchema().fields())))
                .build(ENGINE)
                .commit(ENGINE, CloseableIterable.emptyIterable());
    }

    /** Also deletes the commits before it, as a log's clean-up does. */
    public void checkpoint() throws IOException {
        Snapshot snapshot = snapshot();
        snapshot.writeCheckpoint(ENGINE);
        for (long version = 0; version < snapshot.getVersion(); version++) {
            Files.delete(commitFile(version));
        }
    }

    Path commitFile(long version) {
        return folder.resolve("_delta_log/%020d.json".formatted(version));
    }

    Path pathOf(AddFile file) {
        return folder.resolve(Location.decode(file.getPath()));
    }

    private void commit(Row... actions) {
        snapshot()
                .buildUpdateTableTransaction("test", Operation.WRITE)
                .build(ENGINE)
                .commit(
                        ENGINE,
                        CloseableIterable.inMemoryIterable(
                                Utils.toCloseableIterator(List.of(actions).iterator())));
    }
}
