package dev.tarn.executor.aggregate;

import dev.tarn.executor.batch.Column;
import dev.tarn.executor.batch.ValueCodec;
import dev.tarn.executor.bytes.ByteStrings;
import dev.tarn.executor.memory.Reservation;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.plan.AggregateCall;

/**
 * One aggregate over a queue of values, in constant time for each on average.
 *
 * <p>New values are added to one state. When the oldest must go, they are gone through backwards, leaving on a stack the
 * state of each with all after it. The queue's result merges the top of that stack with the state of the newer values.
 */
public final class FrameAggregate {
    private static final int[] ONLY_GROUP = {0};
    private static final long[] ONCE = {1};

    private final boolean slides;
    private final Accumulator newer;
    private final Accumulator scratch;
    private final Accumulator lasting;
    private final Column value;
    private final Column state;
    private final ValueCodec valueCodec;
    private final ValueCodec stateCodec;
    private final ByteStrings newerValues = new ByteStrings();
    private final ByteStrings olderStates = new ByteStrings();
    private final Reservation reservation;
    private int olderCount;
    private boolean hasLasting;

    /** Values are kept only if the frame slides, that is, if {@link #removeOldest} will be called. */
    public FrameAggregate(AggregateCall call, boolean slides, Workspace workspace) {
        this.slides = slides;
        newer = Accumulator.overAllValues(call);
        scratch = Accumulator.overAllValues(call);
        lasting = Accumulator.overAllValues(call);
        restart(lasting);
        value = workspace.newColumn(call.valueType());
        state = workspace.newColumn(call.stateType());
        valueCodec = new ValueCodec(call.valueType());
        stateCodec = new ValueCodec(call.stateType());
        reservation = workspace.newReservation();
        clear();
    }

    public void clear() {
        restart(newer);
        newerValues.clear();
        olderCount = 0;
    }

    /** For {@code COUNT(*)}, which has no column. */
    public void addRow() {
        addValue();
    }

    public void add(Column source, int row) {
        value.clear();
        value.copy(source, row, 0);
        addValue();
    }

    private void addValue() {
        newer.add(value, ONLY_GROUP, ONCE, 1);
        if (slides) {
            valueCodec.append(value, 0, newerValues.bytes());
            newerValues.end();
            reservation.coverGrowing(newerValues.liveBytes() + olderStates.liveBytes());
        }
    }

    /** Adds the states of rows that are never removed or cleared. */
    public void addForGood(Column states, int rows) {
        lasting.merge(states, new int[rows], rows);
        hasLasting = true;
    }

    public void removeOldest() {
        if (olderCount == 0) {
            olderStates.clear();
            restart(scratch);
            for (int index = newerValues.size() - 1; index >= 0; index--) {
                value.clear();
                valueCodec.decode(newerValues.array(), newerValues.start(index), value, 0);
                scratch.add(value, ONLY_GROUP, ONCE, 1);
                stateCodec.append(stateOf(scratch), 0, olderStates.bytes());
                olderStates.end();
            }
            clear();
            olderCount = olderStates.size();
        }
        olderCount--;
    }

    public void writeResult(Column target, int row) {
        if (olderCount == 0 && !hasLasting) {
            newer.writeResult(0, target, row);
            return;
        }
        restart(scratch);
        if (hasLasting) {
            scratch.merge(stateOf(lasting), ONLY_GROUP, 1);
        }
        if (olderCount > 0) {
            state.clear();
            stateCodec.decode(olderStates.array(), olderStates.start(olderCount - 1), state, 0);
            scratch.merge(state, ONLY_GROUP, 1);
        }
        scratch.merge(stateOf(newer), ONLY_GROUP, 1);
        scratch.writeResult(0, target, row);
    }

    private Column stateOf(Accumulator accumulator) {
        state.clear();
        accumulator.writeState(0, state, 0);
        return state;
    }

    private static void restart(Accumulator accumulator) {
        accumulator.clear();
        accumulator.grow(1);
    }
}
