package dev.tarn.connectors.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Connector;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.result.DateOrder;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.Hex;
import dev.tarn.core.scalar.Integers;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.scalar.IsoTimes;
import dev.tarn.core.scalar.LongDecimals;
import dev.tarn.core.scalar.RealFormatter;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.FieldReader;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.core.value.UnixTimes;
import dev.tarn.core.vector.Column;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts values, of whatever type a file gives them, into one row of a declared column. Any that the column cannot hold
 * throws {@link Mismatch}. A value with no direct conversion goes through its text, as if it stood in a CSV file.
 */
public final class Converter {
    /** How a script says that dates and numbers are spelled inside strings. */
    public static final Map<String, Connector.Parameter> SPELLINGS = Map.of(
            "dateTimeFormat",
            Connector.Parameter.TEXT,
            "culture",
            Connector.Parameter.TEXT,
            "accounting",
            Connector.Parameter.BOOLEAN);

    /** The argument that says that an unsigned number is a time's ticks, times four, plus its kind. */
    public static final String EXACT = "exact";

    /** No column's numbers have more digits, and a larger exponent would take long to spell out. */
    private static final int LARGEST_EXPONENT = 400;

    private static final int GUID_BYTES = 16;

    private final Type type;
    private final Kind kind;
    private final boolean datesHaveFormat;
    private final boolean exact;
    private final FieldReader plain;
    private final FieldReader local;
    private final boolean isForSql;
    private final ZoneId zone;
    private final PartConverters parts;
    private final Map<Kind, SqlFormatter> formatters = new EnumMap<>(Kind.class);
    private final RealFormatter reals = new RealFormatter();
    private final Bytes text = new Bytes();

    private Column column;
    private int row;

    /** It starts at the first row of the column. */
    public Converter(Column column, Format.Named format, Workspace workspace) {
        this.column = column;
        type = column.type();
        kind = type.kind();
        String dates = format.argument("dateTimeFormat").orElse("");
        datesHaveFormat = !dates.isEmpty();
        exact = format.argument(EXACT).isPresent();
        isForSql = format.isForSql() || kind.isOnlyInSql();
        zone = format.zone();
        plain = new FieldReader(type, TextFormat.BARE.styledAs(format), false);
        local = new FieldReader(type, spellingsOf(format), false);
        parts = new PartConverters(type, format, workspace);
    }

    public static TextFormat spellingsOf(Format.Named format) {
        return TextFormat.BARE
                .styledAs(format)
                .withSpellings(
                        format.argument("dateTimeFormat").orElse(""),
                        format.argument("culture").orElse(""))
                .withAccounting(format.argument("accounting")
                        .filter(Boolean::parseBoolean)
                        .isPresent());
    }

    public Type type() {
        return type;
    }

    /** If not, a time of day or an interval is only the number or the bytes that it is stored as. */
    public boolean isForSql() {
        return isForSql;
    }

    public Converter at(int newRow) {
        row = newRow;
        column.setPresent(row);
        return this;
    }

    /** What the dates in strings have shown, those inside collections too. */
    public DateOrder dateOrder() {
        return parts.converters().stream().map(Converter::dateOrder).reduce(local.dateOrder(), DateOrder::and);
    }

    /** See {@link FieldReader#sawOtherTime}. It speaks of the last text. */
    public boolean sawOtherTime() {
        return local.sawOtherTime();
    }

    public void setNull() {
        if (!type.nullable()) {
            throw new Mismatch(null, BadValue.nullIn(type));
        }
        blank();
    }

    /** Fills the place of a value that did not convert. */
    public void blank() {
        column.setNull(row);
    }

    /** The column and the row, for a value that needs no conversion. */
    public Column column() {
        return column;
    }

    public int row() {
        return row;
    }

    public void setBoolean(boolean value) {
        if (kind == Kind.BOOL) {
            column.setBoolean(row, value);
        } else {
            parse(plain, text.clear().append(Boolean.toString(value)));
        }
    }

