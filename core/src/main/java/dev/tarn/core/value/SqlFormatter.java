package dev.tarn.core.value;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.Hex;
import dev.tarn.core.scalar.Integers;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.IsoTimes;
import dev.tarn.core.scalar.ShortestReals;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.core.vector.ValueCodec;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;

/** Appends what {@code CAST(x AS VARCHAR)} gives for values of one type, as a column holds them. One thread uses it. */
public final class SqlFormatter {
    private static final Bytes NULL = Bytes.of("NULL");
    private static final Bytes TRUE = Bytes.of("true");
    private static final Bytes FALSE = Bytes.of("false");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    /** A part of a nested value is quoted if it has one of these. */
    private static final String MARKS = "\"'(),:=[]{}\\";

    private final Type type;
    private final ZoneClock clock;
    private final boolean hasExactOffsets;
    private final ValueCodec codec;
    private final List<SqlFormatter> parts;
    private final List<Bytes> labels;
    private final ShortestReals reals = new ShortestReals();
    private final Bytes scratch = new Bytes();

    public SqlFormatter(Type type, ZoneId zone) {
        this(type, new ZoneClock(zone), false);
    }

    /** A cast drops the seconds that the offsets of past centuries have. This keeps them, so that an instant reads back as it was. */
    static SqlFormatter forFiles(Type type, ZoneId zone) {
        return new SqlFormatter(type, new ZoneClock(zone), true);
    }

    private SqlFormatter(Type type, ZoneClock clock, boolean hasExactOffsets) {
        this.hasExactOffsets = hasExactOffsets;
        this.type = type;
        this.clock = clock;
        codec = new ValueCodec(type);
        parts = type.arguments().stream()
                .map(part -> new SqlFormatter(part, clock, hasExactOffsets))
                .toList();
        labels = type.properties().stream()
                .filter(name -> !name.isEmpty())
                .map(name -> appendQuoted(Bytes.of(name), new Bytes()).append(": "))
                .toList();
    }

    /** A null is {@code NULL}. */
    public static String textOf(Expr.Constant value, ZoneId zone) {
        var formatter = new SqlFormatter(value.type(), zone);
        return (value.absent()
                        ? NULL
                        : value.type().kind().width() == 0
                                ? formatter.append(Constants.bytesOf(value), new Bytes())
                                : formatter.append(value.bits(), new Bytes()))
                .toString();
    }

    /** The value must not be null. */
    public Bytes append(Column column, int row, Bytes target) {
        if (column.width() != 0) {
            return append(column.getBits(row), target);
        }
        return type.kind() == Kind.STRING
                ? column.appendTo(target, row)
                : append(column.appendTo(scratch.clear(), row), target);
    }

    /** Takes a value of fixed width. */
    public Bytes append(long bits, Bytes target) {
        return switch (type.kind()) {
            case BOOL -> target.append(bits != 0 ? TRUE : FALSE);
            case FLOAT -> reals.append(target, Float.intBitsToFloat((int) bits), true);
            case DOUBLE -> reals.append(target, Double.longBitsToDouble(bits), false);
            case SHORT_DECIMAL -> FixedDecimals.append(target, bits, type);
            case DATE -> Days.isDate(bits) ? IsoTimes.appendDate(target, (int) bits) : appendInfinity(bits, target);
            case TIME -> IsoTimes.appendTime(target, bits);
            case TIMESTAMP, TIMESTAMP_TZ -> appendTimestamp(bits, target);
            default -> {
                Integers.append(target, bits, type.kind());
                yield target;
            }
        };
    }

    public Bytes append(Bytes value, Bytes target) {
        return append(value.array(), 0, value.length(), target);
    }

