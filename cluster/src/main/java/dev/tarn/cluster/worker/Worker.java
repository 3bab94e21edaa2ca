package dev.tarn.cluster.worker;

import dev.tarn.cluster.wire.Frame;
import dev.tarn.cluster.wire.Message;
import dev.tarn.cluster.wire.Peer;
import dev.tarn.cluster.wire.StageOrder;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.result.VertexResult;
import dev.tarn.engine.segment.ConcatVertex;
import dev.tarn.engine.segment.Manifest;
import dev.tarn.executor.vertex.VertexThreads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Meets the coordinator's requests. It decides nothing: which attempts count, and when rows may go, is not known here. */
public final class Worker implements Peer, AutoCloseable {
    private final Machine machine;
    private final Function<StageOrder.Holder, Peer> neighbours;
    private final Consumer<String> log;
    private final ShuffleStore shuffleStore = new ShuffleStore();
    private final SegmentStore segmentStore = new SegmentStore();
    private final ExecutorService threads = VertexThreads.newPool();

    /** Requests begin in order, and only this thread touches {@link #jobs}. */
    private final ExecutorService control = Executors.newSingleThreadExecutor(VertexThreads::newThread);

    private final Map<Long, JobSpace> jobs = new HashMap<>();

    public Worker(Machine machine, Function<StageOrder.Holder, Peer> neighbours, Consumer<String> log) {
        this.machine = machine;
        this.neighbours = neighbours;
        this.log = log;
    }

    /** All that other workers may ask. */
    public CompletableFuture<Frame> share(Frame request) {
        if (request.message() instanceof Message.Read read) {
            return CompletableFuture.supplyAsync(() -> Uncheck.get(() -> segmentStore.read(read)), threads);
        }
        return request.message() instanceof Message.Fetch fetch
                ? CompletableFuture.supplyAsync(() -> Uncheck.get(() -> shuffleStore.fetch(fetch)), threads)
                : Peer.refuse("it takes orders only from its coordinator");
    }

    @Override
    public CompletableFuture<Frame> call(Frame request, Consumer<Message> notices) {
        return request.message() instanceof Message.Fetch || request.message() instanceof Message.Read
                ? share(request)
                : inTurn(() -> obey(request, notices));
    }

    private <T> CompletableFuture<T> inTurn(Supplier<CompletableFuture<T>> step) {
        return CompletableFuture.completedFuture(step).thenComposeAsync(Supplier::get, control);
    }

    private CompletableFuture<Frame> obey(Frame request, Consumer<Message> notices) {
        Message message = request.message();
        if (message instanceof Message.Run run) {
            return job(run.job())
                    .start(run, notices)
                    .exceptionally(
                            failure -> new Message.Ran(VertexResult.failed(internalFault(failure)), Manifest.NONE, 0))
                    .thenApply(Frame::new);
        }
        if (message instanceof Message.Concatenate concatenate) {
            return job(concatenate.job())
                    .start(concatenate)
                    .exceptionally(
                            failure -> new Message.Concatenated(ConcatVertex.Result.failed(internalFault(failure))))
                    .thenApply(Frame::new);
        }
        if (message instanceof Message.CloseStage close) {
            return Peer.answer(job(close.job()).closeStage(close));
        }
        if (message instanceof Message.OpenJob open) {
            jobs.put(open.job(), new JobSpace(open, machine, shuffleStore, segmentStore, neighbours, threads));
        } else if (message instanceof Message.OpenStage open) {
            job(open.job()).openStage(open.stage(), request.body());
        } else if (message instanceof Message.Cancel cancel) {
            job(cancel.job()).cancel(cancel.attempt());
        } else if (message instanceof Message.Free free) {
            shuffleStore.free(free.segment());
        } else if (message instanceof Message.CloseJob close) {
            JobSpace job = job(close.job());
            jobs.remove(close.job());
            return job.close().thenApply(closed -> new Frame(new Message.Done()));
        }
        return Peer.answer(new Message.Done());
    }

    private JobSpace job(long number) {
        return Optional.ofNullable(jobs.get(number))
                .orElseThrow(() -> new IllegalStateException("it does not have the job"));
    }

    private Problem internalFault(Throwable failure) {
        log.accept("A vertex met a fault in Tarn: " + ExceptionUtils.getStackTrace(failure));
        return JobFailure.system(
                        "Tarn itself failed: " + ExceptionUtils.getRootCause(failure),
                        machine.name() + " has the details in its log. Please report this.")
                .problem();
    }

    /** Stops every job, and completes once they have left nothing behind. The worker can then take others. */
    public CompletableFuture<Void> dropJobs() {
        return inTurn(() -> {
            List<CompletableFuture<Void>> closing =
                    jobs.values().stream().map(JobSpace::close).toList();
            jobs.clear();
            return CompletableFuture.allOf(closing.toArray(CompletableFuture[]::new));
        });
    }

    /** Gives the jobs a moment to tidy up. The next start removes what they leave. */
    @Override
    public void close() {
        dropJobs().completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
    }
}
