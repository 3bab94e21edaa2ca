package dev.tarn.executor.window;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.plan.WindowFrame;

/** Finds, for one row after another, where its frame starts or ends. It may be outside the partition. */
@FunctionalInterface
interface FrameEdge {
    long find(Position at);

    /** An end is found as the position after the frame. */
    static FrameEdge of(WindowFrame.Edge edge, boolean isEnd, WindowInput input) {
        long offset = edge.offset() + (isEnd ? 1 : 0);
        return switch (edge.unit()) {
            case ROWS -> {
                if (edge.columns().isEmpty()) {
                    yield at -> at.row + offset;
                }
                RowCursor offsets = input.newCursor();
                int column = edge.columns().get(0);
                yield at -> at.row + offset + offsets.at(at.row, column).getLong(0);
            }
            case GROUPS ->
                edge.offset() != 0
                        ? new ByGroups(offset, input.peers().read())
                        : at -> isEnd ? at.peersEnd : at.peersStart;
            case RANGE -> new ByValue(edge.columns().get(0), edge.columns().get(1), isEnd, input);
        };
    }

    /** The start of the run of peers that is so many after the row's own. */
    final class ByGroups implements FrameEdge {
        private final long offset;
        private final Runs.Reader lengths;
        private long group;
        private long start;

        private ByGroups(long offset, Runs.Reader lengths) {
            this.offset = offset;
            this.lengths = lengths;
        }

        @Override
        public long find(Position at) {
            for (; group < at.group + offset && start < at.partitionEnd; group++) {
                start += lengths.nextLength();
            }
            return start;
        }
    }

    /** The first row whose key reaches the row's limit or, for an end, passes it. */
    final class ByValue implements FrameEdge {
        private final int keyColumn;
        private final int limitColumn;
        private final boolean isEnd;
        private final RowCursor keys;
        private final RowCursor limits;
        private final Bytes key = new Bytes();
        private Bytes limit = new Bytes();
        private Bytes lastLimit = new Bytes();
        private long position;

        private ByValue(int keyColumn, int limitColumn, boolean isEnd, WindowInput input) {
            this.keyColumn = keyColumn;
            this.limitColumn = limitColumn;
            this.isEnd = isEnd;
            keys = input.newCursor();
            limits = input.newCursor();
        }

        @Override
        public long find(Position at) {
            Bytes spare = lastLimit;
            lastLimit = limit;
            limit = limits.at(at.row, limitColumn).appendTo(spare.clear(), 0);
            position = at.clamp(position);
            // A limit can fall though the offset is constant: a month before 31 March is no later a day than before the
            // 30th.
            if (Bytes.compare(limit, lastLimit) < 0) {
                while (position > at.partitionStart && !isBefore(position - 1)) {
                    position--;
                }
            }
            while (position < at.partitionEnd && isBefore(position)) {
                position++;
            }
            return position;
        }

        private boolean isBefore(long row) {
            return Bytes.compare(keys.at(row, keyColumn).appendTo(key.clear(), 0), limit) < (isEnd ? 1 : 0);
        }
    }
}
