package dev.tarn.engine.commit;

import dev.tarn.engine.config.Fence;
import dev.tarn.engine.config.Locations;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.error.Problem;
import dev.tarn.executor.plan.Sink;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Stages a job's outputs beside their targets, and publishes all of them or none. */
public final class Transaction implements AutoCloseable {
    /** A process can hold a file lock only once, so its own jobs take turns here first. */
    private static final Object COMMITTING = new Object();

    private final Path journals;
    private final Journal journal;
    private final Consumer<Problem> warnings;
    private final List<OutputFile> outputs = new ArrayList<>();
    private final List<OutputSet> sets = new ArrayList<>();
    private final Set<Path> targets = new HashSet<>();
    private final Set<Path> targetFolders = new HashSet<>();
    private final Set<Path> stagingFolders = new HashSet<>();
    private final List<OutputFile> unlisted = new ArrayList<>();
    private final Witness witness;
    private boolean settled;

    /** A change to a catalog, whose own commit decides that of the files. It throws a {@link JobFailure} to refuse. */
    public record Decision(Path catalog, Runnable commit) {}

    public interface Witness {
        boolean hasCommitted(Path catalog, String job);
    }

    private interface Action {
        void run() throws IOException;
    }

    /** First completes or removes what dead jobs left. What it cannot, it reports as warnings. */
    public Transaction(Path home, UUID job, Witness witness, Consumer<Problem> warnings) {
        this.witness = witness;
        this.warnings = warnings;
        try {
            journals = Files.createDirectories(home.resolve("commits")).toRealPath();
            afterRecovery(() -> {});
            journal = Journal.create(journals, job);
        } catch (IOException e) {
            throw JobFailure.io(
                    "keep the job's commit record in " + home, e, "Set TARN_HOME to a folder that you may write to.");
        }
    }

    /** The new content of a file. It stays hidden until the commit, and no folder is made for it before then. */
    public OutputFile stage(Path target) {
        try {
            // Replacing a link would leave the file behind it stale, so that file is replaced instead.
            Path real = Locations.real(target);
            claim(real);
            Path folder = Locations.nearestExisting(real.resolveSibling(""));
            if (stagingFolders.add(folder)) {
                journal.recordStaging(folder);
            }
            var output = new OutputFile(real, folder.resolve(journal.stagingPrefix() + outputs.size()));
            outputs.add(output);
            return output;
        } catch (IOException e) {
            throw OutputFile.failure(target, e);
        }
    }

    /** A file under its own name, which nothing reads until a catalog lists it. If none does, that catalog deletes it. */
    public OutputFile createUnlisted(Path file) {
        try {
            var output = new OutputFile(file, file);
            unlisted.add(output);
            return output;
        } catch (IOException e) {
            throw OutputFile.failure(file, e);
        }
    }

    private void claim(Path target) {
        List<Path> folders = Stream.iterate(target.getParent(), Objects::nonNull, Path::getParent)
                .toList();
        if (!targets.add(target)
                || targetFolders.contains(target)
                || folders.stream().anyMatch(targets::contains)) {
            throw JobFailure.user("Two outputs lead to " + target + ".", "Give each output its own path.");
        }
        targetFolders.addAll(folders);
    }

    public OutputSet stageSet(Path start, Sink.Parts parts, Fence fence) {
        var set = new OutputSet(target -> stage(fence.check(target)), start, parts);
        sets.add(set);
        return set;
    }

    /** Publishes one output and gives up the others. */
    public void commitOnly(OutputFile kept) {
        outputs.stream().filter(output -> !output.equals(kept)).forEach(OutputFile::abandon);
        outputs.retainAll(List.of(kept));
        sets.clear();
        commit(Optional.empty());
    }

    public void commit(Optional<Decision> decision) {
        try {
            Flushes.forEach(outputs, OutputFile::flush);
            Flushes.forEach(unlisted, OutputFile::flush);
            Flushes.forEach(
                    unlisted.stream()
                            .map(file -> file.target().resolveSibling(""))
                            .distinct()
                            .toList(),
                    Folders::flush);
            Flushes.forEach(stagingFolders, Folders::flush);
            afterRecovery(() -> {
                List<Path> older = new ArrayList<>();
                for (OutputSet set : sets) {
                    older.addAll(set.olderParts());
                }
                older.removeIf(targets::contains);
                outputs.forEach(OutputFile::prepareTarget);
                journal.recordCommit(
                        outputs.stream().map(OutputFile::rename).toList(), older, decision.map(Decision::catalog));
                decision.ifPresent(change -> change.commit().run());
                settled = true;
                journal.settle((catalog, job) -> true);
            });
        } catch (IOException e) {
            throw JobFailure.io(
                    "publish the outputs",
                    e,
                    "Remove the cause. The next run completes any commit that " + journal.path() + " records.");
        }
    }

    /** Holds the lock that keeps two commits from mixing, and lets no dead job's commit land after a later one. */
    private void afterRecovery(Action action) throws IOException {
        synchronized (COMMITTING) {
            try (FileChannel lock =
                    FileChannel.open(journals.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                Journal.abandoned(journals).forEach(this::settle);
                action.run();
            }
        }
    }

    private void settle(Journal left) {
        try {
            left.settle(witness);
        } catch (JobFailure unreadableCatalog) {
            warnings.accept(unreadableCatalog.problem());
        } catch (IOException e) {
            warnings.accept(JobFailure.io(
                            "finish what " + left.path() + " records",
                            e,
                            "Remove the cause, or delete that file to give it up.")
                    .problem());
        }
    }

    /** Removes everything that was staged, unless it was committed. */
    @Override
    public void close() {
        outputs.forEach(OutputFile::abandon);
        unlisted.forEach(OutputFile::abandon);
        if (!settled) {
            settle(journal);
        }
    }
}
