package dev.tarn.engine.commit;

import dev.tarn.engine.files.Places;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.store.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out the steps that publish a job's staged outputs. It must be done under the commit's locks. */
final class CommitSteps {
    private final List<LocalStep> local = new ArrayList<>();
    private final List<RemoteStep> remote = new ArrayList<>();

    CommitSteps(
            Places places,
            Claims claims,
            Set<Path> lockedFolders,
            List<OutputSet> sets,
            List<OutputFile> outputs,
            Optional<OutputFile> receipt)
            throws IOException {
        lockedFolders.forEach(folder -> local.add(new LocalStep.Lock(folder)));
        for (OutputFile output : outputs) {
            if (output.staging() instanceof StagedUpload upload) {
                remote.add(upload.completion());
            } else {
                LocalStep.Rename rename = ((StagedFile) output.staging()).rename();
                local.add(
                        receipt.equals(Optional.of(output))
                                ? new LocalStep.Receipt(rename.from(), rename.to())
                                : rename);
            }
        }
        for (OutputSet set : sets) {
            removeOlderParts(set, places, claims);
        }
        local.addAll(LaterWrites.baseline(local));
    }

    private void removeOlderParts(OutputSet set, Places places, Claims claims) throws IOException {
        for (Location older : set.olderParts(places)) {
            if (older instanceof Location.Remote object) {
                var target = new RemoteStep.Target(
                        object, places.stores().clientOf(object).bucket().address());
                if (!claims.has(target.url())) {
                    remote.add(new RemoteStep.Remove(target));
                }
            } else if (!claims.has(older.text())) {
                local.add(new LocalStep.Delete(((Location.Local) older).path()));
            }
        }
        for (NumberedParts parts : set.numbered()) {
            if (parts.folder() instanceof Location.Local) {
                local.add(new LocalStep.Parts(parts.real()));
            }
        }
    }

    List<LocalStep> local() {
        return local;
    }

    List<RemoteStep> remote() {
        return remote;
    }

    /** {@code unsettled} has the URLs that a dead job's commit may still change, each with that job's journal. */
    void checkSettled(Map<String, Path> unsettled) {
        for (RemoteStep step : remote) {
            Path other = unsettled.get(step.target().url());
            if (other != null) {
                throw JobFailure.system(
                        "An earlier job's commit to " + step.target().location()
                                + " is unfinished, and would later undo this one's.",
                        "Remove what holds it up, or delete " + other + " to give it up.");
            }
        }
    }
}
