package dev.tarn.spark.host;

import dev.tarn.core.plan.Plan;
import dev.tarn.engine.host.Assignments;
import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.host.Delivery;
import dev.tarn.engine.host.Shuffle;
import dev.tarn.engine.host.StageLedger;
import dev.tarn.engine.host.StartOver;
import dev.tarn.planner.physical.Repeatability;
import dev.tarn.planner.physical.Stage;
import dev.tarn.spark.port.Cluster;
import dev.tarn.spark.port.RerunRefused;
import dev.tarn.spark.port.Round;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a stage in rounds. Spark decides which attempt at a task counts, and the ledger whether its split was guessed right. */
final class SparkStageRun {
    private final SparkHost host;
    private final Cluster cluster;
    private final Assignments work;
    private final Stage stage;
    private final int keptBuckets;
    private final Delivery delivery;
    private final Waiting waiting;
    private final List<Cluster.Copy> copies = new ArrayList<>();
    private final List<Round> inputRounds = new ArrayList<>();
    private final Map<Integer, RoundOrder.Input> inputs = new HashMap<>();
    private final BitSet advanced = new BitSet();

    /** Is told of each round before it starts, and gives what makes one of its vertices count. */
    interface Keeper {
        Consumer<RoundOrder.Report> add(Round round, RoundOrder order);
    }

    SparkStageRun(SparkHost host, Assignments work, int keptBuckets, Delivery delivery, Waiting waiting) {
        this.host = host;
        cluster = host.engine().cluster();
        this.work = work;
        stage = work.vertices().stage();
        this.keptBuckets = keptBuckets;
        this.delivery = delivery;
        this.waiting = waiting;
    }

    void run(Keeper keeper) {
        try {
            work.inputs().forEach(this::addInput);
            while (!work.isComplete()) {
                List<Attempt> attempts = new ArrayList<>();
                while (work.hasReady()) {
                    attempts.add(work.takeReady());
                }
                runRound(attempts, keeper);
            }
        } catch (RerunRefused refused) {
            throw new StartOver(String.valueOf(refused.getMessage()));
        } finally {
            copies.forEach(Cluster.Copy::release);
        }
    }

    private void addInput(int number, Shuffle shuffle) {
        List<Long> bytes = IntStream.range(0, shuffle.bucketCount())
                .mapToObj(shuffle::bytes)
                .toList();
        var kept = (ShuffledOutput) shuffle;
        boolean broadcast = stage.tree().operators().stream()
                .anyMatch(operator -> operator.plan() instanceof Plan.Broadcasting join && join.buildStage() == number);
        if (broadcast) {
            copies.add(cluster.broadcast(kept.collect(waiting)));
            inputs.put(number, new RoundOrder.Input(bytes, copies.size(), List.of()));
        } else {
            inputs.put(number, new RoundOrder.Input(bytes, 0, kept.describe(inputRounds)));
        }
    }

    private void runRound(List<Attempt> attempts, Keeper keeper) {
        // A second attempt's segments would not be those of the manifest that was accepted.
        boolean mayRerun = keptBuckets > 0 && Repeatability.isRepeatable(work.vertices());
        var order = new RoundOrder(
                stage.name(), work.template(), attempts.size(), keptBuckets, delivery.placements(), mayRerun, inputs);
        Round round = map(order, attempts);
        Consumer<RoundOrder.Report> keep = keeper.add(round, order);
        for (RoundOrder.Report report : reportsOf(round, attempts)) {
            Attempt attempt = attempts.get(report.index());
            host.countSpilled(report.spilledBytes());
            work.finished(attempt, report.outcome().result(), () -> {
                host.executors().noteKept(round, order, report);
                delivery.receiver().accept(attempt, report.outcome());
                keep.accept(report);
            });
        }
    }

    private Round map(RoundOrder order, List<Attempt> attempts) {
        Cluster.Copy common = cluster.broadcast(
                new byte[][][] {{Trailers.recordOf(host.engine().setup()), Trailers.recordOf(order)}});
        List<byte[]> descriptions = IntStream.range(0, attempts.size())
                .mapToObj(index -> Trailers.recordOf(new RoundOrder.Assignment(index, attempts.get(index))))
                .toList();
        return cluster.map(
                descriptions,
                order.partitionOfBucket(keptBuckets),
                Stream.concat(Stream.of(common), copies.stream()).toList(),
                inputRounds);
    }

    /** The reports go through the shuffle with the rows, so they are those of the attempts whose rows Spark has kept. */
    private List<RoundOrder.Report> reportsOf(Round round, List<Attempt> attempts) {
        // So that a bad row fails the job at once, and not when Spark has finished the round.
        Optional<StageLedger> rehearsal = work instanceof StageLedger ledger
                        && attempts.size() == work.vertices().count()
                ? Optional.of(ledger.rehearsal())
                : Optional.empty();
        var heard = new BitSet();
        Runnable listen = () -> round.takeHints().stream()
                .map(hint -> Trailers.messageOf(hint, RoundOrder.Report.class))
                .forEach(hint -> {
                    Attempt attempt = attempts.get(hint.index());
                    meter(attempt, hint);
                    if (!heard.get(hint.index())) {
                        heard.set(hint.index());
                        rehearsal.ifPresent(ledger ->
                                ledger.finished(attempt, hint.outcome().result(), () -> {}));
                    }
                });
        byte[][] records =
                waiting.await(round.start(RoundOrder.REPORTS), listen).get(0);
        listen.run();
        return Stream.of(records)
                .map(record -> Trailers.messageOf(record, RoundOrder.Report.class))
                .sorted(Comparator.comparingInt(RoundOrder.Report::index))
                .toList();
    }

    private void meter(Attempt attempt, RoundOrder.Report hint) {
        work.slots()
                .addEnded(
                        attempt.position(),
                        hint.nanos(),
                        hint.outcome().result().problem() != null);
        if (!advanced.get(attempt.position())) {
            advanced.set(attempt.position());
            work.advance(work.bytesOf(attempt));
        }
    }
}
