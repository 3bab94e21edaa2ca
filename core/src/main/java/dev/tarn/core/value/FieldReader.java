package dev.tarn.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.function.Cultures;
import dev.tarn.core.result.DateOrder;
import dev.tarn.core.runtime.DateTime;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.Booleans;
import dev.tarn.core.scalar.DateTimeParser;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.scalar.EpochUnit;
import dev.tarn.core.scalar.FixedDecimals;
import dev.tarn.core.scalar.Hex;
import dev.tarn.core.scalar.Integers;
import dev.tarn.core.scalar.IntervalParser;
import dev.tarn.core.scalar.RealParser;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import java.util.Collection;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Converts fields to one column's type. What does not convert throws {@link BadValue}. */
public final class FieldReader {

    private final Type type;
    private final Kind kind;
    private final boolean quoting;
    private final char quote;

    /** What stands before a quote inside quotes. */
    private final char quoteEscape;

    private final boolean transcoded;
    private final boolean isNumber;
    private final boolean hasUsualPoint;
    private final @Nullable Character escapeCharacter;
    private final @Nullable Bytes nullEscape;
    private final @Nullable LocalValues local;
    private final @Nullable EpochUnit epoch;
    private final Integers.Syntax integers;
    private final Bytes unescaped = new Bytes();
    private final Bytes converted = new Bytes();
    private final DateTimeParser dates = new DateTimeParser();
    private final boolean isForSql;
    private OptionalLong today = OptionalLong.empty();
    private final @Nullable SqlTimeReader times;
    /** For the values of SQL's that are spelled in no other way than a cast takes. */
    private final @Nullable SqlValueParser cast;

    public FieldReader(Type type, TextFormat format, boolean transcoded) {
        this.transcoded = transcoded;
        escapeCharacter = format.escape();
        isNumber = type.kind().isIntegral() && !(type.kind() == Kind.CHAR && format.charsAsText());

        this.type = type;
        kind = type.kind();
        quoting = format.quoting();
        quote = format.dialect().quote();
        quoteEscape = Objects.requireNonNullElse(format.dialect().quoteEscape(), quote);
        String escape = format.nullEscape();
        nullEscape = escape == null ? null : Bytes.of(escape);
        epoch = kind == Kind.DATE_TIME
                ? EpochUnit.named(format.dateTimeFormat()).orElse(null)
                : null;
        String datePattern = epoch == null ? format.dateTimeFormat() : "";
        integers = format.culture().isEmpty() ? Integers.Syntax.WHOLE_IN_ANY_CULTURE : Integers.Syntax.WHOLE;
        boolean isLocal = kind == Kind.DATE_TIME
                ? !(format.culture() + datePattern).isEmpty()
                : (kind.isNumeric() || kind.isFixedDecimal())
                        && kind != Kind.CHAR
                        && (!format.culture().isEmpty() || format.accounting());
        local = isLocal ? new LocalValues(format.withSpellings(datePattern, format.culture())) : null;
        isForSql = format.isForSql() || kind.isOnlyInSql();
        times = kind.hasSqlDate() || kind == Kind.TIME ? new SqlTimeReader(format, dates) : null;
        cast = isForSql && (kind == Kind.BINARY || !type.arguments().isEmpty())
                ? new SqlValueParser(type, format.zone())
                : null;
        hasUsualPoint = !isLocal || Cultures.installed().named(format.culture()).decimalPoint() == '.';
    }

    /** Has a DateTime that is only a time of day be on the day of these ticks, as .NET reads one. */
    public void putTimesOn(long ticks) {
        today = OptionalLong.of(ticks - ticks % DateTimes.TICKS_PER_DAY);
    }

    /** Converts text as an unquoted field is converted, or throws {@link BadValue}. */
    public static Expr.Constant parse(String text, Type type) {
        return parse(text, type, TextFormat.BARE);
    }

    public static Expr.Constant parse(String text, Type type, TextFormat format) {
        var column = new Column(type, 1);
        Bytes utf8 = Bytes.of(text);
        new FieldReader(type, format, false).read(utf8.array(), 0, utf8.length(), column, 0);
        return Constants.read(column, 0);
    }

