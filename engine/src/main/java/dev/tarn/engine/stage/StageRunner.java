package dev.tarn.engine.stage;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.executor.plan.Checkpoint;
import dev.tarn.executor.plan.InputFile;
import java.util.List;
import java.util.Map;

/** Runs the stages that the planner cuts, or pretends to. */
public interface StageRunner {
    Shuffle shuffle(Stage stage);

    /** The checkpoints of each file that the stage surveys, the first of which is its start. */
    Map<InputFile, List<Checkpoint>> survey(Stage stage);

    /** One output with the buckets of each part in turn. It takes the parts over. */
    Shuffle concatenate(List<Shuffle> parts);

    void write(Stage stage, BoundScript.Output output);

    /** Tells the user of a choice that they might not expect. */
    void note(String message, String fix);
}
