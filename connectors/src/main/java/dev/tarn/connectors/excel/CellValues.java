package dev.tarn.connectors.excel;

import dev.tarn.executor.dotnet.Decimals;
import dev.tarn.executor.format.UnixTimes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;

/** Interprets cells as Excel shows them. A date is a number with a date's format. */
final class CellValues {
    /** Excel shows no more, and the digits beyond are the noise of binary fractions. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final Pattern ESCAPED_CHARACTER = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** Text, padding, colours, conditions and locales in a format, but not elapsed time such as {@code [h]}. */
    private static final Pattern DECORATION = Pattern.compile("(?i)\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general");

    /** The day after 9999-12-31. */
    private static final int END_OF_DATES = 2_958_466;

    private final Map<String, Boolean> dateFormats = new HashMap<>();

    CellValue of(Cell cell) {
        Object stored = cell.getValue();
        if (stored instanceof Boolean truth) {
            return CellValue.of(truth.toString(), value -> value.setBoolean(truth));
        }
        if (stored instanceof BigDecimal number) {
            return hasDateFormat(cell) && number.signum() >= 0 && number.doubleValue() < END_OF_DATES
                    ? date(cell.asDate(), number)
                    : number(number, Objects.requireNonNullElse(cell.getDataFormatString(), ""));
        }
        if (stored == null) {
            return CellValue.EMPTY;
        }
        String text = ESCAPED_CHARACTER
                .matcher(stored.toString())
                .replaceAll(escape ->
                        Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
        return CellValue.of(text, value -> value.setText(text.strip()));
    }

    /** The ids are the built-in formats of ECMA-376, 18.8.30, with those of East Asia and Thailand. */
    private boolean hasDateFormat(Cell cell) {
        String format = cell.getDataFormatString();
        if (format != null) {
            return dateFormats.computeIfAbsent(
                    format, code -> DECORATION.matcher(code).replaceAll("").matches("(?is).*[ymdhs].*"));
        }
        int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
        return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
    }

    private static CellValue date(LocalDateTime time, BigDecimal serial) {
        DateTimeFormatter form = serial.doubleValue() < 1
                ? DateTimeFormatter.ISO_LOCAL_TIME
                : time.toLocalTime().toNanoOfDay() == 0
                        ? DateTimeFormatter.ISO_LOCAL_DATE
                        : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
        return CellValue.of(form.format(time), value -> {
            if (value.type().kind().isFloating()) {
                value.setReal(serial.doubleValue(), false);
            } else {
                value.setTime(time.toInstant(ZoneOffset.UTC).toEpochMilli(), UnixTimes.MILLIS);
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
