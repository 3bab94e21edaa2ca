package dev.tarn.core.value;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.Booleans;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.IntervalParser;
import dev.tarn.core.scalar.IsoTimeParser;
import dev.tarn.core.scalar.SqlNumbers;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads values of one type as {@code CAST(text AS type)} does, and throws a {@link BadValue}. One thread uses it. */
public final class SqlValueParser {
    private static final int UUID_DIGITS = 32;

    private final Type type;
    private final boolean lenient;
    private final IsoTimeParser times;
    private final ValueCodec codec;
    private final List<SqlValueParser> parts;
    private final Bytes scratch = new Bytes();

    public SqlValueParser(Type type, ZoneId zone) {
        this(type, zone, false);
    }

    /** If it is {@code lenient}, a bad element of a list, field of a struct or value of a map is null. */
    public SqlValueParser(Type type, ZoneId zone, boolean lenient) {
        this.type = type;
        this.lenient = lenient;
        times = new IsoTimeParser(zone);
        codec = new ValueCodec(type);
        parts = type.arguments().stream()
                .map(part -> new SqlValueParser(part, zone, lenient))
                .toList();
    }

    /** For a type of fixed width. */
    public long parseBits(byte[] text, int from, int to) {
        Kind kind = type.kind();
        return switch (kind) {
            case BOOL -> parseBoolean(text, from, to) ? 1 : 0;
            case FLOAT -> Float.floatToIntBits((float) SqlNumbers.parseReal(text, from, to, kind));
            case DOUBLE -> Double.doubleToLongBits(SqlNumbers.parseReal(text, from, to, kind));
            case SHORT_DECIMAL -> FixedDecimals.parseShort(text, from, to, type);
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> times.parse(text, from, to, kind);
            case UNKNOWN -> throw BadValue.notA(kind);
            default -> SqlNumbers.parseInteger(text, from, to, kind);
        };
    }

    /** Appends a value of varying width, as a column holds it. */
    public Bytes parseBytes(byte[] text, int from, int to, Bytes target) {
        return switch (type.kind()) {
            case STRING -> target.append(text, from, to - from);
            case LONG_DECIMAL -> FixedDecimals.parseLong(text, from, to, type, target);
            case INTERVAL -> IntervalParser.parse(text, from, to).appendTo(target);
            case GUID -> parseUuid(text, from, to, target);
            case ARRAY -> parseList(new NestedText(text, from, to), target);
            case MAP -> parseMap(new NestedText(text, from, to), target);
            case RECORD -> parseStruct(new NestedText(text, from, to), target);
            default -> parseBlob(text, from, to, target);
        };
    }

    private static boolean parseBoolean(byte[] text, int from, int to) {
        if (Ascii.skipSpaces(text, from, to) > from || Ascii.trimEnd(text, from, to) < to) {
            throw BadValue.notA(Kind.BOOL);
        }
        return Booleans.parseField(text, from, to);
    }

    /** Dashes may be anywhere. */
    private static Bytes parseUuid(byte[] text, int from, int to, Bytes target) {
        int braces = to - from > 2 && text[from] == '{' && text[to - 1] == '}' ? 1 : 0;
        int digits = 0;
        int pair = 0;
        for (int at = from + braces; at < to - braces; at++) {
            if (text[at] != '-') {
                pair = pair << 4 | hexDigit(text[at], Kind.GUID);
                if (++digits % 2 == 0) {
                    target.appendByte(pair);
                }
            }
        }
        if (digits != UUID_DIGITS) {
            throw BadValue.notA(Kind.GUID);
        }
        return target;
    }

    private static Bytes parseBlob(byte[] text, int from, int to, Bytes target) {
        for (int at = from; at < to; ) {
            if (text[at] >= 0 && text[at] != '\\') {
                target.appendByte(text[at++]);
            } else if (text[at] == '\\' && to - at >= 4 && text[at + 1] == 'x') {
                target.appendByte(hexDigit(text[at + 2], Kind.BINARY) << 4 | hexDigit(text[at + 3], Kind.BINARY));
                at += 4;
            } else {
                throw new BadValue("is not a BLOB, which is ASCII with \\xFF for other bytes");
            }
        }
        return target;
    }

    private static int hexDigit(byte character, Kind wanted) {
        if (!HexFormat.isHexDigit(character)) {
            throw BadValue.notA(wanted);
        }
        return HexFormat.fromHexDigit(character);
    }

    private Bytes parseList(NestedText text, Bytes target) {
        for (boolean more = text.open('[', ']'); more; more = text.next()) {
            parts.get(0).appendPart(text.item(), lenient, target);
        }
        return target;
    }

    private Bytes parseMap(NestedText text, Bytes target) {
        for (boolean more = text.open('{', '}'); more; more = text.next()) {
            parts.get(0).appendPart(text.key('='), false, target);
            parts.get(1).appendPart(text.item(), lenient, target);
        }
        return MapKeys.checked(type, target);
    }

    private Bytes parseStruct(NestedText text, Bytes target) {
        boolean byName = !text.startsWith('(');
        @Nullable Bytes[] fields = new Bytes[parts.size()];
        int count = 0;
        for (boolean more = byName ? text.open('{', '}') : text.open('(', ')'); more; more = text.next()) {
            int index = byName ? type.properties().indexOf(text.key(':').toString()) : count++;
            if (index < 0 || index >= fields.length) {
                throw new BadValue("has a field that the struct lacks");
            }
            fields[index] = text.item();
        }
        for (int index = 0; index < fields.length; index++) {
            parts.get(index).appendPart(fields[index], lenient, target);
        }
        return target;
    }

    private void appendPart(@Nullable Bytes text, boolean mayBeBad, Bytes target) {
        try {
            if (text == null) {
                codec.appendNull(target);
            } else if (type.kind().width() == 0) {
                codec.append(parseBytes(text.array(), 0, text.length(), scratch.clear()), target);
            } else {
                codec.append(Column.canonical(type.kind(), parseBits(text.array(), 0, text.length())), target);
            }
        } catch (BadValue bad) {
            if (!mayBeBad) {
                throw bad;
            }
            codec.appendNull(target);
        }
    }
}
