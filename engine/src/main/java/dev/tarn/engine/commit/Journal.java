package dev.tarn.engine.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * A job's record of what it stages and, once it has decided to commit, of the steps that publish that.
 *
 * <p>Its lines are those of {@link LocalStep} and {@link RemoteStep} and then {@code commit}. Without that line the
 * steps mean nothing. For a job that changes a catalog it is {@code commit-if CATALOG}, and they count only if that catalog
 * has recorded the job. Only a {@link RemoteStep.GivenUp} can follow it.
 */
final class Journal implements Closeable {
    private static final String SUFFIX = ".journal";

    private final OwnedFile file;
    private final List<LocalStep> local = new ArrayList<>();
    private final List<RemoteStep> remote = new ArrayList<>();
    private long length;
    private boolean committed;

    /** What went wrong and does not keep the journal. */
    record Outcome(List<Problem> unpublished, List<Problem> untidy) {}

    private Journal(OwnedFile file) {
        this.file = file;
    }

    static Journal create(Path folder, UUID job) throws IOException {
        return new Journal(OwnedFile.create(pathOf(folder, job.toString())));
    }

    static Path pathOf(Path folder, String job) {
        return folder.resolve(job + SUFFIX);
    }

    /** Empty unless its job is dead. */
    static Optional<Journal> takeOver(Path path) {
        return OwnedFile.takeOver(path).map(Journal::new);
    }

    static List<Journal> abandoned(Path folder) throws IOException {
        return OwnedFile.abandoned(folder, "*" + SUFFIX).stream()
                .map(Journal::new)
                .toList();
    }

    Path path() {
        return file.path();
    }

    /** What the names of this job's staged files start with. */
    String stagingPrefix() {
        return ".tarn-" + job() + "-";
    }

    String job() {
        return file.path().getFileName().toString().replace(SUFFIX, "");
    }

    CommitLock lock() {
        return new CommitLock(path().resolveSibling(""), job());
    }

    void recordStaging(Path folder) throws IOException {
        append(List.of(new LocalStep.Stage(folder)), List.of(), "");
    }

    void record(RemoteStep.Begun upload) throws IOException {
        append(List.of(), List.of(upload), "");
    }

    /** If this fails, {@link #isCommitted} says whether the record stands all the same. */
    synchronized void recordCommit(List<LocalStep> localSteps, List<RemoteStep> remoteSteps, Optional<Path> catalog)
            throws IOException {
        long before = length;
        append(
                localSteps,
                remoteSteps,
                catalog.map(path -> "commit-if " + path.toUri()).orElse("commit") + "\n");
        committed = catalog.isEmpty();
        try {
            file.channel().force(true);
            Folders.flush(file.path().resolveSibling(""));
        } catch (IOException e) {
            file.channel().truncate(before);
            committed = false;
            throw e;
        }
    }

    /** Has the catalog decide a commit that was recorded for it to decide. */
    synchronized void decide(Transaction.Decision decision, Runnable lastStep, Transaction.Witness witness) {
        try {
            decision.commit().accept(lastStep);
            committed = true;
        } catch (JobFailure failure) {
            // SQLite also fails if its last flush does, when the change has been made.
            committed = failure.problem().fault() == Problem.Fault.SYSTEM
                    && witness.hasCommitted(decision.catalog(), job());
            throw failure;
        }
    }

    /** It writes over whatever a failed write has left. */
    private synchronized void append(List<LocalStep> localSteps, List<RemoteStep> remoteSteps, String last)
            throws IOException {
        var lines = new StringBuilder();
        localSteps.forEach(step -> lines.append(step.line()).append('\n'));
        remoteSteps.forEach(step -> lines.append(step.line()));
        byte[] bytes = (lines + last).getBytes(UTF_8);
        Channels.newOutputStream(file.channel().position(length)).write(bytes);
        length += bytes.length;
        local.addAll(localSteps);
        remote.addAll(remoteSteps);
    }

    synchronized boolean isCommitted() {
        return committed;
    }

