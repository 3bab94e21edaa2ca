package dev.tarn.engine.host;

import dev.tarn.core.plan.Tuning;
import dev.tarn.planner.physical.Capacity;

/** How the pool is divided among vertices, broadcast tables and blocks. Blocks take whatever the others leave. */
public record MemoryBudget(long poolBytes) {
    /** For a vertex's buffers, its shuffle blocks and a small table. */
    private static final long SMALLEST_VERTEX = 20 << 20;

    /** One thread at a time adds to a broadcast table, so past this size shuffling both sides is faster. */
    private static final long LARGEST_BROADCAST = 512 << 20;

    /** A vertex can hold a join table and an aggregate at once, each in arrays that may be twice its size. */
    private static final int OPERATOR_SHARES = 4;

    /** The heap also holds the compiler, the young generation and the garbage between collections. */
    public static MemoryBudget ofHeap(long heapBytes) {
        return new MemoryBudget(Math.max(2 * SMALLEST_VERTEX, (heapBytes - (64 << 20)) / 4 * 3));
    }

    /** Fewer vertices run than there are AUs when their smallest reservations would not fit. */
    public Capacity capacity(int au, Tuning tuning) {
        long forBroadcast = Math.min(LARGEST_BROADCAST, poolBytes * 2 / 5);
        long forVertices = poolBytes - forBroadcast;
        int slots = (int) Math.max(1, Math.min(au, forVertices / SMALLEST_VERTEX));
        long operatorBytes = Math.min(tuning.operatorBytes(), forVertices / slots / OPERATOR_SHARES);
        return new Capacity(slots, forBroadcast, tuning.withOperatorBytes(operatorBytes), true);
    }
}
