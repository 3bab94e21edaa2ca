package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.commit.OutputSet;
import dev.tarn.engine.commit.Transaction;
import dev.tarn.engine.files.FilePattern;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.RejectsSink;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.stage.Shuffle;
import dev.tarn.engine.stage.Stage;
import dev.tarn.engine.stage.StageRunner;
import dev.tarn.executor.error.Problem;
import dev.tarn.executor.output.FileFrame;
import dev.tarn.executor.output.Layouts;
import dev.tarn.executor.plan.JobMoment;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Gives the planner's stages to a host, and their outputs to the transaction. */
final class Execution implements StageRunner {
    private final Host host;
    private final Transaction transaction;
    private final Meter meter;
    private final JobMoment moment;
    private final Consumer<Problem> warnings;
    private final Map<Path, OutputFile> files = new HashMap<>();
    private final Map<String, RejectsFile> rejects = new LinkedHashMap<>();
    private final List<JobReport.Output> written = new ArrayList<>();

    /** Stages every output at once, so that a folder which cannot be written fails the job before it does any work. */
    Execution(
            Host host,
            Transaction transaction,
            BoundScript script,
            Meter meter,
            JobMoment moment,
            Consumer<Problem> warnings) {
        this.moment = moment;
        this.host = host;
        this.meter = meter;
        this.warnings = warnings;
        this.transaction = transaction;
        script.outputs().stream()
                .filter(output -> output.sink() instanceof Sink.File)
                .forEach(output -> files.put(output.path(), transaction.stage(output.path())));
        script.rejects().forEach(target -> rejects.put(target.path().toString(), new RejectsFile(target, transaction)));
    }

    List<JobReport.Output> outputs() {
        return List.copyOf(written);
    }

    @Override
    public Shuffle shuffle(Stage stage) {
        return meter.measure(newLedger(stage), host, ledger -> {
            Shuffle shuffle = host.shuffle(ledger);
            conclude(ledger);
            return shuffle;
        });
    }

    @Override
    public Shuffle concatenate(List<Shuffle> parts) {
        return host.concatenate(parts);
    }

    @Override
    public void write(Stage stage, BoundScript.Output output) {
        written.add(meter.measure(newLedger(stage), host, ledger -> {
            JobReport.Output result = stage.sink() instanceof Sink.Parts parts
                    ? writeParts(ledger, output, parts)
                    : writeFile(ledger, output.path(), (Sink.File) stage.sink());
            conclude(ledger);
            return result;
        }));
    }

    private JobReport.Output writeFile(StageLedger ledger, Path path, Sink.File sink) {
        OutputFile file = requireNonNull(files.get(path));
        file.begin(new FileFrame(Layouts.of(sink), String.valueOf(path.getFileName())));
        host.write(ledger, file);
        file.end();
        return new JobReport.Output(path, ledger.rowsWritten(), file.bytes());
    }

    private JobReport.Output writeParts(StageLedger ledger, BoundScript.Output output, Sink.Parts parts) {
        OutputSet set = transaction.stageSet(output.path(), parts);
        host.write(ledger, set);
        set.end();
        return new JobReport.Output(
                output.path().resolve(new FilePattern(parts.file().name()).rest()), ledger.rowsWritten(), set.bytes());
    }

    private StageLedger newLedger(Stage stage) {
        return new StageLedger(
                stage,
                moment,
                rejectsOf(stage).<RejectsSink>map(file -> file::append).orElse(RejectsSink.DISCARD));
    }

    private Optional<RejectsFile> rejectsOf(Stage stage) {
        return stage.plan().source() instanceof Plan.Extract extract && !stage.sample()
                ? Optional.ofNullable(rejects.get(extract.options().rejects()))
                : Optional.empty();
    }

    private void conclude(StageLedger ledger) {
        if (!ledger.stage().sample()) {
            ledger.warnings().forEach(warnings);
        }
        rejectsOf(ledger.stage())
                .flatMap(file -> file.conclude(ledger.rowsDropped()))
                .ifPresent(warnings);
    }

    @Override
    public void note(String message, String fix) {
        warnings.accept(Problem.user(message, fix));
    }
}
