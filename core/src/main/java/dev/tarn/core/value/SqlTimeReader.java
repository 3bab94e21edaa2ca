package dev.tarn.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.DateTimeParser;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.EpochUnit;
import dev.tarn.core.scalar.IsoTimeParser;
import dev.tarn.core.scalar.ZoneClock;
import dev.tarn.core.type.Kind;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of a file as SQL's dates and times: in the pattern that is given, in ISO 8601, or else as the culture or
 * the usual spellings have them. What the wanted kind has no place for is dropped, as a cast drops it.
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
    private final String pattern;
    private final boolean patternHasTime;
    private final boolean patternHasZone;
    private final boolean patternStartsWithYear;
    private Kind form = Kind.DATE;

    public SqlTimeReader(TextFormat format, DateTimeParser usual) {
        this.usual = usual;
        iso = new IsoTimeParser(format.zone());
        clock = new ZoneClock(format.zone());
        epoch = EpochUnit.named(format.dateTimeFormat()).orElse(null);
        pattern = epoch == null ? format.dateTimeFormat() : "";
        local = (pattern + format.culture()).isEmpty()
                ? null
                : new LocalValues(format.withSpellings(pattern, format.culture()));
        String letters = pattern.replaceAll("'[^']*'|\\\\.", "");
        patternHasTime = StringUtils.containsAny(letters, 'H', 'h');
        patternHasZone = letters.contains("z");
        patternStartsWithYear = letters.startsWith("y");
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
            form = digits > 0 && text[from + digits] == ':' && !iso.hadZone() ? Kind.TIME : Kind.STRING;
            return time;
        }
        OptionalLong counted = epoch == null ? OptionalLong.empty() : epoch.ticksOf(text, from, to);
        if (counted.isPresent()) {
            long bits = ofTicks(counted.getAsLong(), true, true, kind);
            form = Kind.TIMESTAMP;
            return bits;
        }
        boolean mayBeIso = digits >= YEAR_DIGITS || (from < to && text[from] == '-');
        boolean isIsoFirst = mayBeIso && !patternStartsWithYear;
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
        form = yearDigits != YEAR_DIGITS
                ? Kind.STRING
                : iso.hadZone() ? Kind.TIMESTAMP_TZ : hasColon(text, from, to) ? Kind.TIMESTAMP : Kind.DATE;
        return bits;
    }

    private long readOther(byte[] text, int from, int to, Kind kind) {
        boolean isNegative = from < to && text[from] == '-';
        if (Ascii.spells(text, isNegative ? from + 1 : from, to, "infinity")) {
            form = Kind.STRING;
            return (kind == Kind.DATE ? Integer.MAX_VALUE : Long.MAX_VALUE) * (isNegative ? -1 : 1);
        }
        if (local == null) {
            long ticks = usual.parse(text, from, to);
            return ofTicks(ticks, hasColon(text, from, to), usual.sawZone(), kind);
        }
        String spelled = new String(text, from, to - from, UTF_8);
        return ofTicks(
                local.ticks(spelled),
                patternHasTime || hasColon(text, from, to),
                patternHasZone || ZONE.matcher(spelled).find(),
                kind);
    }

    private static boolean hasColon(byte[] text, int from, int to) {
        return Words.indexOf(text, from, to, ':') < to;
    }

    private long ofTicks(long ticks, boolean showsTime, boolean isUtc, Kind kind) {
        form = isUtc
                ? Kind.TIMESTAMP_TZ
                : showsTime || ticks % DateTimes.TICKS_PER_DAY != 0 ? Kind.TIMESTAMP : Kind.DATE;
        long micros = ticks / TICKS_PER_MICRO - DateTimes.DAYS_BEFORE_1970 * Days.MICROS_PER_DAY;
        return kind == Kind.DATE ? Days.of(micros) : kind == Kind.TIMESTAMP || isUtc ? micros : clock.toInstant(micros);
    }
}