    /** Does what the file says: for a job that has died, or that has failed before it knew itself committed. */
    synchronized Outcome recover(Transaction.Witness witness, Stores stores) throws IOException {
        read(witness);
        var files = new LocalSettlement(local);
        if (!committed) {
            // To abort its uploads may take long, and no other commit need wait for that.
            IOUtils.closeQuietly(lock()::release);
            return new Outcome(List.of(), tidy(stores, List.of()));
        }
        var footprint = new CommitScope();
        files.addTo(footprint);
        unsettledTargets().forEach(footprint::add);
        lock().hold(footprint);
        files.openReceipt();
        List<Path> folders = files.only(LocalStep.Lock.class).stream()
                .map(LocalStep.Lock::folder)
                .filter(folder -> !Files.notExists(folder))
                .toList();
        Set<Path> kept;
        try (var unused = FolderLocks.take(folders, stagingPrefix(), new Waits())) {
            kept = LaterWrites.since(files);
            files.publish(kept);
        }
        Outcome outcome = finish(stores);
        return kept.isEmpty()
                ? outcome
                : new Outcome(
                        outcome.unpublished(),
                        Stream.concat(Stream.of(overtaken(kept)), outcome.untidy().stream())
                                .toList());
    }

    private static Problem overtaken(Set<Path> files) {
        return Problem.user(
                "An earlier job's commit was completed, except for what has been written again since: "
                        + Excerpts.list(files.stream().map(Path::toString).toList()) + ".",
                "The later files were kept.");
    }

    private void read(Transaction.Witness witness) throws IOException {
        String text =
                new String(Channels.newInputStream(file.channel().position(0)).readAllBytes(), UTF_8);
        String wholeLines = text.substring(0, text.lastIndexOf('\n') + 1);
        length = wholeLines.getBytes(UTF_8).length;
        List<String[]> lines =
                wholeLines.lines().map(line -> line.split(" ", -1)).toList();
        parse(lines, LocalStep::parse, local);
        parse(lines, RemoteStep::parse, remote);
        committed = lines.stream()
                .anyMatch(line -> line[0].equals("commit")
                        || (line[0].equals("commit-if") && witness.hasCommitted(LocalStep.path(line[1]), job())));
    }

    private static <T> void parse(List<String[]> lines, Function<String[], Optional<T>> parser, List<T> steps) {
        steps.clear();
        lines.stream().map(parser).flatMap(Optional::stream).forEach(steps::add);
    }

    /** Carries out the first half of the commit that it has just recorded. The caller holds the folders' locks. */
    synchronized void publishFiles() throws IOException {
        var files = new LocalSettlement(local);
        files.openReceipt();
        files.publish(Set.of());
    }

    /** The second half: completes the uploads, and removes all else that was staged. */
    synchronized Outcome finish(Stores stores) throws IOException {
        List<RemoteStep> steps = standingSteps();
        Map<RemoteStep.Target, Problem> lost = new RemoteSettlement(stores, job()).publish(steps);
        new LocalSettlement(local).closeReceipt(lost.isEmpty());
        return new Outcome(
                List.copyOf(lost.values()),
                tidy(
                        stores,
                        steps.stream()
                                .filter(step -> !lost.containsKey(step.target()))
                                .toList()));
    }

    private List<Problem> tidy(Stores stores, List<RemoteStep> done) {
        try {
            new LocalSettlement(local).removeStaged(stagingPrefix());
            List<Problem> denied = new RemoteSettlement(stores.inHaste(), job()).abort(remote, done);
            // In this order, since a journal that stays is carried out again.
            Files.deleteIfExists(file.path());
            lock().release();
            return denied;
        } catch (IOException e) {
            return List.of(JobFailure.io("remove what " + path() + " records", e, "The next run tries again.")
                    .problem());
        }
    }

    private List<RemoteStep> standingSteps() {
        Set<RemoteStep.Target> givenUp = remote.stream()
                .filter(RemoteStep.GivenUp.class::isInstance)
                .map(RemoteStep::target)
                .collect(Collectors.toSet());
        return remote.stream()
                .filter(step -> !(step instanceof RemoteStep.Begun) && !givenUp.contains(step.target()))
                .toList();
    }

    /** The objects that its commit may still change, once {@link #recover} has read it. */
    synchronized List<RemoteStep.Target> unsettledTargets() {
        return committed ? standingSteps().stream().map(RemoteStep::target).toList() : List.of();
    }

    /** Makes sure that no later recovery changes these objects. */
    synchronized void giveUp(List<RemoteStep.Target> targets) throws IOException {
        append(
                List.of(),
                targets.stream().<RemoteStep>map(RemoteStep.GivenUp::new).toList(),
                "");
        file.channel().force(true);
    }

    /** Leaves the file, if it is still there, for the next run. */
    @Override
    public void close() throws IOException {
        file.close();
    }
}
