package dev.tarn.connectors.delta;

import static io.delta.kernel.internal.util.ColumnMapping.getColumnId;
import static io.delta.kernel.internal.util.ColumnMapping.getColumnMappingMode;
import static io.delta.kernel.internal.util.ColumnMapping.getPhysicalName;

import dev.tarn.connectors.lake.ColumnMapping;
import dev.tarn.connectors.lake.LakeLog;
import dev.tarn.connectors.lake.ParquetRows;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.value.UnixTimes;
import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.internal.util.PartitionUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A table's columns: those in its files, and then those that it is partitioned by. */
final class DeltaSchema {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC);

    private final ColumnMappingMode mode;
    private final List<StructField> stored = new ArrayList<>();
    private final List<StructField> partitions = new ArrayList<>();
    private final List<Integer> shown;
    private final Plan.Extract plan;

    DeltaSchema(Snapshot snapshot, LakeLog log) {
        mode = getColumnMappingMode(snapshot.getTableProperties());
        List<StructField> all = snapshot.getSchema().fields();
        for (StructField field : all) {
            (snapshot.getPartitionColumnNames().stream().anyMatch(field.getName()::equalsIgnoreCase)
                            ? partitions
                            : stored)
                    .add(field);
        }
        shown = all.stream()
                .map(field ->
                        stored.contains(field) ? stored.indexOf(field) : stored.size() + partitions.indexOf(field))
                .toList();
        plan = ParquetRows.plan(
                KernelTypes.fieldsOf(stored, log::lacks),
                KernelTypes.fieldsOf(partitions, log::lacks),
                mode == ColumnMappingMode.NONE
                        ? ParquetRows.FORMAT
                        : ColumnMapping.unnamed(partsOf(new StructType(stored))).format());
    }

    Plan.Extract plan() {
        return plan;
    }

    /** The plan's fields, as Kernel has them. */
    List<StructField> stored() {
        return stored;
    }

    List<Integer> shown() {
        return shown;
    }

    private List<ColumnMapping> partsOf(DataType type) {
        if (type instanceof StructType struct) {
            return struct.fields().stream()
                    .map(field -> new ColumnMapping(
                            field.getName(),
                            mode == ColumnMappingMode.ID ? getColumnId(field) : ColumnMapping.NO_ID,
                            List.of(getPhysicalName(field)),
                            partsOf(field.getDataType())))
                    .toList();
        }
        List<DataType> parts = type instanceof ArrayType list
                ? List.of(list.getElementType())
                : type instanceof MapType map ? List.of(map.getKeyType(), map.getValueType()) : List.of();
        return parts.stream().map(part -> ColumnMapping.unnamed(partsOf(part))).toList();
    }

    /** In the protocol, an empty text is null for every type. */
    List<Expr.Constant> partitionValues(Map<String, String> texts) {
        Map<String, String> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        byName.putAll(texts);
        List<Expr.Constant> values = new ArrayList<>();
        for (StructField column : partitions) {
            String text = byName.get(mode == ColumnMappingMode.NONE ? column.getName() : getPhysicalName(column));
            values.add(Boxing.constantOf(
                    text == null || text.isEmpty() ? null : valueOf(text, column.getDataType()),
                    plan.virtual().get(values.size()).type()));
        }
        return List.copyOf(values);
    }

    /** Kernel would take a time through this machine's zone and the Julian calendar, and bytes through its charset. */
    private static Object valueOf(String text, DataType type) {
        if (type instanceof DateType) {
            return Math.toIntExact(LocalDate.parse(text).toEpochDay());
        }
        if (type instanceof TimestampType || type instanceof TimestampNTZType) {
            Instant time = Instant.from(TIME.parse(text.replace(' ', 'T')));
            return time.getEpochSecond() * UnixTimes.MICROS + time.get(ChronoField.MICRO_OF_SECOND);
        }
        return type instanceof BinaryType
                ? text.getBytes(StandardCharsets.UTF_8)
                : PartitionUtils.literalForPartitionValue(type, text).getValue();
    }
}
