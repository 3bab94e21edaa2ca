package dev.tarn.executor.aggregate;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.vector.Column;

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
    private final SpillingStack newerValues;
    private final SpillingStack olderStates;
    private boolean hasLasting;

    /** Values are kept only if the frame slides, that is, if {@link #removeOldest} will be called. */
    public FrameAggregate(AggregateCall call, boolean slides, Workspace workspace) {
        this.slides = slides;
        newer = Accumulator.overAllValues(call);
        scratch = Accumulator.overAllValues(call);
        lasting = Accumulator.overAllValues(call);
        restart(lasting);
        value = workspace.newColumn(call.valueType(), 1);
        state = workspace.newColumn(call.stateType(), 1);
        newerValues = new SpillingStack(call.valueType(), workspace);
        olderStates = new SpillingStack(call.stateType(), workspace);
        clear();
    }

    public void clear() {
        restart(newer);
        newerValues.clear();
        olderStates.clear();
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
            newerValues.push(value);
        }
    }

    /** Adds the states of rows that are never removed or cleared. */
    public void addForGood(Column states, int rows) {
        lasting.merge(states, new int[rows], rows);
        hasLasting = true;
    }

    public void removeOldest() {
        if (olderStates.isEmpty()) {
            restart(scratch);
            for (; !newerValues.isEmpty(); newerValues.pop()) {
                newerValues.peek(value);
                scratch.add(value, ONLY_GROUP, ONCE, 1);
                olderStates.push(stateOf(scratch));
            }
            restart(newer);
        }
        olderStates.pop();
    }

    public void writeResult(Column target, int row) {
        if (olderStates.isEmpty() && !hasLasting) {
            newer.writeResult(0, target, row);
            return;
        }
        restart(scratch);
        mergeInto(scratch);
        scratch.writeResult(0, target, row);
    }

    /** The result of several queues of one function together. */
    public static void writeResult(FrameAggregate[] queues, Column target, int row) {
        if (queues.length == 1) {
            queues[0].writeResult(target, row);
            return;
        }
        Accumulator all = queues[0].scratch;
        restart(all);
        for (FrameAggregate queue : queues) {
            queue.mergeInto(all);
        }
        all.writeResult(0, target, row);
    }

    private void mergeInto(Accumulator all) {
        if (hasLasting) {
            all.merge(stateOf(lasting), ONLY_GROUP, 1);
        }
        if (!olderStates.isEmpty()) {
            olderStates.peek(state);
            all.merge(state, ONLY_GROUP, 1);
        }
        all.merge(stateOf(newer), ONLY_GROUP, 1);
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
