package dev.tarn.connectors.inference;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.Assumptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.DateTimeParser;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.SqlTimeReader;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells apart what SQL has types for, and U-SQL has not: dates with and without a time or a zone, times of day, and integers
 * of 128 bits. A fraction is a DOUBLE, and a {@code DECIMAL} among a shape's kinds stands for a HUGEINT.
 */
final class SqlShapes {
    private static final Pattern TIME = Pattern.compile("\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?");
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
    private static final Pattern DATE_BY_PLACE = Pattern.compile("^\\d+\\D\\d+\\D\\d+");
    private static final Pattern LONG_INTEGER = Pattern.compile("-?[1-9]\\d{18,38}");
    private static final Pattern LONG_EXPONENT = Pattern.compile("-?\\d(\\.\\d+)?e[-+]\\d{3}");

    private final SqlTimeReader times;
    private final boolean hasOwnNumbers;
    private final ValueShape real;
    private final ValueShape huge;
    private final Bytes utf8 = new Bytes();
    // The same shape tends to come again, and is then neither made nor hashed.
    private ValueShape lastFraction = ValueShape.EMPTY;
    private ValueShape lastDouble = ValueShape.EMPTY;

    SqlShapes(TextFormat given, int styles, boolean hasOwnNumbers) {
        this.hasOwnNumbers = hasOwnNumbers;
        times = new SqlTimeReader(given, new DateTimeParser());
        real = ValueShape.number(Collections.nCopies(styles, Kind.DOUBLE), false, "");
        huge = ValueShape.number(Collections.nCopies(styles, Kind.DECIMAL), false, "")
                .exceedingDouble();
    }

    static boolean isTimeOfDay(String text) {
        return TIME.matcher(text).matches();
    }

    /** Is given the shape that the text has for U-SQL. */
    ValueShape refine(ValueShape shape, String text) {
        return switch (shape.family()) {
            case NUMBER ->
                shape.exceedsDouble() || !shape.kinds().contains(Kind.DECIMAL) ? shape : ofDecimal(shape, text);
            case DATE ->
                shape.withKinds(List.of(formOf(text, Kind.TIMESTAMP)
                        .or(() -> formOf(DATE_BY_PLACE.matcher(text).replaceFirst("2000-01-01"), Kind.TIMESTAMP))
                        .orElse(Kind.TIMESTAMP)));
            case MARKER -> text.equalsIgnoreCase("nan") ? real : shape;
            case CODE ->
                LONG_INTEGER.matcher(text).matches() && new BigInteger(text).bitLength() < 2 * Long.SIZE ? huge : shape;
            case GUID -> hasOwnNumbers ? shape : ValueShape.TEXT;
            case TEXT -> Ascii.isDigit(text.charAt(0)) || text.startsWith("-") ? ofText(shape, text) : shape;
            default -> shape;
        };
    }

    private ValueShape ofDecimal(ValueShape shape, String text) {
        if (!shape.equals(lastFraction)) {
            lastFraction = shape;
            lastDouble = shape.withKinds(shape.kinds().stream()
                    .map(kind -> kind == Kind.DECIMAL ? Kind.DOUBLE : kind)
                    .toList());
        }
        // An amount with marks may be a whole number of any length.
        boolean isLongAmount = (shape.isMarked() || !shape.detail().isEmpty())
                && text.chars().filter(Ascii::isDigit).count() > Assumptions.DIGITS_OF_DOUBLE;
        return isLongAmount ? lastDouble.exceedingDouble() : lastDouble;
    }

    private ValueShape ofText(ValueShape shape, String text) {
        if (TIME.matcher(text).matches() && formOf(text, Kind.TIME).isPresent()) {
            return ValueShape.TIME;
        }
        if (ISO_DATE.matcher(text).matches()) {
            return formOf(text, Kind.TIMESTAMP)
                    .map(form -> ValueShape.date(ValueShape.Order.NOT_IN_QUESTION, "")
                            .withKinds(List.of(form)))
                    .orElse(shape);
        }
        return LONG_EXPONENT.matcher(text).matches() && Double.isFinite(Double.parseDouble(text)) ? real : shape;
    }

    boolean isDate(String text) {
        return formOf(text, Kind.TIMESTAMP).isPresent();
    }

    private Optional<Kind> formOf(String text, Kind wanted) {
        try {
            times.read(utf8.clear().append(text).array(), 0, utf8.length(), wanted);
            return Optional.of(times.form()).filter(form -> form != Kind.STRING);
        } catch (BadValue other) {
            return Optional.empty();
        }
    }

    /** The type of a column whose values have these shapes, and fit that kind of U-SQL's. */
    static Type typeOf(Kind kind, Stream<ValueShape> shapes) {
        return switch (kind) {
            case INT -> Type.LONG;
            case DECIMAL -> Type.HUGEINT;
            case DATE_TIME ->
                Type.of(shapes.map(shape -> shape.kinds().get(0))
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
            default -> Type.of(kind);
        };
    }
}
