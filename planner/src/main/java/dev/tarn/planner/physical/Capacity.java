package dev.tarn.planner.physical;

import dev.tarn.core.plan.Tuning;

/**
 * What a host offers a job.
 *
 * @param slots how many vertices run at once
 * @param broadcastBytes the most that one stage's broadcast tables may take together
 * @param hasSpareSlots whether a vertex can borrow an idle slot to inflate on
 */
public record Capacity(int slots, long broadcastBytes, Tuning tuning, boolean hasSpareSlots) {
    /** Of two machines together, either of which may run any vertex. */
    public Capacity beside(Capacity other) {
        return new Capacity(
                slots + other.slots,
                Math.min(broadcastBytes, other.broadcastBytes),
                tuning.withOperatorBytes(Math.min(tuning.operatorBytes(), other.tuning.operatorBytes())),
                false);
    }

    /** Of as many such machines as it takes to run so many vertices. */
    public Capacity spreadOver(int allSlots) {
        return new Capacity(allSlots, broadcastBytes, tuning, false);
    }
}
