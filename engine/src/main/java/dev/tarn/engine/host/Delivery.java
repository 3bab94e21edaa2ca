package dev.tarn.engine.host;

import dev.tarn.core.spill.BlockSink;
import dev.tarn.engine.segment.AttemptWriter;
import dev.tarn.engine.segment.Placements;

/**
 * Where a stage's vertices write for files, and who is told of the attempts that count.
 *
 * @param direct takes the pieces of an output that has no placement, on a host whose every attempt counts
 */
public record Delivery(Placements placements, Receiver receiver, BlockSink direct) {
    public static final Delivery NONE = new Delivery(Placements.NONE, (attempt, outcome) -> {});

    public interface Receiver {
        void accept(Attempt attempt, AttemptWriter.Outcome outcome);
    }

    public Delivery(Placements placements, Receiver receiver) {
        this(placements, receiver, BlockSink.DISCARD);
    }
}
