package dev.tarn.engine.host;

import dev.tarn.executor.vertex.Broadcast;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps the join tables that a sample has built for the stage that it was a sample of. The scheduler counts only the
 * tables of running stages, so they are dropped as soon as any other is wanted.
 */
final class SampledBroadcasts implements AutoCloseable {
    private final IdentityHashMap<Shuffle, Broadcast> kept = new IdentityHashMap<>();

    synchronized void keep(Shuffle source, Broadcast tables) {
        Optional.ofNullable(kept.put(source, tables)).ifPresent(Broadcast::close);
    }

    /** Hands over those that were made from a stage's inputs, by the numbers of the stages that wrote them. */
    synchronized Map<Integer, Broadcast> takeFor(Map<Integer, Shuffle> inputs) {
        Map<Integer, Broadcast> taken = new HashMap<>();
        inputs.forEach((stage, source) ->
                Optional.ofNullable(kept.remove(source)).ifPresent(tables -> taken.put(stage, tables)));
        close();
        return taken;
    }

    @Override
    public synchronized void close() {
        kept.values().forEach(Broadcast::close);
        kept.clear();
    }
}
