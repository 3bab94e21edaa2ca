package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.ScanTotals;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.scheduler.StageScheduler;
import dev.tarn.executor.vertex.VertexThreads;
import dev.tarn.planner.physical.PhysicalPlan;
import dev.tarn.planner.physical.Stage;
import dev.tarn.planner.physical.StageVertices;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Runs a job's stages as its scheduler lets them start. Each has a thread that feeds it to the host and puts its output
 * together. All that concerns the whole job is done on the job's own thread.
 */
final class Execution {
    private final PhysicalPlan plan;
    private final StageScheduler scheduler;
    private final Host host;
    private final OutputWriter writer;
    private final Meter meter;
    private final EvaluationContext evaluation;
    private final Consumer<Problem> warnings;

    private final Map<Integer, Shuffle> shuffles = new HashMap<>();
    private final BlockingQueue<Ending> endings = new LinkedBlockingQueue<>();
    private int running;

    private record Ending(StageLedger ledger, Optional<Shuffle> kept, Optional<Throwable> failure) {}

    Execution(
            PhysicalPlan plan,
            Host host,
            OutputWriter writer,
            Meter meter,
            EvaluationContext evaluation,
            Consumer<Problem> warnings) {
        this.plan = plan;
        scheduler = new StageScheduler(plan);
        this.host = host;
        this.writer = writer;
        this.meter = meter;
        this.evaluation = evaluation;
        this.warnings = warnings;
    }

    /** However it ends, no stage is still running. */
    void run() {
        try {
            while (!scheduler.isComplete()) {
                // All are in line for slots before any takes one, or the first could borrow those of the others.
                List<StageLedger> ledgers =
                        scheduler.start().stream().map(this::prepare).toList();
                meter.expect(plan.stages());
                ledgers.forEach(this::launch);
                conclude(awaitEnding());
            }
        } finally {
            stopAll();
        }
    }

    private StageLedger prepare(StageVertices vertices) {
        Stage stage = vertices.stage();
        stage.notes().forEach(warnings);
        var ledger = new StageLedger(
                vertices, Maps.toMap(stage.inputs(), input -> requireNonNull(shuffles.get(input))), evaluation);
        host.enqueue(ledger);
        return ledger;
    }

    private void launch(StageLedger ledger) {
        StageMeter measuring = meter.begin(ledger, host);
        VertexThreads.newThread(() -> endings.add(attempt(ledger, measuring))).start();
        running++;
    }

    private Ending attempt(StageLedger ledger, StageMeter measuring) {
        try (measuring) {
            return new Ending(ledger, Cancellation.watching(host::isStopping, () -> keptBy(ledger)), Optional.empty());
        } catch (RuntimeException | Error failure) {
            return new Ending(ledger, Optional.empty(), Optional.of(failure));
        }
    }

    private Optional<Shuffle> keptBy(StageLedger ledger) {
        if (ledger.stage().purpose() instanceof Stage.Output output) {
            writer.write(ledger, output.index(), plan.selectedFiles());
            return Optional.empty();
        }
        return Optional.of(writer.shuffle(ledger));
    }

    private Ending awaitEnding() {
        Ending ending = Uninterruptibles.takeUninterruptibly(endings);
        running--;
        return ending;
    }

    private void conclude(Ending ending) {
        if (ending.failure().isPresent()) {
            throw ExceptionUtils.asRuntimeException(causeOfFailure(ending));
        }
        Stage stage = ending.ledger().stage();
        for (ScanTotals scan :
                stage.isSample() ? List.<ScanTotals>of() : ending.ledger().scans()) {
            scan.warnings().forEach(warnings);
            writer.rejectsOf(scan.extract()).ifPresent(file -> {
                meter.countRejects(scan.extract().options().rejects(), scan.rowsDropped());
                JobFailure.blame(scan.site(), () -> file.check(scan.rowsDropped(), this::stopAll));
            });
        }
        ending.kept().ifPresent(shuffle -> shuffles.put(stage.number(), shuffle));
        for (int unread : scheduler.end(stage.number(), ending.kept())) {
            requireNonNull(shuffles.remove(unread)).close();
        }
    }

    /** If several stages have failed by themselves, the earliest speaks for the job. */
    private Throwable causeOfFailure(Ending first) {
        return Stream.concat(Stream.of(first), stopAll().stream())
                .sorted(Comparator.comparingInt(
                        ending -> ending.ledger().stage().number()))
                .flatMap(ending -> ending.failure().stream())
                .filter(failure -> !(failure instanceof CancellationException))
                .findFirst()
                .orElse(first.failure().orElseThrow());
    }

    private List<Ending> stopAll() {
        if (running > 0) {
            host.stop();
        }
        return Stream.generate(this::awaitEnding).limit(running).toList();
    }
}
