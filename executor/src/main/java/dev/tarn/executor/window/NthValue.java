package dev.tarn.executor.window;

import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;
import java.util.stream.Stream;

/** The value that a number of others in the frame come before or after. Nulls may be left out of the count. */
final class NthValue implements WindowFunction {
    private final boolean countsNulls;
    private final int valueColumn;
    private final int numberColumn;
    private final Frame frame;
    private final RowCursor numbers;
    private final Counter[] starts;
    private final Counter[] ends;
    private final Counter[] chosen;

    NthValue(WindowCall call, WindowInput input) {
        countsNulls = call.function() == WindowCall.Function.NTH_VALUE;
        valueColumn = call.columns().get(0);
        numberColumn = call.columns().get(1);
        frame = new Frame(call.frame(), input);
        numbers = input.newCursor();
        starts = counters(input);
        ends = counters(input);
        chosen = counters(input);
    }

    private Counter[] counters(WindowInput input) {
        return Stream.generate(() -> new Counter(input.newCursor()))
                .limit(frame.spans())
                .toArray(Counter[]::new);
    }

    @Override
    public void write(Position at, Column target, int row) {
        frame.moveTo(at);
        long number = numbers.at(at.row, numberColumn).getLong(0);
        long skipped = Math.abs(number) - 1;
        for (int step = 0; step < frame.spans() && skipped >= 0; step++) {
            int span = number > 0 ? step : frame.spans() - 1 - step;
            long from = starts[span].before(frame.start(span));
            long to = ends[span].before(frame.end(span));
            if (skipped < to - from) {
                target.copy(chosen[span].valueAfter(number > 0 ? from + skipped : to - 1 - skipped), 0, row);
                return;
            }
            skipped -= to - from;
        }
        target.setNull(row);
    }

    /** Walks the rows either way, and knows how many values are behind it. */
    private final class Counter {
        private final RowCursor values;
        private long position;
        private long count;

        Counter(RowCursor values) {
            this.values = values;
        }

        long before(long row) {
            if (countsNulls) {
                return row;
            }
            while (position < row) {
                count += presence(position++);
            }
            while (position > row) {
                count -= presence(--position);
            }
            return count;
        }

        Column valueAfter(long others) {
            if (countsNulls) {
                return values.at(others, valueColumn);
            }
            while (count > others) {
                count -= presence(--position);
            }
            while (count < others || presence(position) == 0) {
                count += presence(position++);
            }
            return values.at(position, valueColumn);
        }

        private int presence(long row) {
            return values.at(row, valueColumn).isNull(0) ? 0 : 1;
        }
    }
}
