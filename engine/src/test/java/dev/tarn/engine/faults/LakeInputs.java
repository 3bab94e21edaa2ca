package dev.tarn.engine.faults;

import dev.tarn.engine.lake.DeltaWriter;
import dev.tarn.engine.lake.IcebergWriter;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;

/** A Delta table and an Iceberg table, each with the ids of a {@link Bench} and a deleted row of every kind. */
final class LakeInputs {
    private LakeInputs() {}

    static void writeDelta(Path folder) throws IOException {
        var table = new DeltaWriter(folder)
                .create(new StructType().add("id", IntegerType.INTEGER), Map.of("delta.enableDeletionVectors", "true"));
        String[] rows = IntStream.range(0, Bench.ROWS)
                .mapToObj(id -> "{'id':" + id + "}")
                .toArray(String[]::new);
        table.deleteRows(table.append(Map.of(), rows), false, 3, 20);
        table.checkpoint();
        table.append(Map.of(), "{'id':-1}");
    }

    static void writeIceberg(Path folder) throws IOException {
        var schema = new Schema(Types.NestedField.required(1, "id", Types.IntegerType.get()));
        var table = IcebergWriter.create(folder, schema, PartitionSpec.unpartitioned(), Map.of());
        DataFile file =
                table.append(IntStream.range(0, Bench.ROWS).mapToObj(table::row).toArray(Record[]::new));
        table.deleteByPosition(Map.of(file, List.of(3L, 20L)));
        table.deleteByValue(null, "id", 4, 21).commit();
    }
}
