package dev.tarn.executor.window;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.plan.Quantile;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A percentile of each partition, whose rows are in the order of its values, with the nulls last. */
final class Percentile implements WindowFunction {
    private final boolean continuous;
    private final Quantile quantile;
    private final int column;
    private final RowCursor counter;
    private final RowCursor values;
    private final OptionalLong countOfAllSlices;
    private long count;
    private @Nullable Column chosen;
    private double interpolated;

    Percentile(WindowCall call, WindowInput input) {
        quantile = quantileOf(call);
        Slices slices = input.slices();
        countOfAllSlices = slices == null ? OptionalLong.empty() : OptionalLong.of(slices.valueCount(call));
        continuous = call.function() == WindowCall.Function.PERCENTILE_CONT;
        column = call.columns().get(0);
        counter = input.newCursor();
        values = input.newCursor();
    }

    /** The rows are already in the call's direction. */
    static Quantile quantileOf(WindowCall call) {
        return new Quantile(call.function(), call.parameter(), false);
    }

    @Override
    public void write(Position at, Column target, int row) {
        if (at.row == at.firstRow) {
            measure(at);
        }
        if (count == 0) {
            target.setNull(row);
        } else if (continuous) {
            target.setDouble(row, interpolated);
        } else {
            target.copy(requireNonNull(chosen), 0, row);
        }
    }

    private long countValues(Position at) {
        // It leaps ahead by doubling steps, and then goes back only within the last.
        long found = 0;
        for (long step = 1; step > 0; ) {
            boolean hasValue = found + step <= at.size()
                    && !counter.at(at.partitionStart + found + step - 1, column).isNull(0);
            found += hasValue ? step : 0;
            step = hasValue ? 2 * step : step / 2;
        }
        return found;
    }

    private void measure(Position at) {
        count = countOfAllSlices.orElseGet(() -> countValues(at));
        if (!continuous && count > 0) {
            chosen = values.at(at.partitionStart + quantile.indexAmong(count), column);
        } else if (count > 0) {
            double place = quantile.shareOf(count - 1).doubleValue();
            double below = values.at(at.partitionStart + (long) place, column).getDouble(0);
            double beyond = place - Math.floor(place);
            interpolated = beyond == 0
                    ? below
                    : below
                            + beyond
                                    * (values.at(at.partitionStart + (long) place + 1, column)
                                                    .getDouble(0)
                                            - below);
        }
    }
}
