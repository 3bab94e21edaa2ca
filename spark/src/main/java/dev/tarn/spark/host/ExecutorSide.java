package dev.tarn.spark.host;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Problem;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.engine.commit.Scratch;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.host.RemoteContext;
import dev.tarn.engine.host.SharedFiles;
import dev.tarn.executor.vertex.Broadcast;
import dev.tarn.spark.port.RerunRefused;
import dev.tarn.spark.port.RoundTask;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Runs a task's vertex on Spark's own thread. Spark pulls records and a vertex pushes them, so they wait in between. */
public final class ExecutorSide implements RoundTask.Runner {
    private final Map<Long, RoundSpace> rounds = new HashMap<>();

    /** By their size. Rounds of several stages may run at once, and then share one. */
    private final Map<Long, MemoryPool> pools = new HashMap<>();

    /** What the tasks of one round share in this process. */
    private static final class RoundSpace {
        final RoundOrder order;
        final Scratch scratch;
        final SpillArea spillArea;
        final Settings settings;
        final Map<Integer, Broadcast> broadcasts = new ConcurrentHashMap<>();
        int tasks;

        RoundSpace(RoundTask task, Map<Long, MemoryPool> pools) {
            order = Trailers.messageOf(task.copy(0)[0][0], RoundOrder.class);
            settings = order.settings().load();
            scratch = Scratch.create(task.folder(), UUID.randomUUID());
            spillArea =
                    new SpillArea(scratch.folder(), pools.computeIfAbsent(order.poolBytes(), MemoryPool::new), true);
        }
    }

    @Override
    public Iterator<Map.Entry<Integer, byte[]>> run(RoundTask task) {
        RoundSpace space = enter(task);
        task.finallyRun(() -> leave(space));
        RoundOrder order = space.order;
        if (task.isRerun() && !order.mayRerun()) {
            throw new RerunRefused(task.round(), order.stage());
        }
        var assignment = Trailers.messageOf(task.description(), RoundOrder.Assignment.class);
        var records = new Records(order, assignment, space.spillArea);
        task.finallyRun(records::close);
        var context = new RemoteContext(
                new SharedFiles(space.settings.newStores(task::isKilled), "A Spark executor"),
                space.spillArea,
                stage -> new ShuffledBuckets(requireNonNull(order.inputs().get(stage)), task),
                stage -> space.broadcasts.computeIfAbsent(stage, first -> new Broadcast(space.spillArea.pool())),
                records.output(),
                records.rejects(),
                bytes -> {},
                task::isKilled);
        long start = System.nanoTime();
        long spilledBefore = space.spillArea.spilledBytes();
        VertexResult result = context.run(assignment.attempt().vertexOf(order.template()));
        Problem problem = result.problem();
        if (problem != null && problem.fault() == Problem.Fault.SYSTEM) {
            // Spark tries again only what throws.
            throw new IllegalStateException(problem.message());
        }
        var report = new RoundOrder.Report(
                assignment.index(),
                result,
                System.nanoTime() - start,
                space.spillArea.spilledBytes() - spilledBefore,
                List.of(),
                Map.of());
        task.hint(Trailers.recordOf(report));
        return records.iterator(report);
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
