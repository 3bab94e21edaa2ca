package dev.tarn.engine.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.executor.error.Problem;
import dev.tarn.executor.store.Concurrently;
import dev.tarn.executor.store.Stores;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A job's record of what it stages and, once it has decided to commit, of the steps that publish that.
 *
 * <p>Its lines are {@code stage FOLDER}, {@code rename FROM TO}, {@code delete FILE}, those of {@link RemoteStep} and,
 * last, {@code commit}, with paths as URIs. Without that last line the steps mean nothing. For a job that changes a
 * catalog it is {@code commit-if CATALOG}, and they count only if that catalog has recorded the job.
 */
final class Journal {
    private static final String SUFFIX = ".journal";

    private final OwnedFile file;
    private List<RemoteStep> committedSteps = List.of();

    record Rename(Path from, Path to) {}

    /** What went wrong and will not be tried again. */
    record Outcome(List<Problem> unpublished, List<Problem> untidy) {}

    private Journal(OwnedFile file) {
        this.file = file;
    }

    static Journal create(Path folder, UUID job) throws IOException {
        return new Journal(OwnedFile.create(folder.resolve(job + SUFFIX)));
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

    void recordStaging(Path folder) throws IOException {
        append("stage " + folder.toUri() + "\n");
    }

    void record(RemoteStep.Begun upload) throws IOException {
        append(upload.line());
    }

    void recordCommit(List<Rename> renames, List<Path> deletions, List<RemoteStep> remote, Optional<Path> catalog)
            throws IOException {
        var lines = new StringBuilder();
        renames.forEach(rename -> lines.append(
                "rename " + rename.from().toUri() + " " + rename.to().toUri() + "\n"));
        deletions.forEach(path -> lines.append("delete " + path.toUri() + "\n"));
        remote.forEach(step -> lines.append(step.line()));
        append(lines + catalog.map(path -> "commit-if " + path.toUri()).orElse("commit") + "\n");
        file.channel().force(true);
        Folders.flush(file.path().resolveSibling(""));
    }

    private synchronized void append(String lines) throws IOException {
        Channels.newOutputStream(file.channel()).write(lines.getBytes(UTF_8));
    }

    /** Carries out the commit if one was recorded, removes all else that was staged, and then the journal itself. */
    Outcome settle(Transaction.Witness witness, Stores stores) throws IOException {
        try (file) {
            String text = new String(
                    Channels.newInputStream(file.channel().position(0)).readAllBytes(), UTF_8);
            List<String[]> entries = text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .map(line -> line.split(" ", -1))
                    .toList();
            List<RemoteStep> remote = entries.stream()
                    .map(RemoteStep::parse)
                    .flatMap(Optional::stream)
                    .toList();
            String[] last = entries.isEmpty() ? new String[] {""} : entries.get(entries.size() - 1);
            if (last[0].equals("commit")
                    || (last[0].equals("commit-if") && witness.hasCommitted(Path.of(URI.create(last[1])), job()))) {
                committedSteps = remote;
                publish(entries);
            }
            List<Problem> unpublished = new RemoteSettlement(stores, job()).publish(committedSteps);
            for (String[] entry : entries) {
                if (entry[0].equals("stage")) {
                    Folders.deleteMatching(Path.of(URI.create(entry[1])), stagingPrefix() + "*");
                }
            }
            List<Problem> untidy = new RemoteSettlement(stores.inHaste(), job()).abort(remote, committedSteps);
            Files.deleteIfExists(file.path());
            return new Outcome(unpublished, untidy);
        }
    }

    /** The objects that its commit may still change, after {@link #settle} has failed. */
    Stream<RemoteStep.Target> unsettledTargets() {
        return committedSteps.stream().map(RemoteStep::target);
    }

    private static void publish(List<String[]> entries) throws IOException {
        Set<Path> changedFolders = new HashSet<>();
        for (String[] entry : entries) {
            if (entry[0].equals("rename") || entry[0].equals("delete")) {
                Path first = Path.of(URI.create(entry[1]));
                Path last = Path.of(URI.create(entry[entry.length - 1]));
                if (entry[0].equals("delete")) {
                    Files.deleteIfExists(first);
                } else if (Files.exists(first)) {
                    Files.move(first, last, StandardCopyOption.ATOMIC_MOVE);
                }
                changedFolders.add(last.resolveSibling(""));
            }
        }
        Concurrently.forEach(changedFolders.stream().filter(Files::isDirectory).toList(), Folders::flush);
    }
}
