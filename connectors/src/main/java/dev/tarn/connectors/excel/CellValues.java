package dev.tarn.connectors.excel;

import dev.tarn.connectors.values.Times;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.UnixTimes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Interprets cells as Excel shows them. A date is a number with a date's format. */
final class CellValues {
    /** Excel shows no more, and the digits beyond are the noise of binary fractions. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final Pattern ESCAPED_CHARACTER = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** The day after 9999-12-31. */
    private static final int END_OF_DATES = 2_958_466;

    private static final long MILLIS_PER_DAY = UnixTimes.SECONDS_PER_DAY * UnixTimes.MILLIS;

    /** Excel counts a 29 February 1900, so the days before this one start from another zero. */
    private static final int MARCH_1900 = 61;

    private final NumberFormats formats;
    private final LocalDateTime dayZero;
    private final boolean from1904;

    CellValues(NumberFormats formats, boolean from1904) {
        this.formats = formats;
        this.from1904 = from1904;
        dayZero = (from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30)).atStartOfDay();
    }

    static CellValue ofBoolean(String stored) throws UnreadableFile {
        boolean truth = switch (stored) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw UnreadableFile.damaged("a cell is neither true nor false");
        };
        return CellValue.of(Boolean.toString(truth), value -> value.setBoolean(truth));
    }

    static CellValue ofText(String stored) {
        String text = ESCAPED_CHARACTER
                .matcher(stored)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
        return CellValue.of(text, value -> value.setText(text.strip()));
    }

    /** The style is -1 if the cell has none. */
    CellValue ofNumber(BigDecimal number, int style) {
        NumberFormats.Format format = formats.of(style);
        double days = number.doubleValue();
        if (format.meaning() == NumberFormats.Meaning.DURATION && Math.abs(days) < END_OF_DATES) {
            return duration(Duration.ofMillis(Math.round(days * MILLIS_PER_DAY)), number(number, ""));
        }
        return format.meaning() == NumberFormats.Meaning.DATE && days >= 0 && days < END_OF_DATES
                ? date(timeOf(days), days)
                : number(number, format.code());
    }

    /** Gives what the same date, time or duration would as a number. Any other spelling is text. */
    CellValue ofIsoDate(String stored) {
        String local = stored.endsWith("Z") ? stored.substring(0, stored.length() - 1) : stored;
        try {
            if (local.contains("P")) {
                Duration length = Duration.parse(local);
                return duration(length, number(BigDecimal.valueOf(daysIn(length)), ""));
            }
            if (!local.contains("-")) {
                double days = daysIn(Duration.between(LocalTime.MIDNIGHT, LocalTime.parse(local)));
                return date(timeOf(days), days);
            }
            LocalDateTime time = LocalDateTime.parse(local.contains("T") ? local : local + "T00:00");
            double days = daysIn(Duration.between(dayZero, time));
            return date(time, !from1904 && days < MARCH_1900 ? days - 1 : days);
        } catch (DateTimeParseException | ArithmeticException e) {
            return ofText(stored);
        }
    }

    private static double daysIn(Duration length) {
        return (double) length.toMillis() / MILLIS_PER_DAY;
    }

    private LocalDateTime timeOf(double days) {
        return dayZero.plusDays(!from1904 && days < MARCH_1900 ? 1 : 0)
                .plus(Math.round(days * MILLIS_PER_DAY), ChronoUnit.MILLIS);
    }

    private static CellValue date(LocalDateTime time, double days) {
        DateTimeFormatter form = days >= 0 && days < 1
                ? DateTimeFormatter.ISO_LOCAL_TIME
                : time.toLocalTime().toNanoOfDay() == 0
                        ? DateTimeFormatter.ISO_LOCAL_DATE
                        : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
        return CellValue.of(form.format(time), value -> {
            if (value.type().kind().isFloating()) {
                value.setReal(days, false);
            } else if (value.type().kind() == Kind.TIME) {
                value.setText(form.format(time));
            } else {
                Times.setTimestamp(
                        value, Kind.TIMESTAMP, time.toInstant(ZoneOffset.UTC).toEpochMilli(), UnixTimes.MILLIS);
            }
        });
    }

    /** Its text is that of a time whose hours run on past 24. */
    private static CellValue duration(Duration length, CellValue days) {
        String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(length.abs()));
        String hours = String.format(
                Locale.ROOT,
                "%s%02d",
                length.isNegative() ? "-" : "",
                length.abs().toHours());
        String text = hours + clock.substring(clock.indexOf(':'));
        return CellValue.of(text, value -> {
            if (value.type().kind() == Kind.TIME || value.type().kind() == Kind.INTERVAL) {
                value.setText(text);
            } else {
                days.giveTo(value);
            }
        });
    }

    /** A format of zeros, as postcodes have, pads the text. */
    private static CellValue number(BigDecimal exact, String format) {
        boolean whole = exact.scale() == 0;
        BigDecimal shown = whole ? exact : exact.round(SHOWN_DIGITS).stripTrailingZeros();
        String text = Math.abs(shown.scale()) > Decimals.MAX_SCALE ? shown.toString() : shown.toPlainString();
        boolean padded = whole && exact.signum() >= 0 && format.length() > text.length() && format.matches("0+");
        return CellValue.of(padded ? format.substring(text.length()) + text : text, value -> {
            if (value.type().kind().isFloating()) {
                value.setReal(exact.doubleValue(), false);
            } else {
                value.setDecimal(shown);
            }
        });
    }
}
