package dev.tarn.core.plan;

import dev.tarn.core.type.Type;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One function over the rows of a window.
 *
 * @param columns those of the arguments
 * @param parameter the number of tiles, or the percentile
 */
public record WindowCall(
        Function function,
        List<Integer> columns,
        WindowFrame frame,
        double parameter,
        @Nullable AggregateCall aggregate,
        Type type) {

    public enum Function {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        /** A column, if there is one, stands for the parameter. */
        NTILE,
        CUME_DIST,
        PERCENT_RANK,
        /** LAG and LEAD, with a frame of one row. A second column has the default. */
        VALUE_AT,
        FIRST_VALUE,
        LAST_VALUE,
        /** The second column says which, counting from 1 at the frame's start, or from -1 at its end. */
        NTH_VALUE,
        /** The same, counting only values that are not null. */
        NTH_PRESENT,
        /**
         * A percentile is of the whole partition, which is in the order of its values with the nulls last. Any but this one may
         * have a second column with the values' sort keys instead, and is then of the frame.
         */
        PERCENTILE_CONT,
        PERCENTILE_DISC,
        /** The earlier of the two values that a continuous percentile lies between. */
        PERCENTILE_BELOW,
        PERCENTILE_ABOVE,
        AGGREGATE;

        public boolean isPercentile() {
            return compareTo(PERCENTILE_CONT) >= 0 && compareTo(PERCENTILE_ABOVE) <= 0;
        }
    }

    public WindowCall {
        columns = List.copyOf(columns);
    }

    /** ROW_NUMBER, RANK or DENSE_RANK. */
    public static WindowCall ranking(Function function) {
        return new WindowCall(function, List.of(), WindowFrame.PARTITION, 0, null, Type.LONG.orNull());
    }

    public static WindowCall of(AggregateCall aggregate, WindowFrame frame) {
        return new WindowCall(Function.AGGREGATE, aggregate.inputs(), frame, 0, aggregate, aggregate.resultType());
    }

    /** The columns of its arguments and of its frame. */
    public List<Integer> inputs() {
        return Stream.concat(columns.stream(), frame.columns()).toList();
    }

    public boolean mindsPeers() {
        return switch (function) {
            case RANK, DENSE_RANK, CUME_DIST, PERCENT_RANK -> true;
            default -> frame.mindsPeers();
        };
    }

    public boolean isPercentileOfFrame() {
        return function.isPercentile() && columns.size() > 1;
    }

    /** The same call over columns that have moved. */
    public WindowCall remap(IntUnaryOperator newIndex) {
        return new WindowCall(
                function,
                columns.stream().map(newIndex::applyAsInt).toList(),
                frame.remap(newIndex),
                parameter,
                aggregate == null ? null : aggregate.remap(newIndex),
                type);
    }
}
