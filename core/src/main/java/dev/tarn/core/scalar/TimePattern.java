package dev.tarn.core.scalar;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern of {@code strftime} and {@code strptime}, such as {@code %d/%m/%Y}, cut into its pieces. */
public record TimePattern(List<Piece> pieces) {
    /** From Monday. */
    public static final List<Bytes> DAY_NAMES = namesOf(DayOfWeek.values());

    public static final List<Bytes> MONTH_NAMES = namesOf(Month.values());

    static final char LITERAL = '%';

    private static final String FIELDS = "aAbBdfgGHIjmMnpSuUVwWyYzZ";
    private static final String MAY_BE_UNPADDED = "dHIjmMSy";
    private static final Map<String, String> SHORTHANDS =
            Map.of("c", "%Y-%m-%d %H:%M:%S", "x", "%Y-%m-%d", "X", "%H:%M:%S", "T", "%H:%M:%S", "h", "%b");
    private static final Pattern PIECE = Pattern.compile("%(-?+)(.?)|[^%]+", Pattern.DOTALL);

    /** A field by its letter, or else some text. */
    public record Piece(char field, boolean isPadded, Bytes text) {}

    public TimePattern {
        pieces = List.copyOf(pieces);
    }

    /** Throws a {@link BadValue}. */
    public static TimePattern of(String pattern) {
        List<Piece> pieces = new ArrayList<>();
        for (Matcher piece = PIECE.matcher(pattern); piece.find(); ) {
            String letter = piece.group(2);
            boolean isPadded = "".equals(piece.group(1));
            if (letter == null || piece.group().equals("%%")) {
                pieces.add(new Piece(LITERAL, false, Bytes.of(letter == null ? piece.group() : letter)));
            } else if (isPadded && SHORTHANDS.containsKey(letter)) {
                pieces.addAll(of(SHORTHANDS.get(letter)).pieces());
            } else if (!letter.isEmpty() && (isPadded ? FIELDS : MAY_BE_UNPADDED).contains(letter)) {
                pieces.add(new Piece(letter.charAt(0), isPadded, new Bytes(0)));
            } else {
                throw new BadValue("has " + Excerpts.quote(piece.group()) + ", which stands for nothing");
            }
        }
        return new TimePattern(pieces);
    }

    /** Whether its text says which instant it is. */
    public boolean hasZone() {
        return pieces.stream().anyMatch(piece -> piece.field() == 'z' || piece.field() == 'Z');
    }

    /** Takes a time on the wall clock, with that clock's offset from UTC and its zone's name. */
    public Bytes append(Bytes target, int date, long time, long offset, String zone) {
        for (int index = 0; index < pieces.size(); index++) {
            Piece piece = pieces.get(index);
            switch (piece.field()) {
                case LITERAL -> target.append(piece.text());
                case 'a' ->
                    target.append(DAY_NAMES.get(Days.dayOfWeek(date) - 1).array(), 0, 3);
                case 'A' -> target.append(DAY_NAMES.get(Days.dayOfWeek(date) - 1));
                case 'b' -> target.append(MONTH_NAMES.get(Days.month(date) - 1).array(), 0, 3);
                case 'B' -> target.append(MONTH_NAMES.get(Days.month(date) - 1));
                case 'p' ->
                    target.appendByte(time < 12 * Days.MICROS_PER_HOUR ? 'A' : 'P')
                            .appendByte('M');
                case 'z' -> IsoTimes.appendOffset(target, offset);
                case 'Z' -> target.append(zone);
                default -> {
                    long number = numberOf(piece.field(), date, time);
                    IsoTimes.appendPadded(
                            target, number, piece.isPadded() && number >= 0 ? digitsOf(piece.field()) : 1);
                }
            }
        }
        return target;
    }

    static int digitsOf(char field) {
        return switch (field) {
            case 'u', 'w' -> 1;
            case 'j', 'g' -> 3;
            case 'Y', 'G' -> 4;
            case 'f' -> 6;
            case 'n' -> 9;
            default -> 2;
        };
    }

    private static long numberOf(char field, int date, long time) {
        return switch (field) {
            case 'Y' -> Days.year(date);
            case 'y' -> Math.abs(Days.year(date)) % 100;
            case 'm' -> Days.month(date);
            case 'd' -> Days.dayOfMonth(date);
            case 'j' -> Days.dayOfYear(date);
            case 'G' -> Days.isoYear(date);
            case 'V' -> Days.isoWeek(date);
            case 'u' -> Days.dayOfWeek(date);
            case 'w' -> Days.dayOfWeek(date) % 7;
            case 'U' -> (Days.dayOfYear(date) + 6 - Days.dayOfWeek(date) % 7) / 7;
            case 'W' -> (Days.dayOfYear(date) + 7 - Days.dayOfWeek(date)) / 7;
            case 'H' -> time / Days.MICROS_PER_HOUR;
            case 'I' -> (time / Days.MICROS_PER_HOUR + 11) % 12 + 1;
            case 'M' -> time / Days.MICROS_PER_MINUTE % 60;
            case 'S' -> time / Days.MICROS_PER_SECOND % 60;
            case 'g' -> time % Days.MICROS_PER_SECOND / 1000;
            case 'f' -> time % Days.MICROS_PER_SECOND;
            default -> time % Days.MICROS_PER_SECOND * 1000;
        };
    }

    private static List<Bytes> namesOf(Enum<?>[] values) {
        return Arrays.stream(values)
                .map(value -> Bytes.of(
                        value.name().charAt(0) + value.name().substring(1).toLowerCase(Locale.ROOT)))
                .toList();
    }
}
