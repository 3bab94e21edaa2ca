package dev.tarn.executor.window;

import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;

/** A function of all the rows of a frame, which is told of those that come and go as the frame moves. */
abstract sealed class MovingFunction implements WindowFunction permits MovingAggregate, MovingArray, MovingMultiset {
    final Frame frame;
    private final long[] starts;
    private final long[] ends;
    private final Column result;

    MovingFunction(WindowCall call, WindowInput input) {
        frame = new Frame(call.frame(), input);
        starts = new long[frame.spans()];
        ends = new long[frame.spans()];
        result = input.workspace().newColumn(call.type(), 1);
    }

    /** These rows now end the span. */
    abstract void add(int span, long from, long to);

    /** These rows, which began the span, have left it. */
    abstract void remove(int span, long from, long to);

    /** The same for all the rows that it had. */
    void clear(int span, long from, long to) {
        remove(span, from, to);
    }

    /** To the column's first row. */
    abstract void writeResult(Column target);

    @Override
    public final void write(Position at, Column target, int row) {
        frame.moveTo(at);
        boolean changed = at.row == at.firstRow;
        for (int span = 0; span < starts.length; span++) {
            if (at.row == at.firstRow || frame.start(span) != starts[span] || frame.end(span) != ends[span]) {
                move(span, at.row == at.firstRow);
                changed = true;
            }
        }
        if (changed) {
            result.clear();
            writeResult(result);
        }
        target.copy(result, 0, row);
    }

    private void move(int span, boolean anew) {
        long start = frame.start(span);
        long end = frame.end(span);
        if (anew || start < starts[span] || start > ends[span] || end < ends[span]) {
            clear(span, starts[span], ends[span]);
            add(span, start, end);
        } else {
            remove(span, starts[span], start);
            add(span, ends[span], end);
        }
        starts[span] = start;
        ends[span] = end;
    }
}
