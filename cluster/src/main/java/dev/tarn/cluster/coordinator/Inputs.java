package dev.tarn.cluster.coordinator;

import dev.tarn.cluster.wire.StageOrder;
import dev.tarn.engine.host.RemoteShuffle;
import dev.tarn.engine.stage.Shuffle;
import dev.tarn.engine.stage.Stage;
import java.util.ArrayList;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The outputs of earlier stages that one stage reads. */
final class Inputs {
    private final Stage stage;
    private final Crew crew;
    private int lossesSeen = -1;
    private boolean damaged;

    Inputs(Stage stage, Crew crew) {
        this.stage = stage;
        this.crew = crew;
    }

    private Stream<KeptOutput> parts() {
        return stage.inputs().values().stream()
                .flatMap(input -> RemoteShuffle.partsOf(input, KeptOutput.class).stream());
    }

    boolean areDamaged() {
        if (lossesSeen != crew.losses()) {
            lossesSeen = crew.losses();
            damaged = !parts().allMatch(KeptOutput::isWhole);
        }
        return damaged;
    }

    void restore() {
        parts().forEach(KeptOutput::restore);
        lossesSeen = -1;
    }

    /** An output whose consumers had all ended is needed only until what was made from it has been remade. */
    void freeThoseRemade() {
        parts().forEach(KeptOutput::freeIfClosed);
    }

    Map<Integer, StageOrder.Input> describe() {
        return stage.inputs().entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, input -> describe(input.getValue())));
    }

    static StageOrder.Input describe(Shuffle shuffle) {
        var input = new StageOrder.Input(new ArrayList<>(), new ArrayList<>());
        RemoteShuffle.partsOf(shuffle, KeptOutput.class).forEach(part -> part.addTo(input));
        return input;
    }
}
