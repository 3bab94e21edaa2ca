package dev.tarn.cluster.worker;

import dev.tarn.engine.JobOptions;
import dev.tarn.engine.host.MemoryBudget;

/**
 * What a node offers.
 *
 * @param name for messages, such as "The worker at 10.0.0.7:4000"
 * @param options its own settings and spill folder
 */
public record Machine(String name, int slots, long heapBytes, JobOptions options) {
    /** Each job has the memory of the slots that it holds. */
    public static MemoryBudget budgetOf(long heapBytes, int slots, int held) {
        return MemoryBudget.ofHeap(heapBytes / slots * held);
    }
}
