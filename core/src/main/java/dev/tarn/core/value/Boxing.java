package dev.tarn.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.bytes.Wtf8;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.runtime.DateTime;
import dev.tarn.core.runtime.EnumValue;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.runtime.Tuple;
import dev.tarn.core.runtime.ULong;
import dev.tarn.core.runtime.Values;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.core.vector.ValueCodec;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns values of one type from the bits or bytes of a column into the objects that members take, and back. */
public final class Boxing {
    private static final Comparator<@Nullable Object> NAN_LAST =
            (one, other) -> isNan(one) == isNan(other) ? Values.KEY_ORDER.compare(one, other) : isNan(one) ? 1 : -1;

    private final Type type;
    private final List<Boxing> parts;
    private final ValueCodec codec;
    private final Bytes scratch = new Bytes();

    public Boxing(Type type) {
        this.type = type;
        parts = type.kind().fitsColumn()
                ? type.arguments().stream().map(Boxing::new).toList()
                : List.of();
        codec = new ValueCodec(type);
    }

    public static @Nullable Object valueOf(Expr.Constant constant) {
        if (constant.type().kind() == Kind.STRING && !constant.absent()) {
            return constant.text();
        }
        var boxing = new Boxing(constant.type());
        return constant.absent()
                ? null
                : constant.type().kind().width() == 0
                        ? boxing.box(Constants.bytesOf(constant))
                        : boxing.box(constant.bits());
    }

    public static Expr.Constant constantOf(@Nullable Object value, Type type) {
        var boxing = new Boxing(type);
        return value == null
                ? Expr.Constant.nullOf(type)
                : type.kind().width() == 0
                        ? Constants.of(type, boxing.bytes(value))
                        : new Expr.Constant(type, false, boxing.bits(value), "");
    }

    public @Nullable Object read(Column column, int row) {
        return column.isNull(row)
                ? null
                : column.width() == 0 ? box(column.appendTo(scratch.clear(), row)) : box(column.getBits(row));
    }

    public void write(@Nullable Object value, Column column, int row) {
        if (value == null) {
            column.setNull(row);
        } else if (column.width() == 0) {
            column.setBytes(row, bytes(value));
        } else {
            column.setBits(row, Column.canonical(type.kind(), bits(value)));
        }
    }

    public Object box(long bits) {
        return switch (type.kind()) {
            case BOOL -> (Object) (bits != 0);
            case CHAR -> (Object) (char) bits;
            case UINT, LONG, TIME, TIMESTAMP, TIMESTAMP_TZ -> (Object) bits;
            case SHORT_DECIMAL -> BigDecimal.valueOf(bits, type.scale());
            case ULONG -> new ULong(bits);
            case FLOAT -> (Object) Float.intBitsToFloat((int) bits);
            case DOUBLE -> (Object) Double.longBitsToDouble(bits);
            case DATE_TIME -> new DateTime(DateTimes.ticksOf(bits), DateTimes.kindOf(bits));
            case ENUM -> new EnumValue(type.name(), (int) bits);
            default -> (Object) (int) bits;
        };
    }

    public long bits(Object value) {
        return switch (type.kind()) {
            case BOOL -> (Boolean) value ? 1 : 0;
            case CHAR -> (Character) value;
            case ULONG -> ((ULong) value).bits();
            case FLOAT -> Float.floatToRawIntBits((Float) value);
            case DOUBLE -> Double.doubleToRawLongBits((Double) value);
            case DATE_TIME -> DateTimes.pack(((DateTime) value).ticks(), ((DateTime) value).kind());
            case ENUM -> ((EnumValue) value).value();
            case SHORT_DECIMAL -> unscaled(value).longValueExact();
            default -> ((Number) value).longValue();
        };
    }

    private BigInteger unscaled(Object decimal) {
        return ((BigDecimal) decimal)
                .setScale(type.scale(), RoundingMode.UNNECESSARY)
                .unscaledValue();
    }

    public Object box(Bytes value) {
        if (type.kind() != Kind.STRING) {
            return box(value.array(), 0, value.length());
        }
        Footprint.expect(2L * value.length());
        return Wtf8.decode(value);
    }

    private Object box(byte[] bytes, int from, int length) {
        Footprint.expect(length);
        return switch (type.kind()) {
            case STRING -> new String(bytes, from, length, UTF_8);
            case DECIMAL -> Decimals.decode(bytes, from, length);
            case GUID ->
                new UUID(
                        Long.reverseBytes(Words.getLong(bytes, from)),
                        Long.reverseBytes(Words.getLong(bytes, from + Long.BYTES)));
            case BINARY, SORT_KEY, USER_DEFINED -> Arrays.copyOfRange(bytes, from, from + length);
            case LONG_DECIMAL -> new BigDecimal(LongDecimals.decode(bytes, from), type.scale());
            case INTERVAL -> Interval.decode(bytes, from);
            case MAP -> toMap(boxParts(bytes, from, from + length));
            default -> boxParts(bytes, from, from + length);
        };
    }

