package dev.tarn.executor.vertex;

import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.plan.Vertex;
import dev.tarn.executor.plan.VertexResult;
import dev.tarn.executor.spill.BlockSink;
import dev.tarn.executor.spill.Buckets;
import dev.tarn.executor.spill.SpillArea;
import dev.tarn.executor.store.SpareSlots;
import dev.tarn.executor.store.Store;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;

/** What a process lends to a vertex that was planned in another. It has no spare slots, since it does not hand them out. */
public record RemoteContext(
        Store store,
        SpillArea spillArea,
        BufferAllocator allocator,
        IntFunction<Buckets> inputs,
        IntFunction<Broadcast> broadcasts,
        BlockSink output,
        BlockSink rejects,
        LongConsumer progress,
        BooleanSupplier cancelled)
        implements VertexContext {
    /** Running out of memory is a result here, since another attempt would do the same. */
    public VertexResult run(Vertex vertex) {
        try {
            return VertexRunner.run(vertex, this);
        } catch (OutOfMemoryError | OutOfMemoryException e) {
            return VertexResult.failed(JobFailure.outOfMemory().problem());
        }
    }

    @Override
    public Buckets shuffle(int stage) {
        return inputs.apply(stage);
    }

    @Override
    public Broadcast broadcast(int stage) {
        return broadcasts.apply(stage);
    }

    @Override
    public SpareSlots spareSlots() {
        return work -> false;
    }

    @Override
    public void advance(long bytes) {
        progress.accept(bytes);
    }

    @Override
    public boolean isCancelled() {
        return cancelled.getAsBoolean();
    }
}