    /** What these texts show, of those that are dates in the usual spellings. */
    public static DateOrder dateOrderOf(Collection<String> texts) {
        var dates = new DateTimeParser();
        for (String text : texts) {
            Bytes utf8 = Bytes.of(text);
            try {
                dates.parse(utf8.array(), 0, utf8.length());
            } catch (BadValue notADate) {
                // It shows nothing.
            }
        }
        return dates.order();
    }

    public static boolean converts(String text, Type type, TextFormat spellings) {
        try {
            return !parse(text, type, spellings).absent();
        } catch (BadValue bad) {
            return false;
        }
    }

    public DateOrder dateOrder() {
        return dates.order();
    }

    /** Whether the last value was a date or a time that would have given an inferred column of SQL's another type. */
    public boolean sawOtherTime() {
        return times != null && !times.lastSuits(kind);
    }

    /** The bytes must have slack after them. */
    public void read(byte[] bytes, int from, int to, Column column, int row) {
        try {
            readField(bytes, from, to, column, row);
        } catch (BadValue bad) {
            throw isForSql ? bad.inSqlTerms(type) : bad;
        }
    }

    private void readField(byte[] bytes, int from, int to, Column column, int row) {
        if ((kind != Kind.STRING && isEmpty(bytes, from, to))
                || (nullEscape != null && nullEscape.matches(bytes, from, to))) {
            if (!type.nullable()) {
                throw BadValue.nullIn(type);
            }
            column.setNull(row);
        } else if (escapeCharacter != null) {
            readEscaped(bytes, from, to, escapeCharacter, column, row);
        } else if (quoting && to - from > 1 && bytes[from] == quote) {
            readQuoted(bytes, from + 1, to - 1, column, row);
        } else {
            convert(bytes, from, to, column, row);
        }
    }

    /** A program that quotes every field writes {@code ""} for a missing number or date. */
    private boolean isEmpty(byte[] bytes, int from, int to) {
        return from == to || (to - from == 2 && bytes[from] == quote && quoting && kind != Kind.BINARY);
    }

    /** The escape character never applies to a quote. */
    private void readEscaped(byte[] bytes, int from, int to, char escape, Column column, int row) {
        boolean quoted = quoting && to - from > 1 && bytes[from] == quote;
        int end = quoted ? to - 1 : to;
        unescaped.clear();
        int at = quoted ? from + 1 : from;
        while (at < end) {
            byte next = bytes[at++];
            if (next != escape) {
                unescaped.appendByte(next);
                at += quoted && next == quote && bytes[at] == quote ? 1 : 0;
            } else if (at < end && (bytes[at] != quote || escape == quoteEscape)) {
                next = bytes[at++];
                unescaped.appendByte(next == 'n' ? '\n' : next == 'r' ? '\r' : next);
            }
        }
        convert(unescaped.array(), 0, unescaped.length(), column, row);
    }

    private void readQuoted(byte[] bytes, int from, int to, Column column, int row) {
        int mark = nextMark(bytes, from, to);
        if (mark == to) {
            convert(bytes, from, to, column, row);
            return;
        }
        unescaped.clear();
        int at = from;
        for (; mark < to; mark = nextMark(bytes, at, to)) {
            // A doubled quote is one, whatever else protects quotes, and a lone one is itself.
            boolean protects = mark + 1 < to
                    && (bytes[mark + 1] == quote || (bytes[mark] != quote && bytes[mark + 1] == quoteEscape));
            int kept = protects ? mark + 1 : mark;
            unescaped.append(bytes, at, mark - at).appendByte(bytes[kept]);
            at = kept + 1;
        }
        unescaped.append(bytes, at, to - at);
        convert(unescaped.array(), 0, unescaped.length(), column, row);
    }

    private int nextMark(byte[] bytes, int from, int to) {
        int nextQuote = Words.indexOf(bytes, from, to, quote);
        return quoteEscape == quote ? nextQuote : Words.indexOf(bytes, from, nextQuote, quoteEscape);
    }

    private void convert(byte[] bytes, int from, int to, Column column, int row) {
        try {
            convertAsSpelled(bytes, from, to, column, row);
        } catch (BadValue bad) {
            OptionalLong time = today.isPresent() ? dates.parseTimeOfDay(bytes, from, to) : OptionalLong.empty();
            long sinceMidnight = time.orElseThrow(() -> bad);
            column.setLong(row, DateTimes.pack(today.orElseThrow() + sinceMidnight, DateTime.UNSPECIFIED));
        }
    }

