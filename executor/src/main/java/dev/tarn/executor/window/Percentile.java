package dev.tarn.executor.window;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A percentile of each partition, whose rows are in the order of its values, with the nulls last. */
final class Percentile implements WindowFunction {
    private final boolean continuous;
    private final WindowCall call;
    private final int column;
    private final RowCursor counter;
    private final RowCursor values;
    private final OptionalLong countOfAllSlices;
    private long count;
    private @Nullable Column chosen;
    private double interpolated;

    Percentile(WindowCall call, WindowInput input) {
        this.call = call;
        Slices slices = input.slices();
        countOfAllSlices = slices == null ? OptionalLong.empty() : OptionalLong.of(slices.valueCount(call));
        continuous = call.function() == WindowCall.Function.PERCENTILE_CONT;
        column = call.columns().get(0);
        counter = input.newCursor();
        values = input.newCursor();
    }

    /** Which of so many sorted values is chosen. */
    static long indexAmong(long count, WindowCall call) {
        double place = (double) (count - 1) * call.parameter();
        return switch (call.function()) {
            case PERCENTILE_BELOW -> (long) Math.floor(place);
            case PERCENTILE_ABOVE -> (long) Math.ceil(place);
            default ->
                Math.max(0, share(count, call).setScale(0, RoundingMode.CEILING).longValue() - 1);
        };
    }

    /** In decimal, so that 0.07 of 100 rows is 7 and not a little more. */
    private static BigDecimal share(long count, WindowCall call) {
        return BigDecimal.valueOf(call.parameter()).multiply(BigDecimal.valueOf(count));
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
            chosen = values.at(at.partitionStart + indexAmong(count, call), column);
        } else if (count > 0) {
            double place = share(count - 1, call).doubleValue();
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
