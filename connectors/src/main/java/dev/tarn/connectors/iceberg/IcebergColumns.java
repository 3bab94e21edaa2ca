package dev.tarn.connectors.iceberg;

import dev.tarn.connectors.lake.ColumnMapping;
import dev.tarn.connectors.lake.LakeLog;
import dev.tarn.connectors.lake.ParquetRows;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Iceberg's columns and values as SQL's. */
final class IcebergColumns {
    private final LakeLog log;

    /** For files that were written before they were the table's, and so have no field ids. */
    private final Optional<NameMapping> names;

    IcebergColumns(Table table, LakeLog log) {
        this.log = log;
        names = Optional.ofNullable(table.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
                .map(NameMappingParser::fromJson);
    }

    Plan.Extract planFor(List<NestedField> columns, List<Field> virtual) {
        return ParquetRows.plan(
                columns.stream()
                        .map(column -> new Field(column.name(), typeOf(column)))
                        .toList(),
                virtual,
                ColumnMapping.unnamed(columns.stream().map(this::mappingOf).toList())
                        .format());
    }

    private ColumnMapping mappingOf(NestedField field) {
        return new ColumnMapping(
                field.name(),
                field.fieldId(),
                names.map(mapping -> mapping.find(field.fieldId()))
                        .map(MappedField::names)
                        .map(List::copyOf)
                        .orElse(List.of()),
                partsOf(field).stream().map(this::mappingOf).toList());
    }

    private static List<NestedField> partsOf(NestedField field) {
        return field.type().isNestedType() ? field.type().asNestedType().fields() : List.of();
    }

    private Type typeOf(NestedField field) {
        List<Field> parts = new ArrayList<>();
        for (NestedField part : partsOf(field)) {
            if (part.initialDefault() != null) {
                throw log.lacks("a default for '" + part.name() + "' inside '" + field.name() + "'");
            }
            parts.add(new Field(part.name(), typeOf(part)));
        }
        Type type = switch (field.type().typeId()) {
            case BOOLEAN -> Type.BOOL;
            case INTEGER -> Type.INT;
            case LONG -> Type.LONG;
            case FLOAT -> Type.of(Kind.FLOAT);
            case DOUBLE -> Type.DOUBLE;
            case DATE -> Type.DATE;
            case TIME -> Type.TIME;
            case TIMESTAMP ->
                ((Types.TimestampType) field.type()).shouldAdjustToUTC() ? Type.TIMESTAMP_TZ : Type.TIMESTAMP;
            case TIMESTAMP_NANO ->
                ((Types.TimestampNanoType) field.type()).shouldAdjustToUTC() ? Type.TIMESTAMP_TZ : Type.TIMESTAMP;
            case STRING -> Type.STRING;
            case UUID -> Type.of(Kind.GUID);
            case FIXED, BINARY -> Type.BINARY;
            case DECIMAL ->
                Type.decimal(
                        ((Types.DecimalType) field.type()).precision(), ((Types.DecimalType) field.type()).scale());
            case STRUCT -> Type.recordOf(parts);
            case LIST -> Type.listOf(parts.get(0).type());
            case MAP -> Type.mapOf(parts.get(0).type(), parts.get(1).type());
            default -> throw log.lacks("the type " + field.type() + " for '" + field.name() + "'");
        };
        return type.orNull();
    }

    static boolean hasNanos(NestedField field) {
        return field.type() instanceof Types.TimestampNanoType;
    }

    /** Takes a value as the library holds it in a partition or a default. */
    Expr.Constant constantOf(@Nullable Object value, NestedField column) {
        Type type = typeOf(column);
        Object plain = value;
        if (value instanceof CharSequence text) {
            plain = text.toString();
        } else if (value instanceof ByteBuffer bytes) {
            plain = ByteBuffers.toByteArray(bytes);
        } else if (value instanceof Long nanos && hasNanos(column)) {
            plain = Math.floorDiv(nanos, 1000);
        } else if (value instanceof Number real && type.kind().isFloating()) {
            // Its column may have been widened before or after the snapshot.
            plain = type.kind() == Kind.FLOAT ? (Object) real.floatValue() : (Object) real.doubleValue();
        }
        return Boxing.constantOf(plain, type);
    }
}
