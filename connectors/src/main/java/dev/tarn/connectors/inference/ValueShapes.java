package dev.tarn.connectors.inference;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.tarn.connectors.text.NullMarkers;
import dev.tarn.connectors.text.TotalRows;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.Assumptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.function.Cultures;
import dev.tarn.core.result.DateOrder;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.DateTimeParser;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.value.Amount;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the shape of each value, under the spellings that are given already. */
public final class ValueShapes {
    private static final Pattern BY_PLACE = Pattern.compile("(\\d{1,2})([./-])(\\d{1,2})\\2(\\d{4}|\\d{2})([ T,].*)?");

    private static final Pattern YEAR_AND_MONTH = Pattern.compile("\\d{4}[-/. ]\\d{1,2}");
    private static final Pattern SHORT_YEAR = Pattern.compile("\\d{1,2}[- ]\\p{L}{3}[- ]\\d{2}");
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern PERCENTAGE = Pattern.compile("-?[\\d.,]+\\h?%");
    private static final Pattern RANGE =
            Pattern.compile("([<>]=?|[≤≥])\\h?-?[\\d.,]+|[\\d.,]+\\h?(\\+|[-–]\\h?[\\d.,]+)");
    /** Programs write an exponent with a point, a sign or a small letter. */
    private static final Pattern CODE_LIKE_EXPONENT = Pattern.compile("\\d+E\\d+");

    private static final Pattern LONG_NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?");

    /** Of any but a plain number. */
    private static final int LONGEST_VALUE = 60;

    private static final int DIGITS_OF_ANY_INT = 9;
    private static final int MONTHS = 12;
    private static final int DIGITS_OF_YEAR = 4;
    private static final int GUID_LENGTH = 36;
    private static final int MOST_REMEMBERED = 4096;

    private final TextFormat given;
    private final boolean hasCulture;
    private final boolean hasOwnNumbers;
    private final List<NumberStyle> styles;
    private final @Nullable SqlShapes sql;
    private final Map<Kind, ValueShape> wholeNumbers = new EnumMap<>(Kind.class);
    private final Map<Kind, ValueShape> fractions = new EnumMap<>(Kind.class);

    /** The first rows are judged several times over, and by code that is not yet compiled. */
    private final Map<String, ValueShape> firstValues = new HashMap<>();

    /**
     * Takes the culture, the dates' format and the accounting of {@code given}.
     *
     * @param setting the culture of the settings, or empty
     * @param hasOwnNumbers whether the format stores numbers as such, which no culture then changes
     */
    public ValueShapes(TextFormat given, String setting, boolean hasOwnNumbers) {
        this.given = given;
        this.hasOwnNumbers = hasOwnNumbers;
        hasCulture = !(given.culture() + setting).isEmpty();
        if (given.culture().isEmpty()) {
            styles = hasCulture ? List.of(NumberStyle.PLAIN, NumberStyle.COMMA_GROUPS) : NumberStyle.COMMON;
        } else {
            Cultures.Conventions conventions = Cultures.installed().named(given.culture());
            styles = List.of(NumberStyle.of(given.culture(), conventions.decimalPoint(), conventions.groupMark()));
        }
        sql = given.isForSql() ? new SqlShapes(given, styles.size(), hasOwnNumbers) : null;
        for (Kind kind : List.of(Kind.INT, Kind.LONG, Kind.DECIMAL, Kind.DOUBLE)) {
            wholeNumbers.put(kind, ValueShape.number(Collections.nCopies(styles.size(), kind), false, ""));
            fractions.put(
                    kind,
                    ValueShape.number(
                            styles.stream()
                                    .map(style -> hasOwnNumbers || style.hasUsualPoint() ? kind : Kind.STRING)
                                    .toList(),
                            false,
                            ""));
        }
    }

    TextFormat given() {
        return given;
    }

    /** Whether the script or the settings name one. */
    boolean hasCulture() {
        return hasCulture;
    }

    List<NumberStyle> styles() {
        return styles;
    }

    /** Of a value without its quotes and outer spaces. */
    ValueShape of(String text) {
        boolean remembers = firstValues.size() < MOST_REMEMBERED;
        ValueShape shape = remembers ? firstValues.get(text) : null;
        if (shape == null) {
            shape = sql == null ? inCSharp(text) : sql.refine(inCSharp(text), text);
            if (remembers && text.length() <= LONGEST_VALUE) {
                firstValues.put(text, shape);
            }
        }
        return shape;
    }

