package dev.tarn.executor.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.executor.dotnet.DateTimes;
import dev.tarn.executor.members.format.Formats;
import dev.tarn.executor.members.format.Ticks;
import dev.tarn.executor.runtime.DateTime;
import java.time.LocalDate;
import java.util.Map;

/** Spells a value inside a path so that it can neither leave its folder nor hide, and reads back as it was. */
public final class PathValues {
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    public static final String EMPTY = "__EMPTY__";

    private PathValues() {}

    public static String escape(String value) {
        var path = new StringBuilder();
        for (byte next : value.getBytes(UTF_8)) {
            boolean plain = (next > 0 && Character.isLetterOrDigit(next))
                    || next == '-'
                    || ((next == '_' || next == '.') && !path.isEmpty());
            path.append(plain ? String.valueOf((char) next) : "%%%02X".formatted(next));
        }
        return value.isEmpty() ? EMPTY : path.toString();
    }

    static String date(long bits, String format) {
        var date = new DateTime(DateTimes.ticksOf(bits), DateTime.UNSPECIFIED);
        return Formats.format(date, format.length() == 1 ? "%" + format : format, null);
    }

    /** Whether the letters of its formats spell all of a date that differs from 0001-01-01T00:00:00. */
    static boolean spellsWhole(long bits, String letters) {
        long ticks = DateTimes.ticksOf(bits);
        LocalDate day = Ticks.date(ticks);
        Map<String, Long> beyondLeast = Map.of(
                "y",
                day.getYear() - 1L,
                "M",
                day.getMonthValue() - 1L,
                "d",
                day.getDayOfMonth() - 1L,
                "H",
                ticks / Ticks.PER_HOUR % 24,
                "m",
                ticks / Ticks.PER_MINUTE % 60,
                "s",
                ticks / Ticks.PER_SECOND % 60,
                "f",
                ticks % Ticks.PER_SECOND);
        return beyondLeast.entrySet().stream()
                .allMatch(part -> part.getValue() == 0 || letters.contains(part.getKey()));
    }
}
