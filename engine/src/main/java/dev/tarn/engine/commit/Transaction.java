package dev.tarn.engine.commit;

import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.error.Wording;
import dev.tarn.core.store.Concurrently;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.engine.config.Fence;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.files.Places;
import dev.tarn.planner.files.OutputPattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/** Stages a job's outputs, beside their targets or as uploads, and publishes all of them or none. Any thread may close it. */
public final class Transaction implements AutoCloseable {
    private final Places places;
    private final Witness witness;
    private final Commits commits;
    private final Journal journal;
    private final Uploads uploads;
    private final Consumer<Problem> warnings;
    private final Recovery recovery;
    private final Waits waits;
    private final Claims claims = new Claims();
    private final List<OutputFile> outputs = new ArrayList<>();
    private final List<PatternOutput> patterns = new ArrayList<>();
    private final List<OutputFile> unlisted = new ArrayList<>();
    private final List<OutputFile> scratch = new ArrayList<>();
    private final Set<Path> stagingFolders = new HashSet<>();
    private final Set<Path> unlistedFolders = new HashSet<>();
    private final List<StagedFile> namedFiles = new ArrayList<>();
    private Optional<OutputFile> receipt = Optional.empty();
    private int segmentFolders;
    private boolean closed;

    /**
     * A change to a catalog, whose own commit decides that of the files. It throws a {@link JobFailure} to refuse, and
     * otherwise runs the step that it is given just before it commits.
     */
    public record Decision(Path catalog, Consumer<Runnable> commit) {}

    public interface Witness {
        boolean hasCommitted(Path catalog, String job);
    }

    /** First completes or removes what dead jobs left. What it cannot, it reports as warnings. */
    public Transaction(Path home, UUID job, Places places, Witness witness, Waits waits, Consumer<Problem> warnings) {
        this.places = places;
        this.witness = witness;
        this.waits = waits;
        this.warnings = warnings;
        recovery = new Recovery(places.stores(), witness, warnings);
        try {
            commits = new Commits(home, recovery, waits);
            commits.recover();
            journal = commits.newJournal(job);
        } catch (IOException e) {
            throw cannotRecord(home, e);
        }
        uploads = new Uploads(places, journal);
    }

    private static JobFailure cannotRecord(Path folder, IOException cause) {
        return JobFailure.io(
                "keep the job's commit record in " + folder,
                cause,
                "Free some space, or set TARN_HOME to a folder that you may write to.");
    }

    /**
     * The new content of a file. It stays hidden until the commit, and no folder is made for it before then. It fails now if
     * the file may not be written.
     */
    public synchronized OutputFile stage(Location target) {
        OutputFile output = add(target);
        if (output.staging() instanceof StagedUpload upload) {
            begin(upload);
        } else {
            namedFiles.add(created((StagedFile) output.staging()));
        }
        return output;
    }

    private static StagedFile created(StagedFile file) {
        try {
            var unused = file.create();
            return file;
        } catch (IOException e) {
            throw OutputFile.failure(file.target(), e);
        }
    }

    /**
     * A hidden folder for vertices to write in, on the same disk as a target's folder. It goes with all else that was staged,
     * and no vertex can then leave a file behind, however late it wakes.
     */
    public synchronized Path newSegmentFolder(Path near, Location target) {
        checkOpen();
        try {
            Path parent = Locations.nearestExisting(Locations.real(near));
            recordStaging(parent);
            return Folders.createOwnerOnly(parent.resolve(journal.stagingPrefix() + "segments-" + segmentFolders++));
        } catch (IOException e) {
            throw OutputFile.failure(target, e);
        }
    }

    /** A file that appears once all the outputs have. From the commit until then, it is at {@link #unfinished}. */
    public synchronized OutputFile stageReceipt(Path file) {
        receipt = Optional.of(add(new Location.Local(file)));
        return receipt.orElseThrow();
    }

    public static Path unfinished(Path receipt) {
        return receipt.resolveSibling(receipt.getFileName() + ".unfinished");
    }

