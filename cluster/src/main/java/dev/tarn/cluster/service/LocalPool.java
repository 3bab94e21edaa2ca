package dev.tarn.cluster.service;

import dev.tarn.engine.Engine;

/** AUs in this process. Each job has an engine of its own, with its AUs' share of the heap. */
public record LocalPool(int size, long heapBytes) implements Pool {
    private static final long SMALLEST_JOB_BYTES = 64 << 20;

    @Override
    public int mostJobs() {
        return Math.toIntExact(Math.max(1, heapBytes / SMALLEST_JOB_BYTES));
    }

    @Override
    public Engine engineFor(int au) {
        return new Engine(heapBytes / size * au);
    }
}
