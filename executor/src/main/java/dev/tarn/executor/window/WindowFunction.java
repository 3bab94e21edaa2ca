package dev.tarn.executor.window;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;

/** One call's way to its result for each row, in order. */
@FunctionalInterface
interface WindowFunction {
    void write(Position position, Column target, int row);

    static WindowFunction of(WindowCall call, WindowInput input) {
        return switch (call.function()) {
            case ROW_NUMBER -> (at, target, row) -> target.setLong(row, at.index() + 1);
            case RANK -> (at, target, row) -> target.setLong(row, at.peersStart - at.partitionStart + 1);
            case DENSE_RANK -> (at, target, row) -> target.setLong(row, at.denseRank);
            case NTILE -> tiles(call, input);
            case CUME_DIST ->
                (at, target, row) -> target.setDouble(row, (double) (at.peersEnd - at.partitionStart) / at.size());
            case PERCENT_RANK ->
                (at, target, row) -> target.setDouble(
                        row, (double) (at.peersStart - at.partitionStart) / Math.max(1, at.size() - 1));
            case VALUE_AT, FIRST_VALUE, LAST_VALUE -> valueInFrame(call, input);
            case NTH_VALUE, NTH_PRESENT -> new NthValue(call, input);
            case PERCENTILE_CONT, PERCENTILE_DISC, PERCENTILE_BELOW, PERCENTILE_ABOVE ->
                call.isPercentileOfFrame() ? new MovingPercentile(call, input) : new Percentile(call, input);
            case AGGREGATE -> aggregate(call, requireNonNull(call.aggregate()), input);
        };
    }

    private static WindowFunction aggregate(WindowCall call, AggregateCall aggregate, WindowInput input) {
        if (aggregate.distinct()) {
            return new MovingDistincts(call, aggregate, input);
        }
        return aggregate.function().makesArray() && !call.frame().onlyGrows()
                ? new MovingArray(call, aggregate, input)
                : new MovingAggregate(call, aggregate, input);
    }

    private static WindowFunction tiles(WindowCall call, WindowInput input) {
        if (call.columns().isEmpty()) {
            return (at, target, row) -> target.setLong(row, tile(at.index(), at.size(), (long) call.parameter()));
        }
        RowCursor counts = input.newCursor();
        return (at, target, row) -> {
            Column count = counts.at(at.row, call.columns().get(0));
            if (count.isNull(0)) {
                target.setNull(row);
            } else {
                target.setLong(row, tile(at.index(), at.size(), count.getLong(0)));
            }
        };
    }

    /** The first tiles each take one of the rows that are left over. */
    private static long tile(long index, long size, long tiles) {
        long small = size / tiles;
        long inLargeTiles = size % tiles * (small + 1);
        return 1 + (index < inLargeTiles ? index / (small + 1) : size % tiles + (index - inLargeTiles) / small);
    }

    private static WindowFunction valueInFrame(WindowCall call, WindowInput input) {
        var frame = new Frame(call.frame(), input);
        RowCursor values = input.newCursor();
        RowCursor defaults = call.columns().size() > 1 ? input.newCursor() : values;
        return (at, target, row) -> {
            frame.moveTo(at);
            long start = frame.start(0);
            long end = frame.end(0);
            if (start < end) {
                target.copy(
                        values.at(
                                call.function() == WindowCall.Function.LAST_VALUE ? end - 1 : start,
                                call.columns().get(0)),
                        0,
                        row);
            } else if (call.columns().size() > 1) {
                target.copy(defaults.at(at.row, call.columns().get(1)), 0, row);
            } else {
                target.setNull(row);
            }
        };
    }
}
