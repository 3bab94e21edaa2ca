package dev.tarn.core.scalar;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts between instants and a zone's wall clock, in microseconds since 1970. One thread uses it. */
public final class ZoneClock {
    /** A power of two. Rows in no order meet a span for each summer and winter. */
    private static final int SLOTS = 256;

    /** A slot serves about 50 days, and holds two spans, since the clocks may change in them. */
    private static final int SLOT_SHIFT = 42;

    private static final long GREATEST_OFFSET = 18 * Days.MICROS_PER_HOUR;
    private static final Pattern HOURS_FROM_UTC = Pattern.compile("(?i)(?:UTC|GMT)?([-+]\\d{1,2})(?::?(\\d\\d))?");

    /** The time from one change of the clocks up to the next. */
    private record Span(long from, long to, long offset) {
        boolean has(long instant) {
            return instant >= from && instant < to;
        }
    }

    private final ZoneId zone;
    private final ZoneRules rules;
    private final long fixedOffset;
    private final @Nullable Span[] spans;

    public ZoneClock(ZoneId zone) {
        this.zone = zone;
        rules = zone.getRules();
        fixedOffset = microsOf(rules.getOffset(Instant.EPOCH));
        spans = new Span[rules.isFixedOffset() ? 0 : 2 * SLOTS];
    }

    /** Takes a name such as {@code europe/oslo}, {@code EST} or {@code UTC+2}. */
    public static Optional<ZoneId> zoneNamed(String name) {
        Matcher offset = HOURS_FROM_UTC.matcher(name);
        if (offset.matches()) {
            int minutes = 60 * Math.abs(Integer.parseInt(offset.group(1)))
                    + Integer.parseInt(Objects.requireNonNullElse(offset.group(2), "0"));
            return minutes * Days.MICROS_PER_MINUTE > GREATEST_OFFSET
                    ? Optional.empty()
                    : Optional.of(
                            ZoneOffset.ofTotalSeconds(offset.group(1).startsWith("-") ? -60 * minutes : 60 * minutes));
        }
        return Optional.ofNullable(Names.IDS.get(name)).map(id -> ZoneId.of(id, ZoneId.SHORT_IDS));
    }

    private static final class Names {
        static final Map<String, String> IDS = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

        static {
            ZoneId.getAvailableZoneIds().forEach(id -> IDS.put(id, id));
            ZoneId.SHORT_IDS.keySet().forEach(id -> IDS.put(id, id));
        }
    }

    public ZoneId zone() {
        return zone;
    }

    public long offsetAt(long instant) {
        return spans.length == 0 ? fixedOffset : spanAt(instant).offset();
    }

    public long toLocal(long instant) {
        return instant + offsetAt(instant);
    }

    /** A time that the clocks show twice is the later one, and one that they skip is read by the clocks before. */
    public long toInstant(long local) {
        if (spans.length == 0) {
            return local - fixedOffset;
        }
        Span later = spanAt(local + GREATEST_OFFSET);
        return local - (local - later.offset() >= later.from() ? later.offset() : offsetAt(later.from() - 1));
    }

    private Span spanAt(long instant) {
        int slot = 2 * ((int) (instant >> SLOT_SHIFT) & (SLOTS - 1));
        for (int place = slot; place < slot + 2; place++) {
            Span known = spans[place];
            if (known != null && known.has(instant)) {
                return known;
            }
        }
        Instant second = Instant.ofEpochSecond(Math.floorDiv(instant, Days.MICROS_PER_SECOND));
        var span = new Span(
                microsOf(rules.previousTransition(second.plusNanos(1)), Long.MIN_VALUE),
                microsOf(rules.nextTransition(second), Long.MAX_VALUE),
                microsOf(rules.getOffset(second)));
        spans[slot + 1] = spans[slot];
        spans[slot] = span;
        return span;
    }

    private static long microsOf(@Nullable ZoneOffsetTransition change, long otherwise) {
        return change == null ? otherwise : TimeUnit.SECONDS.toMicros(change.toEpochSecond());
    }

    private static long microsOf(ZoneOffset offset) {
        return offset.getTotalSeconds() * Days.MICROS_PER_SECOND;
    }
}