    private List<@Nullable Object> boxParts(byte[] bytes, int from, int end) {
        List<@Nullable Object> values = new ArrayList<>();
        int at = from;
        while (at < end) {
            Boxing part = parts.get(values.size() % parts.size());
            if (part.codec.isNull(bytes, at)) {
                values.add(null);
                at++;
            } else {
                int start = part.codec.contentStart(bytes, at);
                int length = part.codec.contentLength(bytes, at);
                values.add(
                        part.type.kind().width() == 0
                                ? part.box(bytes, start, length)
                                : part.box(part.codec.bits(bytes, start)));
                at = start + length;
            }
        }
        return values;
    }

    /** Keys with parts, which .NET cannot order, stay in the order that they have. */
    private Object toMap(List<@Nullable Object> keysAndValues) {
        Type key = type.element();
        Comparator<@Nullable Object> order = key.kind() == Kind.BINARY
                ? (one, other) -> Arrays.compareUnsigned((byte[]) one, (byte[]) other)
                : endsWithNan(keysAndValues) ? NAN_LAST : Values.KEY_ORDER;
        Map<@Nullable Object, @Nullable Object> map =
                key.arguments().isEmpty() ? new TreeMap<>(order) : new LinkedHashMap<>();
        for (int index = 0; index < keysAndValues.size(); index += 2) {
            map.put(keysAndValues.get(index), keysAndValues.get(index + 1));
        }
        return map;
    }

    /** SQL's maps have NaN after the other keys, and C#'s before them. */
    private static boolean endsWithNan(List<@Nullable Object> keysAndValues) {
        return keysAndValues.size() > 2 && isNan(keysAndValues.get(keysAndValues.size() - 2));
    }

    private static boolean isNan(@Nullable Object value) {
        return value instanceof Number number && Double.isNaN(number.doubleValue());
    }

    /** As {@link #bytes}, for a value that stays inside an expression. */
    public Bytes plainBytes(Object value) {
        if (type.kind() != Kind.STRING) {
            return bytes(value);
        }
        Footprint.expect(3L * ((String) value).length());
        return Wtf8.append(scratch.clear(), (String) value);
    }

    public static Bytes plainBytesOf(Expr.Constant constant) {
        return constant.type().kind() == Kind.STRING
                ? Wtf8.append(new Bytes(), constant.text())
                : Constants.bytesOf(constant);
    }

    /** Returns bytes that stay as they are until the next call. */
    public Bytes bytes(Object value) {
        scratch.clear();
        switch (type.kind()) {
            case STRING -> {
                Footprint.expect(2L * ((String) value).length());
                scratch.append((String) value);
            }
            case DECIMAL -> Decimals.encode((BigDecimal) value, scratch);
            case GUID ->
                scratch.appendWord(Long.reverseBytes(((UUID) value).getMostSignificantBits()), Long.BYTES)
                        .appendWord(Long.reverseBytes(((UUID) value).getLeastSignificantBits()), Long.BYTES);
            case BINARY, SORT_KEY, USER_DEFINED -> scratch.append((byte[]) value);
            case LONG_DECIMAL -> LongDecimals.append(scratch, unscaled(value));
            case INTERVAL -> ((Interval) value).appendTo(scratch);
            case RECORD -> appendParts(((List<?>) value)::get);
            case MAP -> ((Map<?, ?>) value).forEach((key, mapped) -> appendElement(Tuple.pair(key, mapped)));
            default -> ((List<?>) value).forEach(this::appendElement);
        }
        return scratch;
    }

    private void appendElement(@Nullable Object element) {
        if (parts.size() > 1 && element == null) {
            throw Failures.nullValue("A tuple in the sequence");
        }
        appendParts(index ->
                parts.size() > 1 ? ((Tuple) requireNonNull(element)).items().get(index) : element);
    }

    private void appendParts(IntFunction<@Nullable Object> valueOf) {
        for (int index = 0; index < parts.size(); index++) {
            Boxing part = parts.get(index);
            Object value = valueOf.apply(index);
            if (value == null) {
                part.codec.appendNull(scratch);
            } else if (part.type.kind().width() == 0) {
                part.codec.append(part.bytes(value), scratch);
            } else {
                part.codec.append(Column.canonical(part.type.kind(), part.bits(value)), scratch);
            }
        }
        Failures.expectSize(scratch.length());
    }
}
