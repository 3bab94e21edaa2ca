package dev.tarn.core.arrow;

import dev.tarn.core.type.Digits;
import dev.tarn.core.type.Type;
import java.util.List;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

final class ArrowTypes {
    private static final int DIGITS_IN_128_BITS = 38;
    private static final int DIGITS_IN_256_BITS = 76;

    private ArrowTypes() {}

    static Field fieldOf(String name, Type type, Digits digits) {
        return fieldOf(name, type, type.nullable(), digits);
    }

    private static Field fieldOf(String name, Type type, boolean nullable, Digits digits) {
        List<Field> children = switch (type.kind()) {
            case ARRAY -> List.of(fieldOf("item", type.element(), digits));
            case MAP ->
                List.of(new Field(
                        "entries",
                        FieldType.notNullable(ArrowType.Struct.INSTANCE),
                        List.of(
                                fieldOf("key", type.element(), false, digits),
                                fieldOf("value", type.arguments().get(1), digits))));
            case RECORD ->
                type.namedFields().stream()
                        .map(field -> fieldOf(field.name(), field.type(), digits))
                        .toList();
            default -> List.of();
        };
        return new Field(name, new FieldType(nullable, typeOf(type, digits), null), children);
    }

    private static ArrowType typeOf(Type type, Digits digits) {
        return switch (type.kind()) {
            case BOOL -> ArrowType.Bool.INSTANCE;
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL ->
                digits.precision() <= DIGITS_IN_128_BITS
                        ? new ArrowType.Decimal(DIGITS_IN_128_BITS, digits.scale(), 128)
                        : new ArrowType.Decimal(DIGITS_IN_256_BITS, digits.scale(), 256);
            case SHORT_DECIMAL, LONG_DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, Long.SIZE);
            case DATE_TIME, TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case TIMESTAMP_TZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
            case INTERVAL -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
            case STRING, CHAR, GUID -> ArrowType.Utf8.INSTANCE;
            case BINARY, SORT_KEY -> ArrowType.Binary.INSTANCE;
            case ARRAY -> ArrowType.List.INSTANCE;
            case MAP -> new ArrowType.Map(/* keysSorted= */ true);
            case RECORD -> ArrowType.Struct.INSTANCE;
            case UNKNOWN -> ArrowType.Null.INSTANCE;
            default -> new ArrowType.Int(type.kind().bits(), type.kind().least() < 0);
        };
    }
}
