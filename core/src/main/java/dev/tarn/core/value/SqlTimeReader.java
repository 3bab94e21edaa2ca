package dev.tarn.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.DateTimeParser;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.EpochUnit;
import dev.tarn.core.scalar.IsoTimeParser;
import dev.tarn.core.scalar.TimePattern;
import dev.tarn.core.scalar.TimePatternParser;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.core.type.Kind;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of a file as SQL's dates and times: in a pattern that is given, in ISO 8601, or else as the culture or the
 * usual spellings have them. A time or a zone that the wanted kind has no place for is dropped, as a cast drops it.
 *
 * <p>A {@code dateTimeFormat} with a percent sign holds patterns of {@code strptime}, one on each line. Any other is .NET's.
 */
public final class SqlTimeReader {
    private static final Pattern ZONE =
            Pattern.compile("(?i):\\d\\d([.,]\\d+)?\\s*([AP]M\\s*)?(Z|UTC|GMT|(GMT)?[-+]\\d\\d?(:?\\d\\d)?)$");
    private static final long TICKS_PER_MICRO = DateTimes.TICKS_PER_SECOND / Days.MICROS_PER_SECOND;
    private static final int YEAR_DIGITS = 4;

    private final IsoTimeParser iso;
    private final DateTimeParser usual;
    private final ZoneClock clock;
    private final @Nullable LocalValues local;
    private final @Nullable EpochUnit epoch;
    private final List<Strptime> patterns;
    /** What every text shows that suits .NET's pattern. */
    private final Kind localForm;

    private final boolean isPatternFirst;
    private Kind form = Kind.DATE;

    private record Strptime(TimePatternParser parser, Kind form) {
        static Strptime of(String text) {
            TimePattern pattern = patternOf(text);
            boolean hasTime = pattern.pieces().stream().anyMatch(piece -> "HIMSfgn".indexOf(piece.field()) >= 0);
            return new Strptime(new TimePatternParser(pattern, ZoneOffset.UTC), formOf(hasTime, pattern.hasZone()));
        }
    }

    public SqlTimeReader(TextFormat format, DateTimeParser usual) {
        this.usual = usual;
        iso = new IsoTimeParser(format.zone());
        clock = new ZoneClock(format.zone());
        String given = format.dateTimeFormat();
        epoch = EpochUnit.named(given).orElse(null);
        patterns = given.contains("%") ? given.lines().map(Strptime::of).toList() : List.of();
        String dotNet = epoch == null && patterns.isEmpty() ? given : "";
        local = (dotNet + format.culture()).isEmpty()
                ? null
                : new LocalValues(format.withSpellings(dotNet, format.culture()));
        String letters = dotNet.replaceAll("'[^']*'|\\\\.", "");
        localForm = formOf(StringUtils.containsAny(letters, 'H', 'h'), letters.contains("z"));
        isPatternFirst = letters.startsWith("y") || !patterns.isEmpty();
    }

    /** Throws a {@link JobFailure} if the text is none. */
    public static TimePattern patternOf(String text) {
        try {
            return TimePattern.of(text);
        } catch (BadValue bad) {
            throw JobFailure.user(
                    "The pattern " + Excerpts.quote(text) + " " + bad.getMessage() + ".",
                    "Write one such as '%d/%m/%Y'.");
        }
    }

    private static Kind formOf(boolean hasTime, boolean hasZone) {
        return hasZone ? Kind.TIMESTAMP_TZ : hasTime ? Kind.TIMESTAMP : Kind.DATE;
    }

    /** The narrowest kind that the last text shows, or {@code STRING} if inference would not take it for a date or a time. */
    public Kind form() {
        return form;
    }

    /** Whether a column that was inferred to be of that kind could have had the last text in its sample. */
    public boolean lastSuits(Kind kind) {
        return form == kind || (form.hasSqlDate() && kind.hasSqlDate() && form.compareTo(kind) < 0);
    }

