package dev.tarn.executor.window;

import dev.tarn.core.plan.WindowFrame;

/** The current row's frame, as spans of rows in their order. An exclusion cuts it in two, and may leave the row between them. */
final class Frame {
    private final FrameEdge startEdge;
    private final FrameEdge endEdge;
    private final WindowFrame.Exclusion exclusion;
    private final long[] starts;
    private final long[] ends;

    Frame(WindowFrame frame, WindowInput input) {
        startEdge = FrameEdge.of(frame.start(), false, input);
        endEdge = FrameEdge.of(frame.end(), true, input);
        exclusion = frame.exclusion();
        starts = new long
                [switch (exclusion) {
                    case NO_OTHERS -> 1;
                    case CURRENT_ROW, GROUP -> 2;
                    case TIES -> 3;
                }];
        ends = new long[starts.length];
    }

    int spans() {
        return starts.length;
    }

    long start(int span) {
        return starts[span];
    }

    /** It is exclusive, and never before the start. */
    long end(int span) {
        return ends[span];
    }

    void moveTo(Position at) {
        long start = at.clamp(startEdge.find(at));
        long end = at.clamp(endEdge.find(at));
        if (exclusion == WindowFrame.Exclusion.NO_OTHERS) {
            set(0, start, end);
            return;
        }
        boolean ofRow = exclusion == WindowFrame.Exclusion.CURRENT_ROW;
        set(0, start, Math.min(end, ofRow ? at.row : at.peersStart));
        set(spans() - 1, Math.max(start, ofRow ? at.row + 1 : at.peersEnd), end);
        if (exclusion == WindowFrame.Exclusion.TIES) {
            set(1, Math.max(start, at.row), Math.min(end, at.row + 1));
        }
    }

    private void set(int span, long start, long end) {
        starts[span] = start;
        ends[span] = Math.max(start, end);
    }
}