    /** Fails now if the store would later refuse a set of files there. The upload that proves it is never completed. */
    public synchronized void checkWritable(Location.Remote folder) {
        checkOpen();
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

    private synchronized OutputFile add(Location target) {
        checkOpen();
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
        if (Files.isSymbolicLink(target)) {
            claims.addLink(Locations.real(target.resolveSibling("")).resolve(target.getFileName()));
        }
        Path folder = Locations.nearestExisting(real.resolveSibling(""));
        recordStaging(folder);
        return new StagedFile(real, folder.resolve(journal.stagingPrefix() + outputs.size()), true);
    }

    private void recordStaging(Path folder) {
        try {
            if (stagingFolders.add(folder)) {
                journal.recordStaging(folder);
            }
        } catch (IOException e) {
            throw cannotRecord(journal.path().resolveSibling(""), e);
        }
    }

    /** A file under its own name, which nothing reads until a catalog lists it. If none does, that catalog deletes it. */
    public synchronized OutputFile createUnlisted(Path file) {
        checkOpen();
        var output = new OutputFile(new StagedFile(file, file, true));
        unlisted.add(output);
        unlistedFolders.add(file.resolveSibling(""));
        return output;
    }

    /** A file that only the job itself reads, and so has no part in the commit. Its folder's owner deletes it. */
    public synchronized OutputFile createScratch(Path file) {
        checkOpen();
        var output = new OutputFile(created(new StagedFile(file, file, false)));
        scratch.add(output);
        return output;
    }

    public synchronized PatternOutput stagePattern(Location start, OutputPattern pattern, Fence fence) {
        var files = new OutputSet(target -> add(fence.check(target)), start);
        var output = new PatternOutput(start, pattern, files, fence, places);
        patterns.add(output);
        return output;
    }

    /** It only informs, so a folder that may not be listed does not fail the job. */
    public long countOlderPartitions(PatternOutput output) {
        try {
            return output.countOlderPartitions();
        } catch (IOException e) {
            warnings.accept(StoreFailure.explain(
                            "count the older partitions in " + output.start(), e, "Check that it may be listed.")
                    .problem());
            return 0;
        }
    }

    /** Waits until no other commit is at work in the folder. */
    public synchronized void awaitCommitsIn(Path folder) {
        var footprint = new CommitScope();
        try {
            footprint.add(folder.toRealPath());
        } catch (IOException e) {
            throw cannotRecord(folder, e);
        }
        awaitTurn(footprint);
    }

    private void awaitTurn(CommitScope footprint) {
        try {
            commits.awaitTurn(journal, footprint);
        } catch (IOException e) {
            throw cannotRecord(journal.path().resolveSibling(""), e);
        }
    }

    /** Publishes one output and gives up the others. */
    public synchronized void commitOnly(OutputFile kept) {
        outputs.stream().filter(output -> !output.equals(kept)).forEach(OutputFile::abandon);
        outputs.retainAll(List.of(kept));
        patterns.clear();
        namedFiles.retainAll(List.of(kept.staging()));
        commit(Optional.empty(), () -> {});
    }

    /** Runs {@code lastStep} once the outputs are ready and no other job can refuse them. If that fails, so does this. */
    public synchronized void commit(Optional<Decision> decision, Runnable lastStep) {
        checkOpen();
        if (decision.isEmpty() && outputs.isEmpty() && unlisted.isEmpty() && patterns.isEmpty()) {
            lastStep.run();
            // A job that only reads has nothing to record, and so need not wait for the disk.
            return;
        }
        try {
            Concurrently.forEach(outputs, OutputFile::flush);
            Concurrently.forEach(unlisted, OutputFile::flush);
            Concurrently.forEach(unlistedFolders, Folders::flush);
            Concurrently.forEach(stagingFolders, Folders::flush);
            Cancellation.check();
            var steps = new CommitSteps(places.stores(), claims, patterns, outputs);
            awaitTurn(steps.footprint());
            // Other jobs' files share the folders, so no store is asked while those are locked.
            List<RemoteStep> remote = steps.remote();
            prepareTargets(StagedUpload.class);
            Set<Path> folders = makeFoldersToLock();
            try (var unused = FolderLocks.take(folders, journal.stagingPrefix(), waits)) {
                List<LocalStep> local = steps.local(folders, receipt);
                prepareTargets(StagedFile.class);
                if (decision.isEmpty()) {
                    lastStep.run();
                }
                record(local, remote, decision.map(Decision::catalog));
                decision.ifPresent(change -> journal.decide(change, lastStep, witness));
                journal.publishFiles();
            }
            finish();
        } catch (IOException e) {
            throw StoreFailure.explain("publish the outputs", e, "Remove the cause. " + whatComesNext());
        }
    }

    private void prepareTargets(Class<? extends Staging> kind) throws IOException {
        Concurrently.forEach(
                outputs.stream()
                        .filter(output -> kind.isInstance(output.staging()))
                        .toList(),
                OutputFile::prepareTarget);
    }

    /** A pattern has one for all its files, which may be in more folders than a process can have locks. */
    private Set<Path> makeFoldersToLock() throws IOException {
        Set<Path> folders = new HashSet<>();
        namedFiles.forEach(file -> folders.add(file.rename().to().resolveSibling("")));
        for (PatternOutput output : patterns) {
            output.folderToLock().ifPresent(folders::add);
        }
        for (Path folder : folders) {
            recordStaging(folder);
            try {
                Folders.createDurably(folder);
            } catch (IOException e) {
                throw OutputFile.failure(new Location.Local(folder), e);
            }
        }
        return folders;
    }

    private void record(List<LocalStep> local, List<RemoteStep> remote, Optional<Path> catalog) throws IOException {
        try {
            journal.recordCommit(local, remote, catalog);
        } catch (IOException e) {
            if (isCommitted()) {
                throw e;
            }
            throw cannotRecord(journal.path().resolveSibling(""), e);
        }
    }

    private void finish() throws IOException {
        Journal.Outcome outcome;
        try {
            outcome = journal.finish(places.stores().uncancellable());
        } catch (JobFailure failure) {
            throw JobFailure.system(
                    failure.problem().message(), Wording.of(failure.problem().fix(), " ", whatComesNext()));
        }
        outcome.untidy().forEach(warnings);
        if (!outcome.unpublished().isEmpty()) {
            outcome.unpublished().stream().skip(1).forEach(warnings);
            throw new JobFailure(outcome.unpublished().get(0));
        }
    }

    /** Whether its outputs are published or will be, even if {@link #commit} has failed. */
    public boolean isCommitted() {
        return journal.isCommitted();
    }

    private String whatComesNext() {
        return isCommitted()
                ? "The next run completes any commit that " + journal.path() + " records."
                : "Nothing was published.";
    }

    private void checkOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    /** Removes everything that was staged, unless it was committed. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (uploads) {
            outputs.forEach(OutputFile::abandon);
            unlisted.forEach(OutputFile::abandon);
            scratch.forEach(OutputFile::abandon);
            if (!isCommitted()) {
                recovery.settle(journal);
            }
        } finally {
            IOUtils.closeQuietly(journal);
        }
    }
}
