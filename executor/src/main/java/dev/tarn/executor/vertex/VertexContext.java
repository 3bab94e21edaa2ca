package dev.tarn.executor.vertex;

import dev.tarn.core.format.VertexFiles;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.executor.sort.SharedThreshold;

/** What a host lends to one attempt at a vertex. */
public interface VertexContext {
    VertexFiles files();

    /** What an earlier stage wrote. */
    Buckets shuffle(int stage);

    BlockSink output();

    /** For blocks of rejected rows. Like the output, they count only if the attempt does. */
    BlockSink rejects();

    /** Shared by all vertices in this process that read the whole of that stage's output. */
    Broadcast broadcast(int stage);

    /** Shared by the stage's vertices that have this very plan, on a host where every attempt at them counts. */
    default SharedThreshold thresholdOf(Plan.Sort sort) {
        return new SharedThreshold();
    }

    SpillArea spillArea();

    /** Says that this much more of the vertex's input has been read, in bytes as they are stored. */
    void advance(long bytes);

    boolean isCancelled();
}
