package dev.tarn.engine;

import dev.tarn.engine.JobReport.StageReport;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.SlotLog;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.stage.Divisibility;
import dev.tarn.engine.stage.Stage;
import java.util.List;
import java.util.stream.LongStream;

/** Reads one stage's ledger while it runs, from any thread. */
final class StageMeter {
    private final StageLedger ledger;
    private final Host host;
    private final List<Integer> inputs;
    private final long jobStartNanos;
    private final long startNanos = System.nanoTime();
    private final long spilledBefore;
    private final String name;

    // Taken at the start, since a shuffle's buckets are freed as they are read.
    private final long[] bytes;
    private final long inputBytes;
    private final List<Divisibility> divisibility;

    StageMeter(StageLedger ledger, Host host, List<Integer> inputs, long jobStartNanos) {
        this.ledger = ledger;
        this.host = host;
        this.inputs = inputs;
        this.jobStartNanos = jobStartNanos;
        Stage stage = ledger.stage();
        spilledBefore = host.spilledBytes();
        name = stage.name();
        bytes = stage.shares().stream().mapToLong(stage::bytesOf).toArray();
        inputBytes = LongStream.of(bytes).sum();
        divisibility = stage.shares().stream()
                .map(share -> Divisibility.of(stage, share))
                .toList();
    }

    Progress progress() {
        return new Progress(name, bytesDone(), inputBytes, seconds(System.nanoTime() - startNanos));
    }

    private long bytesDone() {
        return Math.min(inputBytes, ledger.bytesDone());
    }

    StageReport report() {
        List<VertexTime> times =
                ledger.slots().turns().stream().map(this::timeOf).toList();
        return new StageReport(
                ledger.stage().number(),
                name,
                inputs,
                bytes.length,
                ledger.accepted(),
                ledger.attempts(),
                seconds(startNanos - jobStartNanos),
                seconds(System.nanoTime() - startNanos),
                times.stream().mapToDouble(VertexTime::seconds).sum() + seconds(ledger.acceptingNanos()),
                times.stream().mapToDouble(VertexTime::seconds).max().orElse(0),
                inputBytes,
                ledger.isComplete() ? inputBytes - ledger.bytesSkipped() : bytesDone(),
                ledger.rowsWritten(),
                ledger.bytesWritten(),
                host.spilledBytes() - spilledBefore,
                times);
    }

    private VertexTime timeOf(SlotLog.Turn turn) {
        Divisibility input = divisibility.get(turn.position());
        return new VertexTime(
                turn.position(),
                turn.helper(),
                turn.state(),
                seconds(turn.startNanos() - jobStartNanos),
                seconds(turn.nanos()),
                bytes[turn.position()],
                input.parts(),
                input.compressed());
    }

    static double seconds(long nanos) {
        return nanos / 1e9;
    }
}
