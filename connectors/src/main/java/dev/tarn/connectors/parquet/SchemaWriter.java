package dev.tarn.connectors.parquet;

import static dev.tarn.core.error.Terms.option;
import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.DOUBLE;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.FLOAT;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.tarn.connectors.values.StoredIntervals;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Wording;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Digits;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.LogicalTypes;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.UUIDType;

/** Lists the elements of one column's schema. Each type has its annotation in the current form and in the older one. */
record SchemaWriter(Field column, ColumnOptions options, Digits digits, boolean isExact, List<SchemaElement> elements) {
    static final int DIGITS_IN_INT64 = 18;

    private static final int DIGITS_IN_INT32 = 9;
    private static final int ULONG_DIGITS = 20;
    private static final int WIDE_BYTES = 16;

    static List<SchemaElement> schemaOf(
            Sink.File file, List<ColumnOptions> options, List<Integer> twinned, boolean isExact) {
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(new SchemaElement("schema").setNum_children(options.size() + (twinned.isEmpty() ? 0 : 1)));
        for (int index = 0; index < options.size(); index++) {
            Field column = file.columns().get(index);
            new SchemaWriter(column, options.get(index), file.digitsOf(column), isExact, elements)
                    .add(column.name(), column.type(), column.type().nullable());
        }
        if (!twinned.isEmpty()) {
            elements.add(new SchemaElement(ExactValues.STRUCT)
                    .setRepetition_type(FieldRepetitionType.REQUIRED)
                    .setNum_children(twinned.size()));
        }
        for (int index : twinned) {
            Field column = file.columns().get(index);
            new SchemaWriter(column, options.get(index).withNativeTypes(), Digits.NONE, isExact, elements)
                    .add(
                            column.name(),
                            ExactValues.twinOf(column.type()),
                            column.type().nullable());
        }
        return elements;
    }

    private void add(String name, Type type, boolean optional) {
        SchemaElement element = new SchemaElement(name)
                .setRepetition_type(optional ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        elements.add(element);
        if (type.arguments().isEmpty()) {
            describe(element, type);
            return;
        }
        if (type.kind() == Kind.RECORD) {
            element.setNum_children(type.arguments().size());
            type.namedFields().forEach(field -> add(field.name(), field.type(), true));
            return;
        }
        boolean isMap = type.kind() == Kind.MAP;
        element.setNum_children(1)
                .setConverted_type(isMap ? ConvertedType.MAP : ConvertedType.LIST)
                .setLogicalType(isMap ? LogicalTypes.MAP : LogicalTypes.LIST);
        elements.add(new SchemaElement(isMap ? "key_value" : "list")
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(type.arguments().size()));
        if (isMap) {
            add("key", type.element(), false);
        }
        Type last = type.arguments().get(isMap ? 1 : 0);
        add(isMap ? "value" : "element", last, last.nullable());
    }

    /** Spark refuses a UUID, and Trino takes a large unsigned integer for a negative one. */
    private void describe(SchemaElement leaf, Type type) {
        Kind kind = type.kind();
        if (kind.isFixedDecimal()) {
            describeDecimal(leaf, type.precision(), type.scale());
            return;
        }
        if (options.nativeTypes()) {
            describeNative(leaf, kind);
            return;
        }
        switch (kind) {
            case GUID -> describeNative(leaf, Kind.STRING);
            case UINT -> describeNative(leaf, Kind.LONG);
            case ULONG -> describeDecimal(leaf, ULONG_DIGITS, 0);
            default -> describeNative(leaf, kind);
        }
    }

    private void describeNative(SchemaElement leaf, Kind kind) {
        switch (kind) {
            case BOOL -> leaf.setType(BOOLEAN);
            case INT -> leaf.setType(INT32);
            case LONG -> leaf.setType(INT64);
            case FLOAT -> leaf.setType(FLOAT);
            case DOUBLE -> leaf.setType(DOUBLE);
            case BINARY -> leaf.setType(BYTE_ARRAY);
            case STRING, CHAR ->
                leaf.setType(BYTE_ARRAY).setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalTypes.UTF8);
            case GUID ->
                leaf.setType(FIXED_LEN_BYTE_ARRAY)
                        .setType_length(WIDE_BYTES)
                        .setLogicalType(LogicalType.UUID(new UUIDType()));
            case DECIMAL -> describeDecimal(leaf);
            case DATE_TIME -> describeTime(leaf, options.time(), false);
            case DATE -> describeTime(leaf, "days", false);
            case TIMESTAMP, TIMESTAMP_TZ -> describeTime(leaf, "micro", kind == Kind.TIMESTAMP_TZ);
            case TIME ->
                leaf.setType(INT64)
                        .setConverted_type(ConvertedType.TIME_MICROS)
                        .setLogicalType(LogicalType.TIME(
                                new TimeType(/* isAdjustedToUTC= */ false, TimeUnit.MICROS(new MicroSeconds()))));
            case INTERVAL -> describeInterval(leaf);
            case UNKNOWN -> leaf.setType(INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
            default -> describeInteger(leaf, kind);
        }
    }

    private static void describeInteger(SchemaElement leaf, Kind kind) {
        boolean signed = kind.least() < 0;
        int bits = kind.bits();
        leaf.setType(bits == Long.SIZE ? INT64 : INT32)
                .setConverted_type(ConvertedType.valueOf((signed ? "INT_" : "UINT_") + bits))
                .setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, signed)));
    }

    private void describeDecimal(SchemaElement leaf) {
        int scale = options.scale().orElse(options.precision().isPresent() ? digits.scale() : digits.stableScale());
        int precision = options.precision().orElse(Digits.USUAL_PRECISION);
        if (options.scale().isEmpty() && digits.precision() > precision) {
            throw JobFailure.user(
                    "The decimals in '" + column.name() + "' have up to " + digits.whole()
                            + " digits before the point and " + scale + " after it, but Parquet's column holds "
                            + precision + " in all.",
                    Wording.of(
                            "Round them",
                            Wording.onlyInUsql(" with Math.Round"),
                            ", or give the column a scale in ",
                            option("columnOptions"),
                            "."));
        }
        describeDecimal(leaf, precision, scale);
    }

    private static void describeDecimal(SchemaElement leaf, int precision, int scale) {
        leaf.setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(precision)
                .setScale(scale)
                .setLogicalType(LogicalTypes.DECIMAL(scale, precision));
        if (precision > DIGITS_IN_INT64) {
            leaf.setType(FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_BYTES);
        } else {
            leaf.setType(precision > DIGITS_IN_INT32 ? INT64 : INT32);
        }
    }

    private void describeInterval(SchemaElement leaf) {
        if (isExact) {
            describeNative(leaf, Kind.STRING);
        } else {
            leaf.setType(FIXED_LEN_BYTE_ARRAY)
                    .setType_length(StoredIntervals.BYTES)
                    .setConverted_type(ConvertedType.INTERVAL);
        }
    }

    private static void describeTime(SchemaElement leaf, String resolution, boolean isInstant) {
        if (resolution.equals("days")) {
            leaf.setType(INT32).setConverted_type(ConvertedType.DATE).setLogicalType(LogicalTypes.DATE);
            return;
        }
        boolean millis = resolution.equals("milli");
        TimeUnit unit = millis ? TimeUnit.MILLIS(new MilliSeconds()) : TimeUnit.MICROS(new MicroSeconds());
        leaf.setType(INT64)
                .setConverted_type(millis ? ConvertedType.TIMESTAMP_MILLIS : ConvertedType.TIMESTAMP_MICROS)
                .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(isInstant, unit)));
    }
}
