package dev.tarn.connectors.avro;

import dev.tarn.connectors.values.StoredIntervals;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.RealFormatter;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Spellings;
import dev.tarn.core.value.SqlFormatters;
import dev.tarn.core.value.UnixTimes;
import dev.tarn.core.vector.ValueView;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.AvroTypeException;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/** Makes the functions that write one column's values in a schema's types. A value that does not fit fails the job. */
final class ValueWriters {
    private final String column;
    private final RealFormatter reals = new RealFormatter();
    private final SqlFormatters formatters = new SqlFormatters(ZoneOffset.UTC);
    private final Bytes text = new Bytes();

    interface Writer {
        void write(ValueView value, Encoder out) throws IOException;
    }

    ValueWriters(String column) {
        this.column = column;
    }

    /** Empty if the schema cannot hold values of the type. Of a union, the first branch that can is used. */
    Optional<Writer> of(Schema schema, Type type) {
        List<Schema> branches = schema.isUnion() ? schema.getTypes() : List.of(schema);
        int nullBranch = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
        return IntStream.range(0, branches.size())
                .mapToObj(branch -> Optional.ofNullable(ofPresent(branches.get(branch), type))
                        .<Writer>map(present -> (value, out) -> {
                            if (value.isNull() && nullBranch < 0) {
                                throw unfit("null", "is required");
                            }
                            if (schema.isUnion()) {
                                out.writeIndex(value.isNull() ? nullBranch : branch);
                            }
                            if (!value.isNull()) {
                                present.write(value, out);
                            }
                        }))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private @Nullable Writer ofPresent(Schema schema, Type type) {
        Kind kind = type.kind();
        if (kind == Kind.UNKNOWN) {
            return (value, out) -> out.writeNull();
        }
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return kind == Kind.DECIMAL || kind.isFixedDecimal() || isInteger(kind) ? ofDecimal(schema, decimal) : null;
        }
        return switch (schema.getType()) {
            case BOOLEAN -> kind == Kind.BOOL ? (value, out) -> out.writeBoolean(value.bits() != 0) : null;
            case INT, LONG ->
                kind == Kind.DATE_TIME ? ofTime(schema) : isInteger(kind) ? ofInteger(schema) : ofSqlTime(schema, kind);
            case FLOAT -> kind == Kind.FLOAT ? (value, out) -> out.writeFloat((float) value.real()) : null;
            case DOUBLE ->
                kind.isFloating() || (isInteger(kind) && kind.width() == Integer.BYTES)
                        ? (value, out) -> out.writeDouble(kind.isFloating() ? value.real() : (double) value.bits())
                        : null;
            case STRING -> type.arguments().isEmpty() ? this::writeText : null;
            case BYTES ->
                kind == Kind.BINARY
                        ? (value, out) -> out.writeBytes(
                                value.content().array(), 0, value.content().length())
                        : null;
            case FIXED ->
                kind == Kind.BINARY || kind == Kind.GUID
                        ? ofFixed(schema.getFixedSize())
                        : kind == Kind.INTERVAL && AvroTypes.logicalName(schema).equals("duration")
                                ? this::writeInterval
                                : null;
            case RECORD -> kind == Kind.RECORD ? ofRecord(schema, type) : null;
            case ENUM -> kind == Kind.STRING ? ofEnum(schema) : null;
            case ARRAY ->
                kind == Kind.ARRAY
                        ? ofCollection(schema.getElementType(), type)
                        : kind == Kind.MAP && AvroSqlTypes.holdsEntries(schema)
                                ? ofEntries(schema.getElementType(), type)
                                : null;
            case MAP -> kind == Kind.MAP ? ofCollection(schema.getValueType(), type) : null;
            default -> null;
        };
    }

    private static boolean isInteger(Kind kind) {
        return kind.isIntegral() && kind != Kind.CHAR;
    }

    private Bytes spell(ValueView value) {
        return value.kind().isOnlyInSql()
                ? formatters.append(value, text.clear())
                : Spellings.of(value, reals, text.clear());
    }

    /** A string is encoded as its bytes are. */
    private void writeText(ValueView value, Encoder out) throws IOException {
        Bytes string = spell(value);
        out.writeBytes(string.array(), 0, string.length());
    }

    /** An int is encoded as a long is. */
    private Writer ofInteger(Schema schema) {
        boolean isInt = schema.getType() == Schema.Type.INT;
        return (value, out) -> {
            if ((isInt && value.bits() != (int) value.bits()) || (value.kind() == Kind.ULONG && value.bits() < 0)) {
                throw unfit(spell(value).toString(), "is of type " + schema.getName());
            }
            out.writeLong(value.bits());
        };
    }