    /** Gives the bits of a value of that kind, or throws a {@link BadValue}. The bytes must have slack after them. */
    public long read(byte[] text, int start, int end, Kind kind) {
        int from = Ascii.skipSpaces(text, start, end);
        int to = Ascii.trimEnd(text, from, end);
        int digits = Ascii.skipDigits(text, from, to) - from;
        if (kind == Kind.TIME) {
            long time = iso.parse(text, from, to, kind);
            // Among times of day, a date or a zone would be lost.
            if (digits == 0 || text[from + digits] != ':' || iso.hadZone()) {
                throw BadValue.notA(kind);
            }
            form = kind;
            return time;
        }
        OptionalLong counted = epoch == null ? OptionalLong.empty() : epoch.ticksOf(text, from, to);
        if (counted.isPresent()) {
            long bits = ofTicks(counted.getAsLong(), true, true, kind);
            form = Kind.TIMESTAMP;
            return bits;
        }
        boolean mayBeIso = digits >= YEAR_DIGITS || (from < to && text[from] == '-');
        boolean isIsoFirst = mayBeIso && !isPatternFirst;
        try {
            return isIsoFirst ? readIso(text, from, to, digits, kind) : readOther(text, from, to, kind);
        } catch (BadValue first) {
            if (mayBeIso) {
                return isIsoFirst ? readOther(text, from, to, kind) : readIso(text, from, to, digits, kind);
            }
            throw first;
        }
    }

    private long readIso(byte[] text, int from, int to, int yearDigits, Kind kind) {
        long bits = iso.parse(text, from, to, kind);
        form = yearDigits == YEAR_DIGITS ? formOf(hasColon(text, from, to), iso.hadZone()) : Kind.STRING;
        return bits;
    }

    private long readOther(byte[] text, int from, int to, Kind kind) {
        boolean isNegative = from < to && text[from] == '-';
        if (Ascii.spells(text, isNegative ? from + 1 : from, to, "infinity")) {
            form = Kind.STRING;
            return (kind == Kind.DATE ? Integer.MAX_VALUE : Long.MAX_VALUE) * (isNegative ? -1 : 1);
        }
        if (!patterns.isEmpty()) {
            return readByPattern(0, text, from, to, kind);
        }
        if (local == null) {
            long ticks = usual.parse(text, from, to);
            return ofTicks(ticks, hasColon(text, from, to), usual.sawZone(), kind);
        }
        String spelled = new String(text, from, to - from, UTF_8);
        return ofTicks(
                local.ticks(spelled),
                localForm != Kind.DATE || hasColon(text, from, to),
                localForm == Kind.TIMESTAMP_TZ || ZONE.matcher(spelled).find(),
                kind);
    }

    private long readByPattern(int first, byte[] text, int from, int to, Kind kind) {
        try {
            form = patterns.get(first).form();
            return ofMicros(patterns.get(first).parser().parse(text, from, to), kind);
        } catch (BadValue bad) {
            if (first + 1 == patterns.size()) {
                throw bad;
            }
            return readByPattern(first + 1, text, from, to, kind);
        }
    }

    private static boolean hasColon(byte[] text, int from, int to) {
        return Words.indexOf(text, from, to, ':') < to;
    }

    private long ofTicks(long ticks, boolean showsTime, boolean isUtc, Kind kind) {
        form = formOf(showsTime || ticks % DateTimes.TICKS_PER_DAY != 0, isUtc);
        return ofMicros(ticks / TICKS_PER_MICRO - DateTimes.DAYS_BEFORE_1970 * Days.MICROS_PER_DAY, kind);
    }

    /** They are in UTC if the text had a zone. */
    private long ofMicros(long micros, Kind kind) {
        return kind == Kind.DATE
                ? Days.of(micros)
                : kind == Kind.TIMESTAMP || form == Kind.TIMESTAMP_TZ ? micros : clock.toInstant(micros);
    }
}
