package dev.tarn.executor.window;

import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;
import dev.tarn.executor.aggregate.FrameAggregate;

/** The values of a frame that slides. Reading them again for each row takes no longer than writing them does. */
final class MovingArray extends MovingFunction {
    private final int column;
    private final RowCursor values;
    private final FrameAggregate array;

    MovingArray(WindowCall call, AggregateCall aggregate, WindowInput input) {
        super(call, input);
        column = aggregate.column();
        values = input.newCursor();
        array = new FrameAggregate(aggregate, false, input.workspace());
    }

    @Override
    void add(int span, long from, long to) {}

    @Override
    void remove(int span, long from, long to) {}

    @Override
    void writeResult(Column target) {
        array.clear();
        for (int span = 0; span < frame.spans(); span++) {
            for (long row = frame.start(span); row < frame.end(span); row++) {
                array.add(values.at(row, column), 0);
            }
        }
        array.writeResult(target, 0);
    }
}