    private static @Nullable Writer ofTime(Schema schema) {
        long units = AvroTypes.timeUnits(schema);
        if (AvroTypes.logicalName(schema).equals("date")) {
            return (value, out) -> out.writeLong(UnixTimes.days(value.bits()));
        }
        return units == UnixTimes.MILLIS || units == UnixTimes.MICROS
                ? (value, out) -> out.writeLong(UnixTimes.count(value.bits(), units))
                : null;
    }

    /** Any timestamp takes either kind, as UTC. What is finer than the unit is cut off. */
    private static @Nullable Writer ofSqlTime(Schema schema, Kind kind) {
        Kind meaning = AvroSqlTypes.scalarOf(schema).kind();
        String logical = AvroTypes.logicalName(schema);
        boolean areTimestamps = meaning.hasSqlDate() && kind.hasSqlDate() && meaning != Kind.DATE && kind != Kind.DATE;
        if (!(meaning == kind || areTimestamps) || logical.endsWith("nanos")) {
            return null;
        }
        long divisor = logical.endsWith("millis") ? UnixTimes.MICROS / UnixTimes.MILLIS : 1;
        return (value, out) -> out.writeLong(Math.floorDiv(value.bits(), divisor));
    }

    private void writeInterval(ValueView value, Encoder out) throws IOException {
        out.writeFixed(
                StoredIntervals.append(Interval.decode(value.content()), column, text.clear())
                        .array(),
                0,
                StoredIntervals.BYTES);
    }

    /** It must have the struct's fields, in any order. */
    private @Nullable Writer ofRecord(Schema record, Type type) {
        List<String> names = type.namedFields().stream().map(Field::name).toList();
        List<Integer> places = record.getFields().stream()
                .map(field -> names.indexOf(field.name()))
                .toList();
        if (places.size() != names.size() || places.contains(-1)) {
            return null;
        }
        List<Writer> fields = record.getFields().stream()
                .flatMap(field -> of(field.schema(), type.arguments().get(places.get(field.pos()))).stream())
                .toList();
        var parts = new ValueView[names.size()];
        return fields.size() < parts.length
                ? null
                : (value, out) -> {
                    Arrays.setAll(parts, place -> value.next());
                    for (int field = 0; field < parts.length; field++) {
                        fields.get(field).write(parts[places.get(field)], out);
                    }
                };
    }

    private @Nullable Writer ofEntries(Schema entry, Type map) {
        return of(entry.getFields().get(0).schema(), map.element())
                .flatMap(key -> of(
                                entry.getFields().get(1).schema(),
                                map.arguments().get(1))
                        .map(item -> ofItems(List.of(key, item))))
                .orElse(null);
    }

    private Writer ofDecimal(Schema schema, LogicalTypes.Decimal decimal) {
        var conversion = new Conversions.DecimalConversion();
        return (value, out) -> {
            var number = new BigDecimal(spell(value).toString());
            try {
                if (schema.getType() == Schema.Type.FIXED) {
                    out.writeFixed(conversion.toFixed(number, schema, decimal).bytes());
                } else {
                    out.writeBytes(conversion.toBytes(number, schema, decimal));
                }
            } catch (AvroTypeException e) {
                throw unfit(
                        number.toPlainString(),
                        "has " + decimal.getPrecision() + " digits with a scale of " + decimal.getScale());
            }
        };
    }

    private Writer ofFixed(int size) {
        return (value, out) -> {
            if (value.content().length() != size) {
                throw unfit(value.content().length() + " bytes", "has " + size);
            }
            out.writeFixed(value.content().array(), 0, size);
        };
    }

    private Writer ofEnum(Schema schema) {
        return (value, out) -> {
            String symbol = value.content().toString();
            if (!schema.hasEnumSymbol(symbol)) {
                throw unfit(Excerpts.quote(symbol), "is one of " + Excerpts.list(schema.getEnumSymbols()));
            }
            out.writeEnum(schema.getEnumOrdinal(symbol));
        };
    }

    /** A map is encoded as an array of its entries is. Its keys are always strings. */
    private @Nullable Writer ofCollection(Schema itemSchema, Type type) {
        boolean isMap = type.kind() == Kind.MAP;
        return of(itemSchema, type.arguments().get(isMap ? 1 : 0))
                .map(item -> ofItems(isMap ? List.of(this::writeText, item) : List.of(item)))
                .orElse(null);
    }

    private static Writer ofItems(List<Writer> parts) {
        return (value, out) -> {
            out.writeArrayStart();
            out.setItemCount(value.count());
            while (value.hasNext()) {
                out.startItem();
                for (Writer part : parts) {
                    part.write(value.next(), out);
                }
            }
            out.writeArrayEnd();
        };
    }

    private JobFailure unfit(String value, String field) {
        return JobFailure.user(
                "The column '" + column + "' holds " + value + ", but its field in the schema " + field + ".",
                "Convert or filter the value in a SELECT, or change the schema.");
    }
}