    /** Takes a value of varying width. */
    public Bytes append(byte[] value, int from, int length, Bytes target) {
        return switch (type.kind()) {
            case STRING -> target.append(value, from, length);
            case LONG_DECIMAL -> FixedDecimals.append(target, value, from, type);
            case INTERVAL -> IsoTimes.appendInterval(target, Interval.decode(value, from));
            case ARRAY ->
                appendParts(value, from, length, target.appendByte('[')).appendByte(']');
            case MAP -> appendParts(value, from, length, target.appendByte('{')).appendByte('}');
            case RECORD ->
                labels.size() == parts.size()
                        ? appendParts(value, from, length, target.appendByte('{'))
                                .appendByte('}')
                        : appendParts(value, from, length, target.appendByte('('))
                                .append(parts.size() == 1 ? ",)" : ")");
            case GUID -> {
                Hex.append(target, value, from, length, true);
                yield target;
            }
            default -> appendBlob(value, from, length, target);
        };
    }

    private Bytes appendTimestamp(long micros, Bytes target) {
        if (micros == Long.MAX_VALUE || micros == -Long.MAX_VALUE) {
            return appendInfinity(micros, target);
        }
        if (type.kind() == Kind.TIMESTAMP) {
            return IsoTimes.appendTimestamp(target, micros);
        }
        long offset = clock.offsetAt(micros);
        if (hasExactOffsets && offset % Days.MICROS_PER_MINUTE != 0) {
            return IsoTimes.appendTime(
                    IsoTimes.appendTimestamp(target, micros + offset).appendByte(offset < 0 ? '-' : '+'),
                    Math.abs(offset));
        }
        return IsoTimes.appendOffset(IsoTimes.appendTimestamp(target, micros + offset), offset);
    }

    private static Bytes appendInfinity(long bits, Bytes target) {
        return target.append(bits < 0 ? "-infinity" : "infinity");
    }

    private static Bytes appendBlob(byte[] value, int from, int length, Bytes target) {
        for (int at = from; at < from + length; at++) {
            byte next = value[at];
            if (next >= ' ' && next <= '~' && next != '\\' && next != '\'' && next != '"') {
                target.appendByte(next);
            } else {
                target.appendByte('\\')
                        .appendByte('x')
                        .appendByte(HEX.toHighHexDigit(next))
                        .appendByte(HEX.toLowHexDigit(next));
            }
        }
        return target;
    }

    private Bytes appendParts(byte[] value, int from, int length, Bytes target) {
        for (int at = from, index = 0; at < from + length; index++) {
            if (type.kind() == Kind.MAP && index % 2 == 1) {
                target.appendByte('=');
            } else if (index > 0) {
                target.appendByte(',').appendByte(' ');
            }
            if (labels.size() == parts.size()) {
                target.append(labels.get(index));
            }
            at = parts.get(index % parts.size()).appendPart(value, at, target);
        }
        return target;
    }

    /** Returns where the part ends. */
    private int appendPart(byte[] whole, int at, Bytes target) {
        if (codec.isNull(whole, at)) {
            target.append(NULL);
            return at + 1;
        }
        int start = codec.contentStart(whole, at);
        int length = codec.contentLength(whole, at);
        if (!parts.isEmpty()) {
            append(whole, start, length, target);
            return start + length;
        }
        Bytes text = type.kind().width() == 0
                ? append(whole, start, length, scratch.clear())
                : append(codec.bits(whole, start), scratch.clear());
        if (needsQuotes(text.array(), text.length())) {
            appendQuoted(text, target);
        } else {
            target.append(text);
        }
        return start + length;
    }

    private static boolean needsQuotes(byte[] text, int length) {
        for (int at = 0; at < length; at++) {
            if (MARKS.indexOf(text[at]) >= 0) {
                return true;
            }
        }
        return length == 0
                || Ascii.skipSpaces(text, 0, length) > 0
                || Ascii.trimEnd(text, 0, length) < length
                || Ascii.spells(text, 0, length, "null");
    }

    private static Bytes appendQuoted(Bytes text, Bytes target) {
        target.appendByte('\'');
        for (int at = 0; at < text.length(); at++) {
            byte next = text.array()[at];
            (next == '\'' || next == '\\' ? target.appendByte('\\') : target).appendByte(next);
        }
        return target.appendByte('\'');
    }
}
