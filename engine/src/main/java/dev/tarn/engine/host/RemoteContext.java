package dev.tarn.engine.host;

import dev.tarn.connectors.file.StoredFiles;
import dev.tarn.connectors.store.Store;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.format.VertexFiles;
import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.vertex.Broadcast;
import dev.tarn.executor.vertex.VertexContext;
import dev.tarn.executor.vertex.VertexRunner;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;

/** What a process lends to a vertex that was planned in another. It has no spare slots, since it does not hand them out. */
public record RemoteContext(
        Store store,
        SpillArea spillArea,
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
        } catch (OutOfMemoryError e) {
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
    public VertexFiles files() {
        return new StoredFiles(store, work -> false, progress, ExpressionCompiler::instancesOf);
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
