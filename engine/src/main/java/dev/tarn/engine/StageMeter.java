package dev.tarn.engine;

import dev.tarn.core.plan.Plan;
import dev.tarn.core.result.OperatorWork;
import dev.tarn.engine.JobReport.StageReport;
import dev.tarn.engine.host.ScanTotals;
import dev.tarn.engine.host.SlotLog;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.planner.physical.Divisibility;
import dev.tarn.planner.physical.OperatorTree;
import dev.tarn.planner.physical.Stage;
import dev.tarn.planner.physical.StageVertices;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads one stage's ledger while it runs, from any thread. */
final class StageMeter implements AutoCloseable {
    private final StageLedger ledger;
    private final long jobStartNanos;
    private final Consumer<StageMeter> ending;
    private final long startNanos = System.nanoTime();
    private final String name;
    private final long inputBytes;
    private final List<Divisibility> divisibility;
    private final List<Integer> lines;

    /** As the ledger lists them, with nothing done yet. */
    private final List<JobReport.OperatorReport> operators = new ArrayList<>();

    StageMeter(
            StageLedger ledger,
            StageOutline outline,
            ScriptLines script,
            long jobStartNanos,
            Consumer<StageMeter> ending) {
        this.ledger = ledger;
        this.jobStartNanos = jobStartNanos;
        this.ending = ending;
        StageVertices vertices = ledger.vertices();
        Stage stage = ledger.stage();
        name = outline.name();
        inputBytes =
                vertices.parts().stream().mapToLong(StageVertices.Part::bytes).sum();
        divisibility = IntStream.range(0, vertices.count())
                .mapToObj(position -> Divisibility.of(vertices, position))
                .toList();
        for (OperatorTree operator : stage.tree().operators()) {
            operators.add(new JobReport.OperatorReport(operator.name(), script.of(operator.sites()), 0, 0));
        }
        boolean writes = stage.purpose() instanceof Stage.Output;
        // A shuffle computes nothing of what follows it, so it has no lines.
        operators.add(new JobReport.OperatorReport(
                writes ? "Output" : "ShuffleWrite",
                script.of(Stream.of(stage.site()).filter(site -> writes)),
                0,
                0));
        lines = outline.lines();
    }

    StageLedger ledger() {
        return ledger;
    }

    Progress progress() {
        return new Progress(name, bytesDone(), inputBytes, seconds(System.nanoTime() - startNanos));
    }

    private long bytesDone() {
        return Math.min(inputBytes, ledger.bytesDone());
    }

    private long bytesRead() {
        return ledger.isComplete() && !ledger.hasEnoughRows()
                ? inputBytes
                        - ledger.scans().stream()
                                .mapToLong(ScanTotals::bytesSkipped)
                                .sum()
                : bytesDone();
    }

    /** A stage with a union may read shuffles too. */
    long bytesReadOfFiles() {
        StageVertices vertices = ledger.vertices();
        long others = vertices.parts().stream()
                .filter(part ->
                        !(vertices.branches().get(part.branch()).source().plan() instanceof Plan.Extract))
                .mapToLong(StageVertices.Part::bytes)
                .sum();
        return Math.max(0, bytesRead() - others);
    }

    StageReport report(long bytesSpilled) {
        Stage stage = ledger.stage();
        List<VertexTime> times =
                ledger.slots().turns().stream().map(this::timeOf).toList();
        return new StageReport(
                stage.number(),
                name,
                List.copyOf(stage.inputs()),
                List.copyOf(stage.awaits()),
                lines,
                operatorsSoFar(),
                ledger.vertices().count(),
                ledger.accepted(),
                ledger.attempts(),
                seconds(startNanos - jobStartNanos),
                seconds(System.nanoTime() - startNanos),
                times.stream().mapToDouble(VertexTime::seconds).sum() + seconds(ledger.acceptingNanos()),
                times.stream().mapToDouble(VertexTime::seconds).max().orElse(0),
                seconds(ledger.slots().lockedNanos()),
                inputBytes,
                bytesRead(),
                ledger.rowsWritten(),
                ledger.bytesWritten(),
                bytesSpilled,
                times);
    }

    private List<JobReport.OperatorReport> operatorsSoFar() {
        List<OperatorWork> work = ledger.operators().work();
        return IntStream.range(0, work.size())
                .mapToObj(place -> new JobReport.OperatorReport(
                        operators.get(place).name(),
                        operators.get(place).lines(),
                        work.get(place).rows(),
                        seconds(work.get(place).nanos())))
                .toList();
    }

    private VertexTime timeOf(SlotLog.Turn turn) {
        Divisibility input = divisibility.get(turn.position());
        return new VertexTime(
                turn.position(),
                turn.helper(),
                turn.state(),
                seconds(turn.startNanos() - jobStartNanos),
                seconds(turn.nanos()),
                ledger.vertices().parts().get(turn.position()).bytes(),
                input.parts(),
                input.compressed());
    }

    static double seconds(long nanos) {
        return nanos / 1e9;
    }

    @Override
    public void close() {
        ending.accept(this);
    }
}
