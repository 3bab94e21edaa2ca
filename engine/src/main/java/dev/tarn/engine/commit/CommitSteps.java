package dev.tarn.engine.commit;

import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Wording;
import dev.tarn.core.store.Location;
import dev.tarn.engine.config.Locations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the steps that publish a job's staged outputs. The commit must hold its {@link #footprint} meanwhile. */
record CommitSteps(Stores stores, Claims claims, List<PatternOutput> patterns, List<OutputFile> outputs) {
    CommitScope footprint() throws IOException {
        var footprint = new CommitScope();
        for (OutputFile output : outputs) {
            if (output.staging() instanceof StagedUpload upload) {
                footprint.add(upload.address());
            } else {
                footprint.add(((StagedFile) output.staging()).rename().to());
            }
        }
        for (PatternOutput output : patterns) {
            for (PatternOutput.Area area : output.areas()) {
                footprint.add(prefixOf(area.folder()) + area.namePrefix(), area.folder());
            }
        }
        return footprint;
    }

    List<RemoteStep> remote() throws IOException {
        List<RemoteStep> steps = new ArrayList<>();
        for (OutputFile output : outputs) {
            if (output.staging() instanceof StagedUpload upload) {
                steps.add(upload.completion());
            }
        }
        for (Location.Remote older : removed(Location.Remote.class)) {
            steps.add(new RemoteStep.Remove(targetOf(older)));
        }
        return steps;
    }

    /** The commit must hold the folders' locks too. */
    List<LocalStep> local(Set<Path> lockedFolders, Optional<OutputFile> receipt) throws IOException {
        List<LocalStep> steps = new ArrayList<>();
        lockedFolders.forEach(folder -> steps.add(new LocalStep.Lock(folder)));
        for (OutputFile output : outputs) {
            if (output.staging() instanceof StagedFile file) {
                LocalStep.Rename rename = file.rename();
                steps.add(
                        receipt.equals(Optional.of(output))
                                ? new LocalStep.Receipt(rename.from(), rename.to())
                                : rename);
            }
        }
        List<Path> removed =
                removed(Location.Local.class).stream().map(Location.Local::path).toList();
        removed.forEach(file -> steps.add(new LocalStep.Delete(file)));
        for (PatternOutput output : patterns) {
            if (output.start() instanceof Location.Local start) {
                for (NumberedParts parts : output.files().numbered()) {
                    steps.add(new LocalStep.Parts(parts.real()));
                }
                if (output.pattern().overwrites()) {
                    foldersBetween(Locations.real(start.path()), removed)
                            .forEach(folder -> steps.add(new LocalStep.Prune(folder)));
                }
            }
        }
        steps.addAll(LaterWrites.baseline(steps));
        return steps;
    }

    /** Each comes before the one that it is in. */
    private static Stream<Path> foldersBetween(Path start, List<Path> files) {
        return files.stream()
                .flatMap(file -> Stream.iterate(
                        file.resolveSibling(""),
                        folder -> folder.startsWith(start) && !folder.equals(start),
                        folder -> folder.resolveSibling("")))
                .distinct()
                .sorted(Comparator.reverseOrder());
    }

    /** The older files that the job's patterns replace, on disk or in stores. Fails if another would be read with the new ones. */
    private <L extends Location> List<L> removed(Class<L> kind) throws IOException {
        Set<Location> replaced = new LinkedHashSet<>();
        List<Location> strangers = new ArrayList<>();
        for (PatternOutput output : patterns) {
            if (kind.isInstance(output.start())) {
                PatternOutput.OlderFiles older = output.olderFiles();
                replaced.addAll(older.replaced());
                strangers.addAll(older.strangers());
            }
        }
        for (Location file : strangers) {
            if (!replaced.contains(file) && !isWritten(file) && !isOfAPattern(file)) {
                throw JobFailure.user(
                        file + " is not a part of this output, but would be read together with the new files.",
                        Wording.of(
                                "Move it, or write to another folder. ",
                                new Wording(
                                        "With overwrite:true, an outputter",
                                        "Without OVERWRITE_OR_IGNORE, PARTITION_BY replaces the numbered parts of any engine. With OVERWRITE, COPY"),
                                " deletes the data files of all the folders that its pattern matches, except those behind a link."));
            }
        }
        List<L> removed = new ArrayList<>();
        for (Location file : replaced) {
            if (!isWritten(file)) {
                removed.add(kind.cast(file));
            }
        }
        return removed;
    }

    /** Outputs of one job may share their folders, and either may have no rows for one of them. */
    private boolean isOfAPattern(Location file) throws IOException {
        for (PatternOutput output : patterns) {
            if (output.couldWrite(file)) {
                return true;
            }
        }
        return false;
    }

    private boolean isWritten(Location file) throws IOException {
        return claims.has(
                file instanceof Location.Remote object ? targetOf(object).url() : file.text());
    }

    private String prefixOf(Location real) throws IOException {
        return real instanceof Location.Remote remote
                ? CommitScope.prefixOf(targetOf(remote))
                : CommitScope.prefixOf(((Location.Local) real).path());
    }

    private RemoteStep.Target targetOf(Location.Remote object) throws IOException {
        return new RemoteStep.Target(object, stores.clientOf(object).bucket().address());
    }
}
