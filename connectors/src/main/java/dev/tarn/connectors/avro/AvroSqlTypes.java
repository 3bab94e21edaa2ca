package dev.tarn.connectors.avro;

import dev.tarn.connectors.values.StoredIntervals;
import dev.tarn.core.type.Digits;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Which of Avro's types and SQL's stand for each other. One names the records of one schema. */
final class AvroSqlTypes {
    /** The property that names an integer type which Avro lacks. Other readers pass over it. */
    private static final String NOTE = "sqlType";

    private static final List<Type> NOTED = Stream.concat(
                    Stream.of(Kind.SBYTE, Kind.BYTE, Kind.SHORT, Kind.USHORT, Kind.UINT, Kind.ULONG)
                            .map(Type::of),
                    Stream.of(Type.HUGEINT))
            .toList();
    private static final String LOGICAL_TYPE = "logicalType";

    private int names;

    /** Whether it is Iceberg's form of a map whose keys are not strings: an array of records of a key and a value. */
    static boolean holdsEntries(Schema schema) {
        return schema.getType() == Schema.Type.ARRAY
                && "map".equals(schema.getProp(LOGICAL_TYPE))
                && schema.getElementType().getType() == Schema.Type.RECORD
                && schema.getElementType().getFields().size() == 2;
    }

    static List<Field> columnsOf(Schema schema) {
        return schema.getType() == Schema.Type.RECORD ? fieldsOf(schema, List.of()) : List.of();
    }

    private static List<Field> fieldsOf(Schema record, List<String> enclosing) {
        List<String> deeper = Stream.concat(enclosing.stream(), Stream.of(record.getFullName()))
                .toList();
        return record.getFields().stream()
                .map(field -> new Field(field.name(), typeOf(field.schema(), deeper)))
                .toList();
    }

    /** A union of several types, or a record inside itself, is text. */
    private static Type typeOf(Schema any, List<String> enclosing) {
        List<Schema> branches = AvroTypes.withoutNull(any);
        if (branches.size() != 1 || enclosing.contains(branches.get(0).getFullName())) {
            return branches.isEmpty() ? Type.UNKNOWN : Type.STRING;
        }
        Schema schema = branches.get(0);
        if (holdsEntries(schema)) {
            List<Field> entry = fieldsOf(schema.getElementType(), enclosing);
            return Type.mapOf(entry.get(0).type(), entry.get(1).type());
        }
        return switch (schema.getType()) {
            case RECORD -> schema.getFields().isEmpty() ? Type.STRING : Type.recordOf(fieldsOf(schema, enclosing));
            case ARRAY -> Type.listOf(typeOf(schema.getElementType(), enclosing));
            case MAP -> Type.mapOf(Type.STRING, typeOf(schema.getValueType(), enclosing));
            default ->
                NOTED.stream()
                        .filter(type -> SqlTypes.nameOf(type).equals(schema.getProp(NOTE)))
                        .findFirst()
                        .orElseGet(() -> scalarOf(schema))
                        .withNullable(any.isNullable());
        };
    }

    static Type scalarOf(Schema schema) {
        String logical = AvroTypes.logicalName(schema);
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return decimal.getPrecision() > Type.LONG_DECIMAL_DIGITS
                    ? Type.DOUBLE
                    : Type.decimal(decimal.getPrecision(), decimal.getScale());
        }
        if (AvroTypes.timeUnits(schema) > 0) {
            return logical.startsWith("local-") ? Type.TIMESTAMP : Type.TIMESTAMP_TZ;
        }
        return switch (logical) {
            case "date" -> Type.DATE;
            case "time-millis", "time-micros" -> Type.TIME;
            case "duration" -> Type.INTERVAL;
            default -> Type.of(AvroTypes.kindOf(schema));
        };
    }

    Schema schemaOf(Type type) {
        return type.nullable() && type.kind() != Kind.UNKNOWN
                ? Schema.createUnion(Schema.create(Schema.Type.NULL), ofPresent(type))
                : ofPresent(type);
    }

    private Schema ofPresent(Type type) {
        Schema schema = switch (type.kind()) {
            case UNKNOWN -> Schema.create(Schema.Type.NULL);
            case SHORT_DECIMAL, LONG_DECIMAL -> AvroTypes.decimal(type.precision(), type.scale());
            case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case TIME -> LogicalTypes.timeMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case TIMESTAMP -> LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case TIMESTAMP_TZ -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case INTERVAL ->
                LogicalTypes.duration()
                        .addToSchema(Schema.createFixed("Interval" + ++names, null, null, StoredIntervals.BYTES));
            case ARRAY -> Schema.createArray(schemaOf(type.element()));
            case MAP -> ofMap(type.element(), schemaOf(type.arguments().get(1)));
            case RECORD ->
                record(type.namedFields().stream()
                        .map(field -> AvroTypes.field(field.name(), schemaOf(field.type())))
                        .toList());
            default -> AvroTypes.ofPresent(type, Digits.NONE);
        };
        if (NOTED.stream().anyMatch(type::isLike)) {
            schema.addProp(NOTE, SqlTypes.nameOf(type));
        }
        return schema;
    }

    private Schema ofMap(Type key, Schema value) {
        if (key.kind() == Kind.STRING) {
            return Schema.createMap(value);
        }
        Schema entries = Schema.createArray(
                record(List.of(AvroTypes.field("key", ofPresent(key)), AvroTypes.field("value", value))));
        entries.addProp(LOGICAL_TYPE, "map");
        return entries;
    }

    private Schema record(List<Schema.Field> fields) {
        return Schema.createRecord("Struct" + ++names, null, null, false, fields);
    }
}
