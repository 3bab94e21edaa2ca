package dev.tarn.core.plan;

import dev.tarn.core.error.Site;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One aggregate function over the rows of a group.
 *
 * @param valueType the type of the values that the script aggregates
 * @param column where the values are, or the states if {@code merges}; {@link #NONE} for raw {@code COUNT(*)}
 * @param merges whether the column holds states. A null state is an outer join's padding: one row whose value is null.
 * @param weight the column that says how many rows each raw row stands for (null: one), or {@link #NONE}
 * @param quantiles those that {@link Function#QUANTILES} gives
 */
public record AggregateCall(
        Function function,
        boolean distinct,
        Type valueType,
        int column,
        boolean merges,
        int weight,
        List<Quantile> quantiles,
        Site site) {
    public static final int NONE = -1;

    public enum Function {
        COUNT_ROWS,
        COUNT,
        SUM,
        AVG,
        MIN,
        MAX,
        VAR,
        VARP,
        STDEV,
        STDEVP,
        ARRAY_AGG,
        /** As {@link #ARRAY_AGG}, but without the nulls. A distinct one becomes that, and so may keep one null. */
        COLLECT,
        /** Of integers or of decimals with a fixed scale, in 38 digits. */
        WIDE_SUM,
        /** Of the same, as a double. */
        MEAN,
        /** The first value to arrive that is not null. */
        FIRST,
        LAST,
        /** Of records, the first to arrive among those whose first field, a sort key, is least. */
        ARG_MIN,
        PRODUCT,
        BIT_AND,
        BIT_OR,
        BIT_XOR,
        /** Doubles side by side: the count, the mean, and the sums of the deviations' second, third and fourth powers. */
        MOMENTS,
        /** Of pairs of doubles: the count, both means, both sums of squared deviations, and the sum of their products. */
        CO_MOMENTS,
        /** Of values with a fixed width: the bits of each of the call's quantiles, as longs side by side. */
        QUANTILES;

        /** Whether it gives one of its values, or bits of them, however often each comes. */
        private boolean isIdempotent() {
            return switch (this) {
                case MIN, MAX, FIRST, LAST, ARG_MIN, BIT_AND, BIT_OR -> true;
                default -> false;
            };
        }

        /** Whether its state holds every value, so that merging rows early saves little. */
        public boolean keepsValues() {
            return makesArray() || this == QUANTILES;
        }

        public boolean makesArray() {
            return this == ARRAY_AGG || this == COLLECT;
        }
    }

    public AggregateCall {
        distinct &= !function.isIdempotent();
        function = distinct && function == Function.COLLECT ? Function.ARRAY_AGG : function;
        if (merges && weight != NONE) {
            throw new IllegalArgumentException("states cannot be weighted");
        }
    }

    public static AggregateCall of(Function function, boolean distinct, Type valueType, int column, Site site) {
        return new AggregateCall(function, distinct, valueType, column, false, NONE, List.of(), site);
    }

    public static AggregateCall countRows() {
        return of(Function.COUNT_ROWS, false, Type.LONG, NONE, Site.NONE);
    }

    /** The same call, merging the states in the given column. */
    public AggregateCall merging(int stateColumn) {
        return new AggregateCall(function, distinct, valueType, stateColumn, true, NONE, quantiles, site);
    }

    /** The same calls, merging states that stand side by side. */
    public static List<AggregateCall> merging(List<AggregateCall> calls, int firstStateColumn) {
        return IntStream.range(0, calls.size())
                .mapToObj(index -> calls.get(index).merging(firstStateColumn + index))
                .toList();
    }

    /** The same call with this among its quantiles. */
    public AggregateCall with(Quantile quantile) {
        List<Quantile> all = Stream.concat(quantiles.stream(), Stream.of(quantile))
                .distinct()
                .toList();
        return new AggregateCall(function, distinct, valueType, column, merges, weight, all, site);
    }

    public AggregateCall weightedBy(int weightColumn) {
        return new AggregateCall(function, distinct, valueType, column, merges, weightColumn, quantiles, site);
    }

    /** The same call over columns that have moved. */
    public AggregateCall remap(IntUnaryOperator newIndex) {
        return new AggregateCall(
                function,
                distinct,
                valueType,
                column == NONE ? NONE : newIndex.applyAsInt(column),
                merges,
                weight == NONE ? NONE : newIndex.applyAsInt(weight),
                quantiles,
                site);
    }

    public List<Integer> inputs() {
        return IntStream.of(column, weight)
                .filter(index -> index != NONE)
                .boxed()
                .toList();
    }

    /** Whether repeating a row leaves the result as it was. */
    public boolean ignoresRepeats() {
        return distinct || function.isIdempotent();
    }

    public Type stateType() {
        return distinct
                ? Type.STATE
                : switch (function) {
                    case COUNT_ROWS, COUNT -> Type.LONG;
                    case MIN, MAX, FIRST, LAST, ARG_MIN, PRODUCT, BIT_AND, BIT_OR, BIT_XOR -> valueType.orNull();
                    default -> Type.STATE;
                };
    }

    public Type resultType() {
        return switch (function) {
            case COUNT_ROWS, COUNT -> Type.LONG.orNull();
            case SUM, AVG ->
                (valueType.kind().isIntegral() ? Type.LONG : valueType.kind().isFloating() ? Type.DOUBLE : valueType)
                        .orNull();
            case WIDE_SUM ->
                (valueType.kind().isFixedDecimal() && !valueType.isLike(Type.HUGEINT)
                                ? Type.decimal(Type.LONG_DECIMAL_DIGITS, valueType.scale())
                                : Type.HUGEINT)
                        .orNull();
            case MEAN, VAR, VARP, STDEV, STDEVP -> Type.DOUBLE.orNull();
            case MIN, MAX, FIRST, LAST, ARG_MIN, PRODUCT, BIT_AND, BIT_OR, BIT_XOR -> valueType.orNull();
            case ARRAY_AGG, COLLECT -> Type.arrayOf(valueType);
            case MOMENTS, CO_MOMENTS, QUANTILES -> Type.BINARY;
        };
    }
}
