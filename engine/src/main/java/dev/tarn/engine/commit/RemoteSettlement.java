package dev.tarn.engine.commit;

import dev.tarn.connectors.store.StoreClient;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.store.Concurrently;
import dev.tarn.core.store.ObjectStore;
import dev.tarn.core.store.StoreFailure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** Carries out what a journal says of stores. Each step may have been done before, by a run that then died. */
final class RemoteSettlement {
    private final Stores stores;
    private final String mark;
    private final Map<RemoteStep.Target, Problem> lost = new ConcurrentHashMap<>();

    private interface Work {
        void run(StoreClient client, ObjectStore bucket) throws IOException;
    }

    RemoteSettlement(Stores stores, String mark) {
        this.stores = stores;
        this.mark = mark;
    }

    /** All uploads complete at once, to keep the time short in which some are new and some old. Returns those that never can. */
    Map<RemoteStep.Target, Problem> publish(List<RemoteStep> steps) throws IOException {
        Concurrently.forEach(only(RemoteStep.Complete.class, steps), this::complete);
        // The older parts may now be the only copy of some rows.
        if (lost.isEmpty()) {
            Concurrently.forEach(
                    only(RemoteStep.Remove.class, steps),
                    step -> inStore(
                            "delete",
                            step,
                            (client, bucket) -> client.runUnlessGone(
                                    () -> bucket.delete(step.target().location().key()))));
        }
        return lost;
    }

    private void complete(RemoteStep.Complete step) {
        var upload = new ObjectStore.Upload(step.target().location().key(), step.id(), mark);
        inStore("publish", step, (client, bucket) -> {
            String outcome = " was not published, or has been replaced since: its upload is no longer in the store.";
            try {
                if (client.runUnlessGone(() -> bucket.complete(upload, step.tags()))) {
                    return;
                }
            } catch (StoreFailure failure) {
                if (failure.kind() != StoreFailure.Kind.REFUSED) {
                    throw failure;
                }
                outcome = " was not published, because its upload was refused: " + failure.getReason() + ".";
            }
            // It may have been completed with no answer. A store that answers this did not refuse for want of
            // credentials.
            if (!client.call(() -> bucket.isResultOf(upload))) {
                lost.put(
                        step.target(),
                        Problem.user(
                                step.target().location() + outcome,
                                "The job's other outputs were published. Run it again."));
            }
        });
    }

    /** Aborts the uploads that {@code completed} does not name. Returns the problems that another try would not mend. */
    List<Problem> abort(List<RemoteStep> steps, List<RemoteStep> completed) throws IOException {
        Set<RemoteStep.Begun> kept = only(RemoteStep.Complete.class, completed).stream()
                .map(step -> new RemoteStep.Begun(step.target(), step.id()))
                .collect(Collectors.toSet());
        Queue<Problem> denied = new ConcurrentLinkedQueue<>();
        List<RemoteStep.Begun> open = only(RemoteStep.Begun.class, steps).stream()
                .filter(step -> !kept.contains(step))
                .toList();
        Concurrently.forEach(
                open,
                step -> inStore("abort the upload of", step, (client, bucket) -> {
                    try {
                        client.runUnlessGone(() -> bucket.abort(
                                new ObjectStore.Upload(step.target().location().key(), step.id(), mark)));
                    } catch (StoreFailure failure) {
                        if (failure.kind() != StoreFailure.Kind.DENIED) {
                            throw failure;
                        }
                        denied.add(JobFailure.io(
                                        "abort the upload of " + step.target().location(),
                                        failure,
                                        "Nobody sees its parts, but they are billed until a lifecycle rule removes them.")
                                .problem());
                    }
                }));
        return List.copyOf(denied);
    }

    private void inStore(String verb, RemoteStep step, Work work) {
        RemoteStep.Target target = step.target();
        try {
            StoreClient client = stores.clientOf(target.location());
            if (!client.bucket().address().equals(target.address())) {
                throw StoreFailure.refused(
                        "it is at " + target.address() + ", and this run's settings lead elsewhere",
                        "Run any script with the settings that the job had.");
            }
            work.run(client, client.bucket());
        } catch (IOException e) {
            throw StoreFailure.explain(verb + " " + target.location(), e, "Remove the cause.");
        }
    }

    private static <T> List<T> only(Class<T> kind, List<RemoteStep> steps) {
        return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
