package dev.tarn.engine.host;

import java.util.ArrayList;
import java.util.List;

/** When each slot worked on which vertex of a stage. Any thread may use it. */
public final class SlotLog {
    private final List<Turn> turns = new ArrayList<>();
    private long lockedNanos;

    public enum State {
        RUNNING,
        /** It ran to its end, though it may yet turn out to have started at the wrong place. */
        FINISHED,
        /** It failed, or was stopped. */
        FAILED
    }

    /** One slot's time at one attempt. */
    public static final class Turn {
        private final int position;
        private final boolean helper;
        private final long startNanos;
        private long endNanos;
        private volatile State state = State.RUNNING;

        private Turn(int position, boolean helper, long startNanos) {
            this.startNanos = startNanos;
            this.position = position;
            this.helper = helper;
        }

        public void end(boolean failed) {
            endNanos = System.nanoTime();
            state = failed ? State.FAILED : State.FINISHED;
        }

        public int position() {
            return position;
        }

        /** Whether it is a spare slot that inflates for the vertex. */
        public boolean helper() {
            return helper;
        }

        public long startNanos() {
            return startNanos;
        }

        public State state() {
            return state;
        }

        public long nanos() {
            return (state == State.RUNNING ? System.nanoTime() : endNanos) - startNanos;
        }
    }

    public Turn begin(int position, boolean helper) {
        return add(new Turn(position, helper, System.nanoTime()));
    }

    /** For a host that hears of an attempt only when it has ended. */
    public void addEnded(int position, long nanos, boolean failed) {
        add(new Turn(position, false, System.nanoTime() - nanos)).end(failed);
    }

    private synchronized Turn add(Turn turn) {
        turns.add(turn);
        return turn;
    }

    synchronized void addLocked(long nanos) {
        lockedNanos += nanos;
    }

    /** For which one slot had a broadcast table to itself. */
    public synchronized long lockedNanos() {
        return lockedNanos;
    }

    /** In the order in which they began. */
    public synchronized List<Turn> turns() {
        return List.copyOf(turns);
    }
}
