package dev.tarn.engine.host;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.Checksums;
import dev.tarn.core.result.ScanReport;
import dev.tarn.core.result.VertexResult;
import dev.tarn.planner.physical.OperatorTree;
import dev.tarn.planner.physical.Stage;
import dev.tarn.planner.physical.StageVertices;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Decides which attempts at a stage's vertices count. It has no threads and no sockets: one thread of the host calls it with
 * events, and only its meters may be used from others.
 *
 * <p>An attempt at a split counts once its first row is known to be where its predecessor stopped. Until then its rows and
 * its errors wait. If it guessed wrong, the vertex runs again from the proven offset.
 *
 * <p>If only a stage's first rows are wanted, its attempts count strictly in order, and it is complete as soon as they have enough.
 */
public final class StageLedger implements Assignments {
    /** Of a stage that may end early, so many vertices can start at once, and so many more for each that was not enough. */
    private static final int FIRST_WAVE = 8;

    private static final int WAVE_GROWTH = 4;

    private record Finished(Attempt attempt, VertexResult result, Runnable acceptOutput) {}

    private record Start(long offset, long linesBefore) {}

    private final StageVertices vertices;
    private final Map<Integer, Shuffle> inputs;
    private final EvaluationContext evaluation;
    private final Vertex.Template template;

    private final long[] linesBefore;
    private final Deque<Attempt> ready = new ArrayDeque<>();
    private final Map<Integer, Finished> unproved = new HashMap<>();

    /** For each split whose predecessor was accepted, where it really starts. */
    private final Map<Integer, Start> provenStarts = new HashMap<>();

    /** For each branch that starts with an extract. */
    private final Map<Integer, ScanTotals> scans = new TreeMap<>();

    private final long rowsWanted;
    private final Measures measures;
    private final SplitVerifier verifier = new SplitVerifier();
    private final OperatorTotals operators;
    private final SlotLog slots = new SlotLog();
    private final AtomicLong bytesDone = new AtomicLong();
    private final AtomicLong acceptingNanos = new AtomicLong();
    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicLong rowsWritten = new AtomicLong();
    private final AtomicLong bytesWritten = new AtomicLong();

    /** The one in which the latest accepted attempt ended. */
    private String lastFile = "";

    public StageLedger(StageVertices vertices, Map<Integer, Shuffle> inputs, EvaluationContext evaluation) {
        this.vertices = vertices;
        this.inputs = inputs;
        this.evaluation = evaluation;

        template = vertices.template(evaluation);
        operators = new OperatorTotals(vertices.stage());
        linesBefore = new long[vertices.count()];
        measures = new Measures(vertices.count());
        rowsWanted = vertices.stage().purpose() instanceof Stage.FirstRows first ? first.count() : Long.MAX_VALUE;
        for (StageVertices.Part part : vertices.parts()) {
            ready.add(new Attempt(ready.size(), part.branch(), part.vertexInput()));
            OperatorTree.Source source = vertices.branches().get(part.branch()).source();
            if (source.plan() instanceof Plan.Extract) {
                scans.computeIfAbsent(part.branch(), branch -> new ScanTotals(source));
            }
        }
    }

    /** A new ledger of the same stage, in which a host can try results out to see whether they fail the job. */
    public StageLedger rehearsal() {
        return new StageLedger(vertices, inputs, evaluation);
    }

    public Stage stage() {
        return vertices.stage();
    }

    @Override
    public StageVertices vertices() {
        return vertices;
    }

    @Override
    public Vertex.Template template() {
        return template;
    }

    @Override
    public Map<Integer, Shuffle> inputs() {
        return inputs;
    }

    @Override
    public boolean hasReady() {
        return !ready.isEmpty()
                && !hasEnoughRows()
                && (!mayEndEarly() || ready.element().position() < FIRST_WAVE + (long) WAVE_GROWTH * accepted.get());
    }

    private boolean mayEndEarly() {
        return rowsWanted != Long.MAX_VALUE;
    }

    /** If so, some of its input may never be read. */
    public boolean hasEnoughRows() {
        return accepted.get() > 0 && rowsWritten.get() >= rowsWanted;
    }

    @Override
    public Attempt takeReady() {
        return ready.removeFirst();
    }

    @Override
    public boolean isComplete() {
        return accepted.get() == vertices.count() || hasEnoughRows();
    }

    @Override
    public void finished(Attempt attempt, VertexResult result, Runnable acceptOutput) {
        unproved.put(attempt.position(), new Finished(attempt, result, acceptOutput));
        int position = attempt.position();
        while (unproved.containsKey(position) && isItsTurn(position) && trySettle(position)) {
            position++;
        }
    }

    private boolean isItsTurn(int position) {
        return !mayEndEarly() || (position == accepted.get() && !hasEnoughRows());
    }