    private void convertAsSpelled(byte[] bytes, int from, int to, Column column, int row) {
        if (epoch != null && convertCount(epoch, bytes, from, to, column, row)) {
            return;
        }
        if (local == null
                || (kind != Kind.DATE_TIME
                        && needsNoCulture(bytes, from, to)
                        && (from == to || bytes[to - 1] != '-'))) {
            convertStandard(bytes, from, to, column, row);
        } else {
            convertLocal(local, new String(bytes, from, to - from, UTF_8), column, row);
        }
    }

    /** Says whether it was a number. The option holds for all of a file's columns, and others may spell their dates. */
    private static boolean convertCount(EpochUnit unit, byte[] bytes, int from, int to, Column column, int row) {
        OptionalLong ticks = unit.ticksOf(bytes, from, to);
        ticks.ifPresent(found -> column.setLong(row, DateTimes.pack(found, DateTime.UNSPECIFIED)));
        return ticks.isPresent();
    }

    /** Most numbers have no mark of a culture's own, and are spared the slow way through a string. */
    private boolean needsNoCulture(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if ((bytes[at] < '0' || bytes[at] > '9') && bytes[at] != '-' && !(bytes[at] == '.' && hasUsualPoint)) {
                return false;
            }
        }
        return true;
    }

    private void convertLocal(LocalValues values, String text, Column column, int row) {
        if (kind == Kind.DATE_TIME) {
            column.setLong(row, DateTimes.pack(values.ticks(text), DateTime.UNSPECIFIED));
        } else {
            Bytes number = values.plainNumber(text);
            convertStandard(number.array(), 0, number.length(), column, row);
        }
    }

    private void convertStandard(byte[] bytes, int from, int to, Column column, int row) {
        if (isNumber) {
            column.setBits(row, Integers.parse(bytes, from, to, kind, integers));
        } else if (kind == Kind.STRING) {
            checkEncoding(bytes, from, to);
            column.setBytes(row, bytes, from, to - from);
        } else if (cast != null) {
            checkEncoding(bytes, from, to);
            column.setBytes(row, cast.parseBytes(bytes, from, to, converted.clear()));
        } else {
            convertOther(bytes, from, to, column, row);
        }
    }

    private void checkEncoding(byte[] bytes, int from, int to) {
        if (transcoded
                ? new String(bytes, from, to - from, UTF_8).contains(Utf8.INVALID)
                : !Utf8.isValid(bytes, from, to)) {
            throw new BadValue(transcoded ? "is not valid in the file's encoding" : "is not valid UTF-8");
        }
    }

    private void convertOther(byte[] bytes, int from, int to, Column column, int row) {
        switch (kind) {
            case CHAR -> {
                checkEncoding(bytes, from, to);
                String text = new String(bytes, from, to - from, UTF_8);
                if (text.length() != 1) {
                    throw new BadValue("is not one character");
                }
                column.setInt(row, text.charAt(0));
            }
            case BOOL -> column.setBoolean(row, Booleans.parseField(bytes, from, to));
            case FLOAT -> column.setFloat(row, (float) RealParser.parseField(bytes, from, to, kind));
            case DOUBLE -> column.setDouble(row, RealParser.parseField(bytes, from, to, kind));
            case DATE_TIME -> column.setLong(row, DateTimes.pack(dates.parse(bytes, from, to), DateTime.UNSPECIFIED));
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ ->
                column.setBits(row, requireNonNull(times).read(bytes, from, to, kind));
            case INTERVAL ->
                column.setBytes(row, IntervalParser.parse(bytes, from, to).appendTo(converted.clear()));
            case SHORT_DECIMAL -> column.setLong(row, FixedDecimals.parseShort(bytes, from, to, type));
            case LONG_DECIMAL ->
                column.setBytes(row, FixedDecimals.parseLong(bytes, from, to, type, converted.clear()));
            case UNKNOWN -> throw BadValue.notA(type);
            case DECIMAL -> column.setBytes(row, Decimals.parse(bytes, from, to, converted.clear()));
            case GUID -> column.setBytes(row, Hex.parseGuid(bytes, from, to, converted.clear()));
            case BINARY -> column.setBytes(row, Hex.parseBytes(bytes, from, to, converted.clear()));
            default -> throw new IllegalStateException("text has no " + type);
        }
    }
}