    private ValueShape inCSharp(String text) {
        if (text.isEmpty()) {
            return ValueShape.EMPTY;
        }
        if (text.length() > LONGEST_VALUE && !(isDigit(text, text.length() - 1) && isLongNumber(text))) {
            return ValueShape.TEXT;
        }
        if (!given.dateTimeFormat().isEmpty() && isLocalDate(text)) {
            return ValueShape.date(ValueShape.Order.NOT_IN_QUESTION, "");
        }
        Kind plain = kindOfPlain(text);
        if (plain == Kind.DOUBLE
                && !hasOwnNumbers
                && CODE_LIKE_EXPONENT.matcher(text).matches()) {
            return ValueShape.CODE;
        }
        if (plain != Kind.STRING && (hasOwnNumbers || !mayBeGrouped(text))) {
            boolean isWhole = text.indexOf('.') < 0;
            ValueShape number = requireNonNull((isWhole ? wholeNumbers : fractions).get(plain));
            return isWhole && plain != Kind.DOUBLE && text.length() > Assumptions.DIGITS_OF_DOUBLE
                    ? number.exceedingDouble()
                    : number;
        }
        if (!hasDigit(text)) {
            return ofWord(text);
        }

        Optional<ValueShape> known = hasLetter(text) ? Optional.empty() : ofMarkedNumber(text);
        known = known.isPresent() ? known : ofDate(text);
        return known.isPresent() ? known.orElseThrow() : ofOther(text);
    }

