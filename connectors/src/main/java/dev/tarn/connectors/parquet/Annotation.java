package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.StoredIntervals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.UnixTimes;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a leaf's schema says that its values mean, in the current form or else in the older one. */
record Annotation(SchemaElement element, LogicalType logical) {
    Annotation(SchemaElement element) {
        this(element, element.isSetLogicalType() ? element.getLogicalType() : new LogicalType());
    }

    /** The narrowest of U-SQL's that holds every value. */
    Kind kind() {
        return kindOf(logical)
                .or(() -> Optional.ofNullable(element.getConverted_type()).map(Annotation::kindOf))
                .orElseGet(this::physicalKind);
    }

    int scale() {
        return logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
    }

    /** Of a timestamp or a time of day, and otherwise 0. */
    long unitsPerSecond() {
        if (logical.isSetTIMESTAMP() || logical.isSetTIME()) {
            TimeUnit unit = logical.isSetTIME()
                    ? logical.getTIME().getUnit()
                    : logical.getTIMESTAMP().getUnit();
            return unit.isSetMILLIS() ? UnixTimes.MILLIS : unit.isSetMICROS() ? UnixTimes.MICROS : UnixTimes.NANOS;
        }
        return was(ConvertedType.TIMESTAMP_MILLIS) || was(ConvertedType.TIME_MILLIS)
                ? UnixTimes.MILLIS
                : was(ConvertedType.TIMESTAMP_MICROS) || was(ConvertedType.TIME_MICROS) ? UnixTimes.MICROS : 0;
    }

    /** Spark's timestamps of no zone, and those in nanoseconds, are newer than its old calendar. */
    boolean mayHaveOldCalendar() {
        return !logical.isSetTIMESTAMP() || (isInstant() && unitsPerSecond() != UnixTimes.NANOS);
    }

    private boolean isInstant() {
        return logical.isSetTIMESTAMP() && logical.getTIMESTAMP().isIsAdjustedToUTC();
    }

    private boolean was(ConvertedType old) {
        return element.getConverted_type() == old;
    }

    /** As DuckDB has it, where Tarn has that type. */
    Type sqlType() {
        Kind kind = kind();
        if (logical.isSetUNKNOWN()) {
            return Type.UNKNOWN;
        }
        if (kind == Kind.DECIMAL) {
            int precision = logical.isSetDECIMAL() ? logical.getDECIMAL().getPrecision() : element.getPrecision();
            boolean exists =
                    precision > 0 && precision <= Type.LONG_DECIMAL_DIGITS && scale() >= 0 && scale() <= precision;
            return exists ? Type.decimal(precision, scale()) : Type.DOUBLE;
        }
        if (kind == Kind.DATE_TIME) {
            return isInstant()
                    ? Type.TIMESTAMP_TZ
                    : unitsPerSecond() > 0 || physicalKind() == Kind.DATE_TIME ? Type.TIMESTAMP : Type.DATE;
        }
        if (kind == Kind.BINARY && was(ConvertedType.INTERVAL) && element.getType_length() == StoredIntervals.BYTES) {
            return Type.INTERVAL;
        }
        return kind.isIntegral() && unitsPerSecond() > 0 ? Type.TIME : Type.of(kind);
    }

    private static Optional<Kind> kindOf(LogicalType logical) {
        if (logical.isSetINTEGER()) {
            IntType integer = logical.getINTEGER();
            Damage.unless(
                    List.of(8, 16, 32, 64).contains((int) integer.getBitWidth()), "an integer has an impossible width");
            return Optional.ofNullable(
                    kindOf(ConvertedType.valueOf((integer.isIsSigned() ? "INT_" : "UINT_") + integer.getBitWidth())));
        }
        return Optional.ofNullable(logical.getSetField()).map(annotation -> switch (annotation) {
            case STRING, ENUM, JSON, UNKNOWN -> Kind.STRING;
            case FLOAT16 -> Kind.FLOAT;
            case DECIMAL -> Kind.DECIMAL;
            case DATE, TIMESTAMP -> Kind.DATE_TIME;
            case UUID -> Kind.GUID;
            default -> null;
        });
    }

    private static @Nullable Kind kindOf(ConvertedType old) {
        return switch (old) {
            case UTF8, ENUM, JSON -> Kind.STRING;
            case DECIMAL -> Kind.DECIMAL;
            case DATE, TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Kind.DATE_TIME;
            case INT_8 -> Kind.SBYTE;
            case INT_16 -> Kind.SHORT;
            case UINT_8 -> Kind.BYTE;
            case UINT_16 -> Kind.USHORT;
            case UINT_32 -> Kind.UINT;
            case UINT_64 -> Kind.ULONG;
            default -> null;
        };
    }

    private Kind physicalKind() {
        return switch (element.getType()) {
            case BOOLEAN -> Kind.BOOL;
            case INT32 -> Kind.INT;
            case INT64 -> Kind.LONG;
            case INT96 -> Kind.DATE_TIME;
            case FLOAT -> Kind.FLOAT;
            case DOUBLE -> Kind.DOUBLE;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Kind.BINARY;
        };
    }
}
