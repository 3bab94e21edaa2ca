package dev.tarn.executor.window;

import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;
import dev.tarn.executor.aggregate.FrameAggregate;
import java.util.Arrays;

/** An aggregate over each row's frame, in constant time for each row on average. */
final class MovingAggregate extends MovingFunction {
    private final int column;
    private final FrameAggregate[] spans;
    private final RowCursor[] values;

    /** Rows that are in the frame already, and stay there. */
    private final Slices.Span covered;

    MovingAggregate(WindowCall call, AggregateCall aggregate, WindowInput input) {
        super(call, input);
        column = aggregate.column();
        spans = new FrameAggregate[frame.spans()];
        Arrays.setAll(spans, span -> new FrameAggregate(aggregate, !call.frame().onlyGrows(), input.workspace()));
        values = new RowCursor[spans.length];
        Arrays.setAll(values, span -> input.newCursor());
        Slices slices = input.slices();
        covered = slices == null ? Slices.Span.NONE : slices.cover(call, spans[0]);
    }

    @Override
    void add(int span, long from, long to) {
        for (long row = from; row < to; row++) {
            if (row >= covered.from() && row < covered.to()) {
                row = covered.to() - 1;
            } else if (column == AggregateCall.NONE) {
                spans[span].addRow();
            } else {
                spans[span].add(values[span].at(row, column), 0);
            }
        }
    }

    @Override
    void remove(int span, long from, long to) {
        for (long row = from; row < to; row++) {
            spans[span].removeOldest();
        }
    }

    @Override
    void clear(int span, long from, long to) {
        spans[span].clear();
    }

    @Override
    void writeResult(Column target) {
        FrameAggregate.writeResult(spans, target, 0);
    }
}
