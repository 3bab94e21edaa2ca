package dev.tarn.functions.sql;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.DateTime;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.runtime.Values;
import dev.tarn.core.scalar.DateTimes;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What rows need on their way into a table, and between the types of SQL and U-SQL. */
public final class TableFunctions {
    private static final long TICKS_PER_MICRO = 10;
    private static final long MICROS_PER_DAY = DateTimes.TICKS_PER_DAY / TICKS_PER_MICRO;
    private static final long MICROS_BEFORE_1970 = DateTimes.DAYS_BEFORE_1970 * MICROS_PER_DAY;

    private TableFunctions() {}

    /** It counts as random, so that no rule moves it to rows that the script does not give it. */
    @SqlFunction(value = "BOOLEAN $violation(VARCHAR problem, VARCHAR fix)", random = true)
    @SuppressWarnings("DoNotCallSuggester") // It is called only for the rows that are to fail.
    public static boolean violation(String problem, String fix) {
        throw SqlErrors.invalid(Excerpts.unquoted(problem), fix);
    }

    /** With {@code rounds}, a decimal takes the result's scale even if that changes it. */
    @SqlFunction("ANY $other_language(ANY value, BOOLEAN rounds, VARCHAR column)")
    public static Object otherLanguage(Object value, boolean rounds, String column, CallSite site) {
        return new Conversion(rounds, column).of(value, site.operandType(0), site.resultType());
    }

    private static EvaluationException failure(String message, String fix) {
        return new EvaluationException("InvalidCastException", message, fix);
    }

    private record Conversion(boolean rounds, String column) {
        Object of(Object value, Type from, Type to) {
            if (from.isLike(to)) {
                return value;
            }
            return switch (to.kind()) {
                case STRING -> text((Character) value);
                case CHAR -> character((String) value);
                case DECIMAL -> floating((BigDecimal) value);
                case SHORT_DECIMAL, LONG_DECIMAL -> fixed((BigDecimal) value, to);
                case DATE_TIME -> dateTime(((Number) value).longValue(), from.kind());
                case DATE -> (Object) (int) Math.floorDiv(micros((DateTime) value), MICROS_PER_DAY);
                case TIMESTAMP, TIMESTAMP_TZ -> (Object) micros((DateTime) value);
                case ARRAY -> list((List<?>) value, from.element(), to.element());
                case MAP -> map((Map<?, ?>) value, from, to);
                default -> throw new IllegalStateException(from + " to " + to);
            };
        }

        private @Nullable Object part(@Nullable Object value, Type from, Type to) {
            if (value == null && !to.nullable()) {
                throw misfit("NULL", "an element of type " + to, "Leave it out.");
            }
            return value == null ? null : of(value, from, to);
        }

        private List<@Nullable Object> list(List<?> elements, Type from, Type to) {
            List<@Nullable Object> converted = new ArrayList<>();
            elements.forEach(element -> converted.add(part(element, from, to)));
            return converted;
        }

        private Object map(Map<?, ?> entries, Type from, Type to) {
            var converted = new TreeMap<@Nullable Object, @Nullable Object>(Values.KEY_ORDER);
            entries.forEach((key, value) -> converted.put(
                    part(key, from.element(), to.element()),
                    part(value, from.arguments().get(1), to.arguments().get(1))));
            if (converted.size() < entries.size()) {
                throw failure("Two keys of a map in " + column + " would become one.", "Make them differ by more.");
            }
            return converted;
        }

        private String text(char character) {
            if (Character.isSurrogate(character)) {
                throw misfit(
                        "U+%04X".formatted((int) character),
                        "a VARCHAR",
                        "It is half of a pair. Store it as a number.");
            }
            return String.valueOf(character);
        }

        private Character character(String text) {
            if (text.length() != 1) {
                throw misfit(Excerpts.quote(text), "a char", "Give one character.");
            }
            return text.charAt(0);
        }

        private BigDecimal floating(BigDecimal value) {
            BigDecimal fitted = value.toBigInteger().abs().bitLength() > Decimals.MAX_BITS ? null : Decimals.fit(value);
            if (fitted == null || fitted.compareTo(value) != 0) {
                throw misfit(value.toPlainString(), "U-SQL's decimal", "Round it to 28 digits, or store it as text.");
            }
            return fitted;
        }

        private BigDecimal fixed(BigDecimal value, Type type) {
            BigDecimal scaled = value.setScale(type.scale(), RoundingMode.HALF_UP);
            if (scaled.precision() > type.precision()) {
                throw misfit(value.toPlainString(), "a " + type.name(), "Give the column more digits.");
            }
            if (!rounds && scaled.compareTo(value) != 0) {
                throw misfit(
                        value.toPlainString(),
                        "a " + type.name(),
                        "Store it with Math.Round(…, " + type.scale() + ") in U-SQL.");
            }
            return scaled;
        }

        private DateTime dateTime(long bits, Kind kind) {
            long day = kind == Kind.DATE ? bits : Math.floorDiv(bits, MICROS_PER_DAY);
            if (day < -DateTimes.DAYS_BEFORE_1970
                    || day + DateTimes.DAYS_BEFORE_1970 > DateTimes.LAST_TICK / DateTimes.TICKS_PER_DAY) {
                throw misfit(
                        "of the year " + LocalDate.ofEpochDay(day).getYear(),
                        "a DateTime",
                        "Keep to the years 1 to 9999.");
            }
            long micros = kind == Kind.DATE ? day * MICROS_PER_DAY : bits;
            return new DateTime(
                    (micros + MICROS_BEFORE_1970) * TICKS_PER_MICRO,
                    kind == Kind.TIMESTAMP_TZ ? DateTime.UTC : DateTime.UNSPECIFIED);
        }

        private static long micros(DateTime time) {
            return time.ticks() / TICKS_PER_MICRO - MICROS_BEFORE_1970;
        }

        private EvaluationException misfit(String value, String type, String fix) {
            return failure("The value " + value + " in " + column + " does not fit " + type + ".", fix);
        }
    }
}