    public void setInteger(long value) {
        if (kind.isIntegral() && kind.least() <= value && value <= kind.greatest()) {
            column.setBits(row, value);
        } else {
            Integers.append(text.clear(), value);
            setNumber(text);
        }
    }

    public void setUnsigned(long bits) {
        if (exact && kind == Kind.DATE_TIME) {
            column.setLong(row, DateTimes.pack(bits >>> 2, (int) bits & 3));
        } else if (bits >= 0) {
            setInteger(bits);
        } else {
            setNumber(Long.toUnsignedString(bits));
        }
    }

    public void setReal(double value, boolean isFloat) {
        if (kind == Kind.DOUBLE) {
            column.setDouble(row, value);
        } else if (kind == Kind.FLOAT && Float.isFinite((float) value) == Double.isFinite(value)) {
            column.setFloat(row, (float) value);
        } else if (isForSql && kind == Kind.STRING) {
            setAs(
                    isFloat ? Kind.FLOAT : Kind.DOUBLE,
                    isFloat ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
        } else {
            reals.appendRoundTrip(text.clear(), value, isFloat);
            setNumber(text);
        }
    }

    public void setDecimal(long unscaled, int scale) {
        if (kind == Kind.DECIMAL && scale >= 0 && scale <= Decimals.MAX_SCALE) {
            column.setBytes(row, Decimals.encode(unscaled, scale, text.clear()));
            return;
        }
        if (kind.isFixedDecimal() && setUnscaled(unscaled, type.scale() - scale)) {
            return;
        }
        if (scale == 0 && kind.isIntegral() && kind != Kind.CHAR) {
            setInteger(unscaled);
            return;
        }
        Integers.append(text.clear(), unscaled);
        int point = text.length() - scale;
        if (scale <= 0 || point < (unscaled < 0 ? 2 : 1)) {
            setDecimal(BigDecimal.valueOf(unscaled, scale));
            return;
        }
        byte[] digits = text.appendByte(0).array();
        System.arraycopy(digits, point, digits, point + 1, scale);
        digits[point] = '.';
        setNumber(text);
    }

    /** Says whether the number with so many more zeros is a long that the column holds. */
    private boolean setUnscaled(long number, int zeros) {
        if (zeros < 0
                || zeros > Type.SHORT_DECIMAL_DIGITS
                || !FixedDecimals.fits(
                        number, Math.max(0, Math.min(type.precision(), Type.SHORT_DECIMAL_DIGITS) - zeros))) {
            return false;
        }
        long unscaled = number * FixedDecimals.power(zeros);
        if (kind == Kind.SHORT_DECIMAL) {
            column.setLong(row, unscaled);
        } else {
            column.setBytes(row, LongDecimals.append(text.clear(), unscaled));
        }
        return true;
    }

    public void setDecimal(BigDecimal value) {
        if (kind == Kind.LONG_DECIMAL
                && value.scale() == type.scale()
                && FixedDecimals.fits(value.unscaledValue(), type)) {
            column.setBytes(row, LongDecimals.append(text.clear(), value.unscaledValue()));
            return;
        }
        if (kind == Kind.DECIMAL
                && value.scale() >= 0
                && value.scale() <= Decimals.MAX_SCALE
                && value.unscaledValue().bitLength() < Decimals.MAX_BITS) {
            column.setBytes(row, Decimals.encode(value, text.clear()));
            return;
        }
        setNumber(Math.abs(value.scale()) > LARGEST_EXPONENT ? value.toString() : value.toPlainString());
    }

    /** Takes a number as JSON spells it. */
    public void setNumber(String spelling) {
        setNumber(text.clear().append(spelling));
    }

    private void setNumber(Bytes number) {
        boolean wantsDate = kind == Kind.DATE_TIME || kind.hasSqlDate();
        if (wantsDate && !datesHaveFormat) {
            throw new Mismatch(number.toString(), "is a number, not a date");
        }
        if (kind.isIntegral() && (has(number, 'e') || has(number, 'E') || has(number, '.'))) {
            String spelled = spellOut(number.toString());
            number.clear().append(spelled);
        }
        parse(wantsDate ? local : plain, number);
    }

    private static boolean has(Bytes number, char character) {
        return Words.indexOf(number.array(), 0, number.length(), character) < number.length();
    }

    /** A format's own 1.000 and 1.5e12 are integers, though in text they would be in doubt. */
    private static String spellOut(String number) {
        try {
            var value = new BigDecimal(number);
            return Math.abs(value.scale()) > LARGEST_EXPONENT
                    ? number
                    : value.stripTrailingZeros().toPlainString();
        } catch (NumberFormatException exponentOverflows) {
            return number;
        }
    }

    public void setInterval(Interval value) {
        if (kind == Kind.INTERVAL) {
            column.setBytes(row, value.appendTo(text.clear()));
        } else {
            parse(plain, IsoTimes.appendInterval(text.clear(), value));
        }
    }

    /** Takes the bits of one of SQL's values. */
    void setAs(Kind given, long bits) {
        if (kind == given) {
            column.setBits(row, bits);
        } else {
            parse(
                    plain,
                    formatters
                            .computeIfAbsent(given, first -> new SqlFormatter(Type.of(first), zone))
                            .append(bits, text.clear()));
        }
    }

    void setDateTime(long bits) {
        if (kind == Kind.DATE_TIME) {
            column.setLong(row, bits);
        } else {
            parse(plain, UnixTimes.appendIso(text.clear(), bits));
        }
    }

    public void setText(String value) {
        text.clear().append(value);
        if (has(text, '?') && !UTF_8.newEncoder().canEncode(value)) {
            throw new Mismatch(value, "holds half of a surrogate pair");
        }
        setText(text.array(), 0, text.length());
    }

    /** Takes UTF-8 with slack after it. A byte array gets those bytes. */
    public void setText(byte[] bytes, int from, int length) {
        if (kind == Kind.BINARY) {
            column.setBytes(row, bytes, from, length);
        } else {
            parse(local, bytes, from, length);
        }
    }

    /** Takes text that spells bytes too, as it would in a CSV file. */
    public void setSpelling(String value) {
        parse(local, text.clear().append(value));
    }

    /** Takes bytes with slack after them. */
    public void setBytes(byte[] bytes, int from, int length, boolean isGuid) {
        if (kind == Kind.GUID && length == GUID_BYTES) {
            column.setBytes(row, bytes, from, length);
        } else if (isGuid && kind != Kind.BINARY) {
            Hex.append(text.clear(), bytes, from, length, true);
            parse(plain, text);
        } else {
            setText(bytes, from, length);
        }
    }

    private void parse(FieldReader reader, Bytes spelling) {
        parse(reader, spelling.array(), 0, spelling.length());
    }

    private void parse(FieldReader reader, byte[] bytes, int from, int length) {
        try {
            if (!type.arguments().isEmpty() && !isForSql) {
                throw new BadValue("is not a " + (kind == Kind.MAP ? "map" : "list"));
            }
            reader.read(bytes, from, from + length, column, row);
        } catch (BadValue bad) {
            throw new Mismatch(length == 0 ? null : new String(bytes, from, length, UTF_8), bad);
        }
    }

    /**
     * Starts an array, a map or a record. Each {@link #nextPart} takes an element, or a key and then its value. A record's
     * fields may come in any order, and are otherwise null.
     */
    public void startCollection(Kind given) {
        if (kind != given) {
            throw new Mismatch(
                    given == Kind.ARRAY ? "[…]" : "{…}", isForSql ? BadValue.notA(type) : BadValue.notA(kind));
        }
        parts.start();
    }

    public Converter nextPart() {
        return parts.next();
    }

    public Converter field(int index) {
        return parts.converters().get(index).at(0);
    }

    /** Null if the record has no such field. */
    public @Nullable Converter field(String name) {
        Converter field = parts.named(name);
        return field == null ? null : field.at(0);
    }

    public void endCollection() {
        column.setBytes(row, parts.end());
    }
}
