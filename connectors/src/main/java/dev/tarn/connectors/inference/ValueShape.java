package dev.tarn.connectors.inference;

import dev.tarn.core.type.Kind;
import java.util.List;
import java.util.Objects;

/**
 * All that inference needs to know of a value. A column has few different ones.
 *
 * @param kinds for a number, the narrowest that holds it in each style, or {@code STRING} where that style cannot read it. For a date in SQL, the one that holds it.
 * @param isMarked whether a number has a mark that styles read in different ways
 * @param detail a marker's text, an amount's currency, or what a text looks like
 * @param exceedsDouble whether it is a whole number that a double might round
 */
record ValueShape(
        Family family, List<Kind> kinds, boolean isMarked, Order order, String detail, boolean exceedsDouble) {
    /** The detail of an amount that only its way of being negative makes one. */
    static final String NO_CURRENCY = "()";

    static final ValueShape EMPTY = of(Family.EMPTY, "");
    static final ValueShape BOOL = of(Family.BOOL, "");
    static final ValueShape GUID = of(Family.GUID, "");
    static final ValueShape TIME = of(Family.TIME, "");
    static final ValueShape CODE = of(Family.CODE, "");
    static final ValueShape TEXT = of(Family.TEXT, "");
    static final ValueShape PERCENTAGE = of(Family.TEXT, "%");
    /** It stands for several numbers, as {@code <5}, {@code 5-9}, {@code 90+} and {@code Total} do. */
    static final ValueShape RANGE = of(Family.TEXT, "<=");

    static final ValueShape OTHER_DIGITS = of(Family.TEXT, "１");
    static final ValueShape SHORT_YEAR_DATE = of(Family.TEXT, "yy");

    enum Family {
        EMPTY,
        /** A text that stands for null among numbers or dates. */
        MARKER,
        BOOL,
        NUMBER,
        DATE,
        /** A time of day, which only SQL has a type for. */
        TIME,
        GUID,
        /** Digits that would not survive as a number, such as a postcode with a leading zero. */
        CODE,
        TEXT
    }

    /** What a date shows of the order of its day and month. */
    enum Order {
        NOT_IN_QUESTION,
        MONTH_FIRST,
        DAY_FIRST,
        EITHER;

        boolean isProof() {
            return this == MONTH_FIRST || this == DAY_FIRST;
        }
    }

    static ValueShape of(Family family, String detail) {
        return new ValueShape(family, List.of(), false, Order.NOT_IN_QUESTION, detail, false);
    }

    static ValueShape number(List<Kind> kinds, boolean isMarked, String currency) {
        return new ValueShape(Family.NUMBER, kinds, isMarked, Order.NOT_IN_QUESTION, currency, false);
    }

    static ValueShape date(Order order, String separator) {
        return new ValueShape(Family.DATE, List.of(), false, order, separator, false);
    }

    ValueShape withKinds(List<Kind> others) {
        return new ValueShape(family, others, isMarked, order, detail, exceedsDouble);
    }

    ValueShape exceedingDouble() {
        return new ValueShape(family, kinds, isMarked, order, detail, true);
    }

    boolean isNull() {
        return family == Family.EMPTY || family == Family.MARKER;
    }

    // A new JVM would spend a tenth of an inference on generating a record's own two methods.
    @Override
    public boolean equals(Object other) {
        return other instanceof ValueShape shape
                && family == shape.family
                && kinds.equals(shape.kinds)
                && isMarked == shape.isMarked
                && order == shape.order
                && detail.equals(shape.detail)
                && exceedsDouble == shape.exceedsDouble;
    }

    @Override
    public int hashCode() {
        return Objects.hash(family, kinds, isMarked, order, detail, exceedsDouble);
    }
}
