package dev.tarn.engine;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.RejectsSink;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.stage.Shuffle;
import dev.tarn.engine.stage.Stage;
import dev.tarn.engine.stage.StageRunner;
import dev.tarn.executor.error.Problem;
import dev.tarn.executor.plan.Checkpoint;
import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.JobMoment;
import dev.tarn.executor.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Gives the planner's stages to a host, and meters them. */
record Execution(Host host, OutputWriter writer, Meter meter, JobMoment moment, Consumer<Problem> warnings)
        implements StageRunner {
    @Override
    public Shuffle shuffle(Stage stage) {
        return meter.measure(newLedger(stage), host, ledger -> {
            Shuffle shuffle = host.shuffle(ledger);
            meter.wrote(List.of(stage.number()), shuffle);
            conclude(ledger);
            return shuffle;
        });
    }

    @Override
    public Map<InputFile, List<Checkpoint>> survey(Stage stage) {
        return meter.measure(newLedger(stage), host, ledger -> {
            host.shuffle(ledger).close();
            return ledger.checkpoints();
        });
    }

    @Override
    public Shuffle concatenate(List<Shuffle> parts) {
        Shuffle whole = host.concatenate(parts);
        meter.wrote(meter.writersOf(parts), whole);
        return whole;
    }

    @Override
    public void write(Stage stage, BoundScript.Output output) {
        meter.measure(newLedger(stage), host, ledger -> {
            writer.write(ledger, output.target());
            conclude(ledger);
            return ledger;
        });
    }

    private StageLedger newLedger(Stage stage) {
        return new StageLedger(
                stage,
                moment,
                rejectsOf(stage).<RejectsSink>map(file -> file::append).orElse(RejectsSink.DISCARD));
    }

    private Optional<RejectsFile> rejectsOf(Stage stage) {
        return stage.plan().source() instanceof Plan.Extract extract && !stage.sample()
                ? writer.rejectsOf(extract)
                : Optional.empty();
    }

    private void conclude(StageLedger ledger) {
        if (!ledger.stage().sample()) {
            ledger.warnings().forEach(warnings);
        }
        rejectsOf(ledger.stage()).ifPresent(file -> file.conclude(ledger.rowsDropped()));
    }

    @Override
    public void note(String message, String fix) {
        warnings.accept(Problem.user(message, fix));
    }
}