    private boolean trySettle(int position) {
        Finished finished = requireNonNull(unproved.get(position));
        Stage.Branch branch = vertices.branchAt(position);
        VertexResult result = finished.result();
        Problem problem = operators.problemOf(branch, result);
        ScanReport scan = result.scan();
        if (scan != null) {
            if (vertices.parts().get(position).vertexInput() instanceof VertexInput.Split split
                    && !tryProve(finished.attempt(), split, scan)) {
                return false;
            }
            ScanTotals totals = scans.get(finished.attempt().branch());
            if (totals != null) {
                JobFailure.blame(
                        totals.site(), () -> totals.add(linesBefore[position], result.rowsRead(), scan, problem));
            }
        }
        if (problem != null) {
            throw new JobFailure(problem);
        }
        accept(branch, finished);
        return true;
    }

    private boolean tryProve(Attempt attempt, VertexInput.Split split, ScanReport scan) {
        int position = attempt.position();
        Start start = split.exact() ? new Start(split.start(), 0) : provenStarts.get(position);
        if (start == null) {
            return false;
        }
        boolean isSurvey = stage().purpose() instanceof Stage.Survey;
        if (isSurvey && Math.min(scan.start(), start.offset()) >= split.end()) {
            // One frame covers the split, which rightly found none, and has nothing to add.
            provenStarts.remove(position);
            provenStarts.put(position + 1, start);
            return true;
        }
        if (scan.start() != start.offset()) {
            unproved.remove(position);
            ready.addFirst(new Attempt(position, attempt.branch(), split.startingAt(start.offset())));
            return false;
        }
        linesBefore[position] = start.linesBefore();
        provenStarts.remove(position);
        provenStarts.put(position + 1, new Start(scan.end(), start.linesBefore() + scan.lines()));
        Checksums checksums = scan.checksums();
        if (isSurvey) {
            verifier.addSurvey(split.file(), scan);
        } else if (checksums != null) {
            JobFailure.blame(
                    vertices.branchAt(position).source().site(),
                    () -> verifier.addChecksums(position, split.file(), checksums));
        }
        return true;
    }

    private void accept(Stage.Branch branch, Finished finished) {
        VertexResult result = finished.result();
        boolean isEnough = rowsWritten.get() + result.rowsWritten() >= rowsWanted;
        if (isEnough) {
            scans.values().forEach(ScanTotals::cutShort);
        }
        // A sample may have missed the proof of an order, and its rows reach no output.
        if ((isEnough || accepted.get() + 1 == vertices.count()) && !stage().isSample()) {
            scans.values().forEach(scan -> JobFailure.blame(scan.site(), scan::check));
        }
        unproved.remove(finished.attempt().position());
        long start = System.nanoTime();
        JobFailure.blame(stage().site(), finished.acceptOutput());
        acceptingNanos.addAndGet(System.nanoTime() - start);
        lastFile = Optional.ofNullable(result.scan()).map(ScanReport::file).orElse("");
        measures.add(finished.attempt().position(), result);
        operators.add(branch, result);
        rowsWritten.addAndGet(result.rowsWritten());
        bytesWritten.addAndGet(result.bytesWritten());
        accepted.incrementAndGet();
    }

    /** Of its file, before the split of an attempt that has been accepted. */
    public long linesBefore(int position) {
        return linesBefore[position];
    }

    Map<InputFile, List<Checkpoint>> checkpoints() {
        return verifier.checkpoints();
    }

    Measures measures() {
        return measures;
    }

    /** Of each extract that it reads. */
    public Collection<ScanTotals> scans() {
        return scans.values();
    }

    /** Those of its extracts, but for any that its early end has spared. */
    public Stream<InputFile> filesReached() {
        if (!hasEnoughRows()) {
            return scans.values().stream().flatMap(scan -> scan.files().stream());
        }
        List<InputFile> files = vertices.parts().stream()
                .limit(accepted.get())
                .flatMap(part -> part.vertexInput().splits().stream())
                .map(VertexInput.Split::file)
                .toList();
        int last = files.stream().map(InputFile::name).toList().lastIndexOf(lastFile);
        return files.stream().limit(last < 0 ? files.size() : last + 1);
    }

    public OperatorTotals operators() {
        return operators;
    }

    @Override
    public void advance(long bytes) {
        bytesDone.addAndGet(bytes);
    }

    public long bytesDone() {
        return bytesDone.get();
    }

    @Override
    public SlotLog slots() {
        return slots;
    }

    /** The time spent on making outputs count, such as joining a file's segments. */
    public long acceptingNanos() {
        return acceptingNanos.get();
    }

    /** For joining that goes on after the last attempt. */
    public void addAcceptingNanos(long nanos) {
        acceptingNanos.addAndGet(nanos);
    }

    public int attempts() {
        return (int) slots.turns().stream().filter(turn -> !turn.helper()).count();
    }

    public int accepted() {
        return accepted.get();
    }

    public long rowsWritten() {
        return rowsWritten.get();
    }

    /** A vertex counts all the bytes of its pieces, but a report must not depend on whether first rows were asked for. */
    public void discountSamples(long bytes) {
        bytesWritten.addAndGet(-bytes);
    }

    public long bytesWritten() {
        return bytesWritten.get();
    }
}
