package dev.tarn.connectors.avro;

import dev.tarn.connectors.values.FieldPath;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Digits;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.UnixTimes;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Which of Avro's types and U-SQL's stand for each other. */
final class AvroTypes {
    private static final int ULONG_DIGITS = 20;

    private AvroTypes() {}

    static String logicalName(Schema schema) {
        return schema.getLogicalType() == null ? "" : schema.getLogicalType().getName();
    }

    /** The units in a second if it is a timestamp, and otherwise 0. */
    static long timeUnits(Schema schema) {
        return switch (logicalName(schema).replaceFirst("^local-", "")) {
            case "timestamp-millis" -> UnixTimes.MILLIS;
            case "timestamp-micros" -> UnixTimes.MICROS;
            case "timestamp-nanos" -> UnixTimes.NANOS;
            default -> 0;
        };
    }

    static List<Schema> withoutNull(Schema schema) {
        return (schema.isUnion() ? schema.getTypes() : List.of(schema))
                .stream().filter(branch -> branch.getType() != Schema.Type.NULL).toList();
    }

    /** The columns that hold all of a file's records, with dotted names for nested ones. */
    static List<Field> columnsOf(Schema schema) {
        return columns(schema, "", List.of());
    }

    private static List<Field> columns(Schema any, String path, List<String> enclosing) {
        List<Schema> branches = withoutNull(any);
        if (branches.size() != 1 || enclosing.contains(branches.get(0).getFullName())) {
            return List.of(new Field(path, Type.STRING));
        }
        Schema schema = branches.get(0);
        return switch (schema.getType()) {
            case RECORD -> {
                List<String> deeper = Stream.concat(enclosing.stream(), Stream.of(schema.getFullName()))
                        .toList();
                yield schema.getFields().stream()
                        .flatMap(field -> columns(field.schema(), FieldPath.join(path, field.name()), deeper).stream())
                        .map(field -> any.isNullable()
                                ? new Field(field.name(), field.type().orNull())
                                : field)
                        .toList();
            }
            case ARRAY -> FieldPath.wrap(columns(schema.getElementType(), path, enclosing), Type::arrayOf);
            case MAP ->
                FieldPath.wrap(
                        columns(schema.getValueType(), path, enclosing),
                        value -> Type.of(Kind.MAP, Type.STRING, value));
            default -> List.of(new Field(path, Type.of(kindOf(schema)).withNullable(any.isNullable())));
        };
    }

    static Kind kindOf(Schema schema) {
        return switch (logicalName(schema)) {
            case "decimal" -> Kind.DECIMAL;
            case "uuid" -> Kind.GUID;
            case "date" -> Kind.DATE_TIME;
            default ->
                switch (schema.getType()) {
                    case BOOLEAN -> Kind.BOOL;
                    case INT -> Kind.INT;
                    case LONG -> timeUnits(schema) == 0 ? Kind.LONG : Kind.DATE_TIME;
                    case FLOAT -> Kind.FLOAT;
                    case DOUBLE -> Kind.DOUBLE;
                    case BYTES, FIXED -> Kind.BINARY;
                    default -> Kind.STRING;
                };
        };
    }

    /** The schema of an output for which the script gave none. */
    static Schema recordOf(Sink.File file) {
        var sql = new AvroSqlTypes();
        return Schema.createRecord(
                "Row",
                null,
                null,
                false,
                file.columns().stream()
                        .map(column -> field(
                                column.name(),
                                file.format().isForSql()
                                        ? sql.schemaOf(column.type())
                                        : schemaOf(column.type(), file.digitsOf(column))))
                        .toList());
    }

    static Schema.Field field(String name, Schema schema) {
        if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
            throw JobFailure.user(
                    "Avro cannot name a field '" + name + "'.",
                    "Rename the column with AS, using only ASCII letters, digits and underscores.");
        }
        return new Schema.Field(name, schema, null, schema.isNullable() ? Schema.Field.NULL_DEFAULT_VALUE : null);
    }

    private static Schema schemaOf(Type type, Digits digits) {
        Schema schema = ofPresent(type, digits);
        return type.nullable() ? Schema.createUnion(Schema.create(Schema.Type.NULL), schema) : schema;
    }

    static Schema ofPresent(Type type, Digits digits) {
        return switch (type.kind()) {
            case BOOL -> Schema.create(Schema.Type.BOOLEAN);
            case SBYTE, BYTE, SHORT, USHORT, INT -> Schema.create(Schema.Type.INT);
            case UINT, LONG -> Schema.create(Schema.Type.LONG);
            case ULONG -> decimal(ULONG_DIGITS, 0);
            case FLOAT -> Schema.create(Schema.Type.FLOAT);
            case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
            case DECIMAL -> decimal(Math.max(digits.precision(), Digits.USUAL_PRECISION), digits.stableScale());
            case DATE_TIME -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case GUID -> LogicalTypes.uuid().addToSchema(Schema.create(Schema.Type.STRING));
            case BINARY -> Schema.create(Schema.Type.BYTES);
            case ARRAY -> Schema.createArray(schemaOf(type.element(), digits));
            case MAP -> Schema.createMap(schemaOf(type.arguments().get(1), digits));
            default -> Schema.create(Schema.Type.STRING);
        };
    }

    static Schema decimal(int precision, int scale) {
        return LogicalTypes.decimal(precision, scale).addToSchema(Schema.create(Schema.Type.BYTES));
    }
}