    private static boolean hasLetter(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isLetter(text.charAt(at))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isGuid(String text) {
        return text.length() == GUID_LENGTH && GUID.matcher(text).matches();
    }

    private static boolean hasYear(String text) {
        for (int at = 0; at < text.length(); at = afterDigits(text, at) + 1) {
            if (afterDigits(text, at) - at >= DIGITS_OF_YEAR) {
                return true;
            }
        }
        return false;
    }

    private static boolean isLongNumber(String text) {
        return text.length() > Decimals.MAX_SCALE && LONG_NUMBER.matcher(text).matches();
    }

    static boolean hasDigit(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (isDigit(text, at)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (isDigit(text, at)) {
            at++;
        }
        return at;
    }

    /** {@code STRING} unless it is a number in the plain style that would be written back as it is, but for an exponent. */
    private static Kind kindOfPlain(String text) {
        int start = text.startsWith("-") || (text.startsWith("+") && text.contains(".")) ? 1 : 0;
        int point = afterDigits(text, start);
        int end = text.startsWith(".", point) && isDigit(text, point + 1) ? afterDigits(text, point + 1) : point;
        if (end == start || (point - start > 1 && text.charAt(start) == '0')) {
            return Kind.STRING;
        }
        if (end < text.length()) {
            int exponent = end + (text.startsWith("-", end + 1) || text.startsWith("+", end + 1) ? 2 : 1);
            int digits = text.length() - exponent;
            boolean isReal = (text.charAt(end) | ' ') == 'e'
                    && digits > 0
                    && digits <= 2 + (end > point ? 1 : 0)
                    && afterDigits(text, exponent) == text.length();
            return isReal && Double.isFinite(Double.parseDouble(text)) ? Kind.DOUBLE : Kind.STRING;
        }
        if (end - start > Decimals.MAX_SCALE) {
            return end > point && point - start <= Assumptions.DIGITS_OF_DOUBLE ? Kind.DOUBLE : Kind.STRING;
        }
        if (end > point) {
            return Kind.DECIMAL;
        }
        if (end - start <= DIGITS_OF_ANY_INT) {
            return Kind.INT;
        }
        Long whole = Longs.tryParse(text);
        return whole == null ? Kind.DECIMAL : whole == whole.intValue() ? Kind.INT : Kind.LONG;
    }

    /** As 1.200 may be twelve hundred. */
    private static boolean mayBeGrouped(String plain) {
        int start = plain.startsWith("-") ? 1 : 0;
        int point = plain.length() - ".200".length();
        return point > start
                && point - start <= 3
                && plain.charAt(point) == '.'
                && plain.charAt(start) != '0'
                && afterDigits(plain, point + 1) == plain.length();
    }

    private ValueShape ofWord(String text) {
        if (NullMarkers.isCommon(text)) {
            return ValueShape.of(ValueShape.Family.MARKER, text);
        }
        if (Character.isDigit(text.charAt(text.length() - 1)) && !hasLetter(text)) {
            return ValueShape.OTHER_DIGITS;
        }
        if (Stream.of("inf", "-inf", "infinity", "-infinity").anyMatch(text::equalsIgnoreCase)) {
            return requireNonNull(wholeNumbers.get(Kind.DOUBLE));
        }
        if (TotalRows.isLabel(text)) {
            return ValueShape.RANGE;
        }
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? ValueShape.BOOL : ValueShape.TEXT;
    }

    private Optional<ValueShape> ofMarkedNumber(String text) {
        return Amount.parse(text).flatMap(amount -> {
            List<Kind> kinds = styles.stream()
                    .map(style -> style.plain(amount.number())
                            .map(ValueShapes::kindOfPlain)
                            .orElse(Kind.STRING))
                    .toList();
            String currency = amount.number().equals(text)
                    ? ""
                    : amount.currency().isEmpty() ? ValueShape.NO_CURRENCY : amount.currency();
            boolean isMarked = kindOfPlain(amount.number()) == Kind.STRING || mayBeGrouped(amount.number());
            return kinds.stream().allMatch(Kind.STRING::equals)
                    ? Optional.empty()
                    : Optional.of(ValueShape.number(kinds, isMarked, currency));
        });
    }

    /** One with a year of two digits is not taken, since its century would be a guess. */
    private Optional<ValueShape> ofDate(String text) {
        if (!given.dateTimeFormat().isEmpty()
                || !hasYear(text)
                || (text.length() <= "2020-01".length()
                        && YEAR_AND_MONTH.matcher(text).matches())) {
            return Optional.empty();
        }
        if (!given.culture().isEmpty()) {
            return Optional.of(ValueShape.date(ValueShape.Order.NOT_IN_QUESTION, ""))
                    .filter(date -> isLocalDate(text));
        }
        Matcher parts = BY_PLACE.matcher(text);
        if (!parts.matches()) {
            return Optional.of(ValueShape.date(ValueShape.Order.NOT_IN_QUESTION, ""))
                    .filter(date -> isUsualDate(text));
        }
        int first = Integer.parseInt(parts.group(1));
        int second = Integer.parseInt(parts.group(3));
        ValueShape.Order order = first > MONTHS
                ? ValueShape.Order.DAY_FIRST
                : second > MONTHS
                        ? ValueShape.Order.MONTH_FIRST
                        : first == second && !parts.group(2).equals(".")
                                ? ValueShape.Order.NOT_IN_QUESTION
                                : ValueShape.Order.EITHER;
        String iso = parts.group(4) + "-" + Math.min(first, second) + "-" + Math.max(first, second)
                + Objects.toString(parts.group(5), "");
        return Optional.of(ValueShape.date(order, parts.group(2)))
                .filter(date -> parts.group(4).length() > 2 && isUsualDate(iso));
    }

    private static boolean isUsualDate(String text) {
        var dates = new DateTimeParser();
        Bytes utf8 = Bytes.of(text);
        try {
            dates.parse(utf8.array(), 0, utf8.length());
            return dates.order().equals(DateOrder.NOT_IN_QUESTION);
        } catch (BadValue notADate) {
            return false;
        }
    }

    private boolean isLocalDate(String text) {
        if (sql != null) {
            return sql.isDate(text);
        }
        try {
            Cultures.installed().named(given.culture()).parseDate(text, given.dateTimeFormat());
            return true;
        } catch (EvaluationException notADate) {
            return false;
        }
    }

    private static ValueShape ofOther(String text) {
        if (afterDigits(text, text.startsWith("+") || text.startsWith("-") ? 1 : 0) == text.length()
                || isLongNumber(text)) {
            return ValueShape.CODE;
        }
        if (NullMarkers.isCommon(text)) {
            return ValueShape.of(ValueShape.Family.MARKER, text);
        }
        if (!isDigit(text, 0) && "-<>≤≥".indexOf(text.charAt(0)) < 0) {
            return isGuid(text) ? ValueShape.GUID : ValueShape.TEXT;
        }
        if (RANGE.matcher(text).matches()) {
            return ValueShape.RANGE;
        }
        Matcher date = BY_PLACE.matcher(text);
        if ((date.matches() && date.group(4).length() == 2)
                || SHORT_YEAR.matcher(text).matches()) {
            return ValueShape.SHORT_YEAR_DATE;
        }
        return isGuid(text)
                ? ValueShape.GUID
                : text.endsWith("%") && PERCENTAGE.matcher(text).matches() ? ValueShape.PERCENTAGE : ValueShape.TEXT;
    }
}
