package dev.tarn.spark.host;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterators;
import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.Problem;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.engine.commit.Scratch;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.host.Attempt;
import dev.tarn.engine.host.RemoteContext;
import dev.tarn.engine.host.SharedFiles;
import dev.tarn.engine.segment.AttemptWriter;
import dev.tarn.engine.segment.Manifest;
import dev.tarn.engine.segment.RemoteMachine;
import dev.tarn.executor.vertex.Broadcast;
import dev.tarn.spark.port.RerunRefused;
import dev.tarn.spark.port.RoundTask;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Runs a task's vertex on Spark's own thread. Spark pulls records and a vertex pushes them, so they wait in between. */
public final class ExecutorSide implements RoundTask.Runner {
    private static final String NAME = "A Spark executor";

    private final Map<Long, RoundSpace> rounds = new HashMap<>();

    /** By their size. Rounds of several stages may run at once, and then share one. */
    private final Map<Long, MemoryPool> pools = new HashMap<>();

    /** What the tasks of one round share in this process. */
    private static final class RoundSpace {
        final Supplier<RoundOrder> order;
        final Scratch scratch;
        final RemoteMachine machine;
        final SpillArea spillArea;
        final Settings settings;
        final Map<Integer, Broadcast> broadcasts = new ConcurrentHashMap<>();
        int tasks;

        RoundSpace(RoundTask task, Map<Long, MemoryPool> pools) {
            byte[][] common = task.copy(0)[0];
            var setup = Trailers.messageOf(common[0], RoundOrder.Setup.class);
            order = Suppliers.memoize(() -> Trailers.messageOf(common[1], RoundOrder.class));
            settings = setup.settings().load();
            scratch = Scratch.create(task.folder(), UUID.randomUUID());
            machine = new RemoteMachine(NAME, scratch.folder());
            spillArea =
                    new SpillArea(scratch.folder(), pools.computeIfAbsent(setup.poolBytes(), MemoryPool::new), true);
        }
    }

    @Override
    public Iterator<Map.Entry<Integer, byte[]>> run(RoundTask task) {
        RoundSpace space = enter(task);
        task.finallyRun(() -> leave(space));
        return Trailers.kindOf(task.description()) == Trailers.CONCAT
                ? concatenate(task, space)
                : runVertex(task, space);
    }

    private static Iterator<Map.Entry<Integer, byte[]>> concatenate(RoundTask task, RoundSpace space) {
        var order = Trailers.messageOf(task.description(), ConcatOrder.class);
        ConcatOrder.Report report = Cancellation.watching(
                task::isKilled,
                () -> Uncheck.get(() -> order.run(task, space.machine, space.settings.newStores(task::isKilled))));
        throwIfWorthAnotherTry(report.result().problem());
        return Iterators.singletonIterator(Map.entry(RoundOrder.REPORTS, Trailers.recordOf(report)));
    }

    /** Spark tries again only what throws. */
    private static void throwIfWorthAnotherTry(@Nullable Problem problem) {
        if (problem != null && problem.fault() == Problem.Fault.SYSTEM) {
            throw new IllegalStateException(problem.message());
        }
    }

    private static Iterator<Map.Entry<Integer, byte[]>> runVertex(RoundTask task, RoundSpace space) {
        RoundOrder order = space.order.get();
        if (task.isRerun() && !order.mayRerun()) {
            throw new RerunRefused(task.round(), order.stage());
        }
        var assignment = Trailers.messageOf(task.description(), RoundOrder.Assignment.class);
        var records = new Records(order, assignment, space.spillArea);
        task.finallyRun(records::close);
        Attempt attempt = assignment.attempt();
        long start = System.nanoTime();
        long spilledBefore = space.spillArea.spilledBytes();
        AttemptWriter.Outcome outcome = attempt.writerFor(
                        order.template(), order.placements(), Optional.of(space.machine))
                .run(
                        records.rows(),
                        (output, rejects) ->
                                contextOf(task, space, output, rejects).run(attempt.vertexOf(order.template())));
        throwIfWorthAnotherTry(outcome.result().problem());
        if (task.isRerun() && outcome.result().problem() != null) {
            // Nobody reads a rerun's report, so later stages would take it for a vertex without rows.
            throw new RerunRefused(task.round(), order.stage());
        }
        long nanos = System.nanoTime() - start;
        long spilled = space.spillArea.spilledBytes() - spilledBefore;
        task.hint(Trailers.recordOf(new RoundOrder.Report(
                assignment.index(),
                new AttemptWriter.Outcome(outcome.result(), Manifest.NONE),
                nanos,
                spilled,
                Map.of())));
        Map<Integer, Long> buckets = outcome.result().problem() == null ? records.accept() : Map.of();
        return records.iterator(
                new RoundOrder.Report(assignment.index(), outcome, nanos, spilled, buckets),
                task.round(),
                space.scratch.folder());
    }

    private static RemoteContext contextOf(RoundTask task, RoundSpace space, BlockSink output, BlockSink rejects) {
        return new RemoteContext(
                new SharedFiles(space.settings.newStores(task::isKilled), NAME),
                space.spillArea,
                stage -> new ShuffledBuckets(
                        requireNonNull(space.order.get().inputs().get(stage)), task),
                stage -> space.broadcasts.computeIfAbsent(stage, first -> new Broadcast(space.spillArea.pool())),
                output,
                rejects,
                bytes -> {},
                task::isKilled);
    }

    /** No task says that it is its round's last, so a round's tables go when another round needs the memory. */
    private synchronized RoundSpace enter(RoundTask task) {
        rounds.entrySet().removeIf(round -> {
            boolean over = round.getKey() != task.round() && round.getValue().tasks == 0;
            if (over) {
                round.getValue().broadcasts.values().forEach(Broadcast::close);
                round.getValue().scratch.close();
            }
            return over;
        });
        RoundSpace space = rounds.computeIfAbsent(task.round(), round -> new RoundSpace(task, pools));
        space.tasks++;
        return space;
    }

    private synchronized void leave(RoundSpace space) {
        if (--space.tasks == 0) {
            space.spillArea.close();
        }
    }
}
