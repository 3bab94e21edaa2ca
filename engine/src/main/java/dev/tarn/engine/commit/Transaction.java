package dev.tarn.engine.commit;

import dev.tarn.engine.config.Fence;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.files.Places;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.error.Problem;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.store.Concurrently;
import dev.tarn.executor.store.Location;
import dev.tarn.executor.store.StoreFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** Stages a job's outputs, beside their targets or as uploads, and publishes all of them or none. */
public final class Transaction implements AutoCloseable {
    private final Places places;
    private final Commits commits;
    private final Journal journal;
    private final Uploads uploads;
    private final Consumer<Problem> warnings;
    private final Claims claims = new Claims();
    private final List<OutputFile> outputs = new ArrayList<>();
    private final List<OutputSet> sets = new ArrayList<>();
    private final List<OutputFile> unlisted = new ArrayList<>();
    private final Set<Path> stagingFolders = new HashSet<>();
    private final Set<Path> unlistedFolders = new HashSet<>();
    private boolean settled;

    /** A change to a catalog, whose own commit decides that of the files. It throws a {@link JobFailure} to refuse. */
    public record Decision(Path catalog, Runnable commit) {}

    public interface Witness {
        boolean hasCommitted(Path catalog, String job);
    }

    /** First completes or removes what dead jobs left. What it cannot, it reports as warnings. */
    public Transaction(Path home, UUID job, Places places, Witness witness, Consumer<Problem> warnings) {
        this.places = places;
        this.warnings = warnings;
        try {
            commits = new Commits(home, places.stores(), witness, warnings);
            commits.afterRecovery(unsettled -> {});
            journal = commits.newJournal(job);
        } catch (IOException e) {
            throw JobFailure.io(
                    "keep the job's commit record in " + home, e, "Set TARN_HOME to a folder that you may write to.");
        }
        uploads = new Uploads(places, journal);
    }

    /** The new content of a file. It stays hidden until the commit, and no folder is made for it before then. */
    public OutputFile stage(Path target) {
        return stage(new Location.Local(target));
    }

    /** The same, for any location. It fails now if that may not be written. */
    public OutputFile stage(Location target) {
        OutputFile output = add(target);
        if (output.staging() instanceof StagedUpload upload) {
            begin(upload);
        }
        return output;
    }

    /** Fails now if the store would later refuse a set of files there. The upload that proves it is never completed. */
    public void checkWritable(Location.Remote folder) {
        try {
            begin(uploads.stage(folder.resolve("_tarn-trial")));
        } catch (IOException e) {
            throw OutputFile.failure(folder, e);
        }
    }

    private static void begin(StagedUpload upload) {
        try {
            upload.begin();
        } catch (IOException e) {
            throw OutputFile.failure(upload.target(), e);
        }
    }

    private OutputFile add(Location target) {
        try {
            var output = new OutputFile(
                    target instanceof Location.Remote remote
                            ? upload(remote)
                            : hiddenFile(((Location.Local) target).path()));
            outputs.add(output);
            return output;
        } catch (IOException e) {
            throw OutputFile.failure(target, e);
        }
    }

    private Staging upload(Location.Remote target) throws IOException {
        StagedUpload upload = uploads.stage(target);
        claims.add(upload.address().url(), target);
        return upload;
    }

    private Staging hiddenFile(Path target) throws IOException {
        // Replacing a link would leave the file behind it stale, so that file is replaced instead.
        Path real = Locations.real(target);
        claims.add(real.toString(), new Location.Local(real));
        Path folder = Locations.nearestExisting(real.resolveSibling(""));
        if (stagingFolders.add(folder)) {
            journal.recordStaging(folder);
        }
        return new StagedFile(real, folder.resolve(journal.stagingPrefix() + outputs.size()));
    }

    /** A file under its own name, which nothing reads until a catalog lists it. If none does, that catalog deletes it. */
    public OutputFile createUnlisted(Path file) {
        try {
            var output = new OutputFile(new StagedFile(file, file));
            unlisted.add(output);
            unlistedFolders.add(file.resolveSibling(""));
            return output;
        } catch (IOException e) {
            throw OutputFile.failure(new Location.Local(file), e);
        }
    }

    public OutputSet stageSet(Location start, Sink.Parts parts, Fence fence) {
        var set = new OutputSet(target -> add(fence.check(target)), start, parts);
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
            Concurrently.forEach(outputs, OutputFile::flush);
            Concurrently.forEach(unlisted, OutputFile::flush);
            Concurrently.forEach(unlistedFolders, Folders::flush);
            Concurrently.forEach(stagingFolders, Folders::flush);
            commits.afterRecovery(unsettled -> {
                record(decision.map(Decision::catalog), unsettled);
                decision.ifPresent(change -> change.commit().run());
                settled = true;
                publish();
            });
        } catch (IOException e) {
            throw StoreFailure.explain("publish the outputs", e, "Remove the cause. " + whatComesNext());
        }
    }

    private void record(Optional<Path> catalog, Map<String, Path> unsettled) throws IOException {
        List<Journal.Rename> renames = new ArrayList<>();
        List<Path> deletions = new ArrayList<>();
        List<RemoteStep> remote = new ArrayList<>();
        for (OutputSet set : sets) {
            for (Location older : set.olderParts(places)) {
                if (older instanceof Location.Remote object) {
                    remote.add(new RemoteStep.Remove(new RemoteStep.Target(
                            object, places.stores().clientOf(object).bucket().address())));
                } else if (!claims.has(older.text())) {
                    deletions.add(Path.of(older.text()));
                }
            }
        }
        remote.removeIf(step -> claims.has(step.target().url()));
        for (OutputFile output : outputs) {
            if (output.staging() instanceof StagedUpload upload) {
                remote.add(upload.completion());
            } else {
                renames.add(((StagedFile) output.staging()).rename());
            }
        }
        remote.forEach(step -> checkSettled(step.target(), unsettled));
        Concurrently.forEach(outputs, OutputFile::prepareTarget);
        journal.recordCommit(renames, deletions, remote, catalog);
    }

    private static void checkSettled(RemoteStep.Target target, Map<String, Path> unsettled) {
        Path other = unsettled.get(target.url());
        if (other != null) {
            throw JobFailure.system(
                    "An earlier job's commit to " + target.location()
                            + " is unfinished, and would later undo this one's.",
                    "Remove what holds it up, or delete " + other + " to give it up.");
        }
    }

    private void publish() throws IOException {
        Journal.Outcome outcome;
        try {
            outcome = journal.settle((catalog, job) -> true, places.stores().uncancellable());
        } catch (JobFailure failure) {
            throw JobFailure.system(
                    failure.problem().message(), failure.problem().fix() + " " + whatComesNext());
        }
        outcome.untidy().forEach(warnings);
        if (!outcome.unpublished().isEmpty()) {
            outcome.unpublished().stream().skip(1).forEach(warnings);
            throw new JobFailure(outcome.unpublished().get(0));
        }
    }

    /** Whether its outputs are published or will be, even if {@link #commit} has failed. */
    public boolean isCommitted() {
        return settled;
    }

    private String whatComesNext() {
        return "The next run completes any commit that " + journal.path() + " records.";
    }

    /** Removes everything that was staged, unless it was committed. */
    @Override
    public void close() {
        try (uploads) {
            outputs.forEach(OutputFile::abandon);
            unlisted.forEach(OutputFile::abandon);
            if (!settled) {
                commits.settle(journal);
            }
        }
    }
}
