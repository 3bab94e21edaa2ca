package dev.tarn.engine.commit;

import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Wording;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/** Carries out or removes what a journal records. What it cannot do, it reports as warnings. */
record Recovery(Stores stores, Transaction.Witness witness, Consumer<Problem> warnings) {
    /** Returns what keeps the journal, if anything. */
    Optional<Problem> settle(Journal left) {
        try {
            Journal.Outcome outcome = left.recover(witness, stores.inHaste());
            outcome.unpublished().forEach(warnings);
            outcome.untidy().forEach(warnings);
            return Optional.empty();
        } catch (JobFailure failure) {
            Problem problem = failure.problem();
            warnings.accept(Problem.user(
                    problem.message(),
                    Wording.of(problem.fix(), " Every run tries again, until you delete " + left.path() + ".")));
            return Optional.of(problem);
        } catch (IOException e) {
            warnings.accept(cannotFinish(left, e));
            return Optional.of(cannotFinish(left, e));
        }
    }

    CompletableFuture<?> startToSettle(Journal left) {
        return inBackground(left, () -> settle(left));
    }

    /** The result is what keeps a later commit from these places, if anything. */
    CompletableFuture<Optional<Problem>> startToMakeWay(Journal left, CommitScope later) {
        return inBackground(left, () -> settle(left).flatMap(failure -> makeWay(left, failure, later)));
    }

    /**
     * Makes sure that a journal which stays will leave the places alone. {@link LaterWrites} does that for files. Objects are
     * taken from it only if it was refused for good, since otherwise it may yet be completed whole.
     */
    private Optional<Problem> makeWay(Journal left, Problem failure, CommitScope later) {
        List<RemoteStep.Target> contested =
                left.unsettledTargets().stream().filter(later::covers).toList();
        if (contested.isEmpty()) {
            return Optional.empty();
        }
        String earlier = "An earlier job's commit to " + contested.get(0).location();
        if (failure.fault() == Problem.Fault.SYSTEM) {
            return Optional.of(JobFailure.system(
                            earlier + " is unfinished, and would later undo this one's.",
                            "Remove what holds it up, or delete " + left.path() + " to give it up.")
                    .problem());
        }
        try {
            left.giveUp(contested);
        } catch (IOException e) {
            return Optional.of(cannotFinish(left, e));
        }
        warnings.accept(
                Problem.user(earlier + " was refused, and is given up.", "This job writes there in its place."));
        return Optional.empty();
    }

    /** On a thread that no job has to wait for. If the process ends first, the journal stays for the next run. */
    private static <T> CompletableFuture<T> inBackground(Journal left, Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> {
                    var thread = new Thread(task, "tarn-recovery");
                    thread.setDaemon(true);
                    thread.start();
                })
                .whenComplete((result, failure) -> IOUtils.closeQuietly(left));
    }

    private static Problem cannotFinish(Journal left, IOException cause) {
        return JobFailure.io(
                        "finish what " + left.path() + " records",
                        cause,
                        "Remove the cause, or delete that file to give it up.")
                .problem();
    }
}
