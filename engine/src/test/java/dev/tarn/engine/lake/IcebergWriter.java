package dev.tarn.engine.lake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;

/** Changes a table through Iceberg's own writers. Each call is one snapshot. */
public record IcebergWriter(Table table) {
    public static IcebergWriter create(Path folder, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        return new IcebergWriter(
                new HadoopTables(new Configuration()).create(schema, spec, properties, folder.toString()));
    }

    static Record recordOf(Types.StructType type, Object... values) {
        Record record = GenericRecord.create(type);
        IntStream.range(0, values.length).forEach(index -> record.set(index, values[index]));
        return record;
    }

    public Record row(Object... values) {
        return recordOf(table.schema().asStruct(), values);
    }

    long snapshotId() {
        return table.currentSnapshot().snapshotId();
    }

    /** Adds one file, in the partition of its first row. */
    public DataFile append(Record... rows) throws IOException {
        DataFile file = write(FileFormat.PARQUET, rows);
        table.newAppend().appendFile(file).commit();
        return file;
    }

    DataFile write(FileFormat format, Record... rows) throws IOException {
        var partition = new PartitionKey(table.spec(), table.schema());
        partition.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(rows[0]));
        var writer = new GenericFileWriterFactory.Builder(table)
                .dataFileFormat(format)
                .build()
                .newDataWriter(newFile(format), table.spec(), table.spec().isPartitioned() ? partition : null);
        try (writer) {
            Stream.of(rows).forEach(writer::write);
        }
        return writer.toDataFile();
    }

    private OutputFileFactory files(FileFormat format) {
        return OutputFileFactory.builderFor(table, 0, 0).format(format).build();
    }

    private EncryptedOutputFile newFile(FileFormat format) {
        return files(format).newOutputFile();
    }

    /** One delete file for all the data files, which are in one partition. */
    public void deleteByPosition(Map<DataFile, List<Long>> positions) throws IOException {
        DataFile any = positions.keySet().iterator().next();
        var writer = new GenericFileWriterFactory.Builder(table)
                .build()
                .newPositionDeleteWriter(
                        newFile(FileFormat.PARQUET), table.specs().get(any.specId()), any.partition());
        try (writer) {
            positions.keySet().stream()
                    .sorted(Comparator.comparing(DataFile::location))
                    .forEach(file -> positions
                            .get(file)
                            .forEach(position ->
                                    writer.write(PositionDelete.<Record>create().set(file.location(), position))));
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    }

    /** One Puffin file with a vector for each. */
    void deleteByVector(Map<DataFile, List<Long>> positions) throws IOException {
        var writer = new BaseDVFileWriter(files(FileFormat.PUFFIN), path -> null);
        try (writer) {
            positions.forEach((file, rows) -> rows.forEach(position ->
                    writer.delete(file.location(), position, table.specs().get(file.specId()), file.partition())));
        }
        RowDelta change = table.newRowDelta();
        writer.result().deleteFiles().forEach(change::addDeletes);
        change.commit();
    }

    /** The change is left for the caller to add to and commit. With no partition, the spec must have none. */
    public RowDelta deleteByValue(StructLike partition, String column, Object... values) throws IOException {
        Schema keys = table.schema().select(column);
        var writer = new GenericFileWriterFactory.Builder(table)
                .equalityFieldIds(new int[] {keys.columns().get(0).fieldId()})
                .equalityDeleteRowSchema(keys)
                .build()
                .newEqualityDeleteWriter(newFile(FileFormat.PARQUET), table.spec(), partition);
        try (writer) {
            Stream.of(values).forEach(value -> writer.write(recordOf(keys.asStruct(), new Object[] {value})));
        }
        return table.newRowDelta().addDeletes(writer.toDeleteFile());
    }
}
