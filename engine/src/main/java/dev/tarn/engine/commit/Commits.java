package dev.tarn.engine.commit;

import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.error.Problem;
import dev.tarn.executor.store.Stores;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/** The folder of journals in Tarn's home, and the lock under which commits take turns. */
final class Commits {
    /** A process can hold a file lock only once, so its own jobs take turns here first. */
    private static final Object COMMITTING = new Object();

    private final Path folder;
    private final Stores stores;
    private final Transaction.Witness witness;
    private final Consumer<Problem> warnings;

    interface Turn {
        /** It gets the URLs that a dead job's commit may still change, each with that job's journal. */
        void take(Map<String, Path> unsettled) throws IOException;
    }

    Commits(Path home, Stores stores, Transaction.Witness witness, Consumer<Problem> warnings) throws IOException {
        folder = Folders.createDurably(home.resolve("commits")).toRealPath();
        this.stores = stores;
        this.witness = witness;
        this.warnings = warnings;
    }

    Journal newJournal(UUID job) throws IOException {
        return Journal.create(folder, job);
    }

    /** Holds the lock that keeps two commits from mixing, and lets no dead job's commit land after a later one. */
    void afterRecovery(Turn turn) throws IOException {
        synchronized (COMMITTING) {
            try (FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                while (lock.tryLock() == null) {
                    FolderLocks.pause();
                }
                turn.take(recover());
            }
        }
    }

    private Map<String, Path> recover() throws IOException {
        Map<String, Path> unsettled = new HashMap<>();
        List<Journal> abandoned = Journal.abandoned(folder);
        try {
            for (Journal left : abandoned) {
                if (!settle(left)) {
                    left.unsettledTargets().forEach(target -> unsettled.put(target.url(), left.path()));
                }
            }
        } finally {
            abandoned.forEach(IOUtils::closeQuietly);
        }
        return unsettled;
    }

    /** Returns whether the journal is done with. What it cannot do, it reports as warnings. */
    boolean settle(Journal left) {
        try {
            Journal.Outcome outcome = left.recover(witness, stores.inHaste());
            outcome.unpublished().forEach(warnings);
            outcome.untidy().forEach(warnings);
            return true;
        } catch (JobFailure failure) {
            Problem problem = failure.problem();
            warnings.accept(Problem.user(
                    problem.message(),
                    problem.fix() + " Every run tries again, until you delete " + left.path() + "."));
        } catch (IOException e) {
            warnings.accept(JobFailure.io(
                            "finish what " + left.path() + " records",
                            e,
                            "Remove the cause, or delete that file to give it up.")
                    .problem());
        }
        return false;
    }
}
