package dev.tarn.engine;

import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.output.RowSampler;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Concurrently;
import dev.tarn.core.store.Location;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.output.RejectsFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers what one start of a job wrote to each file, which another job may replace. Any thread may add to it. */
final class WrittenFiles {
    /** No file has it. */
    private static final String REPLACED = "replaced";

    private final boolean isWanted;
    private final Map<String, OutputFile> files = new ConcurrentHashMap<>();
    private final Map<String, Preview> previews = new ConcurrentHashMap<>();
    private final Map<String, RejectsFile> rejects = new ConcurrentHashMap<>();

    WrittenFiles(boolean isWanted) {
        this.isWanted = isWanted;
    }

    /** Takes the finished files of one output, in the order in which they got their first rows. */
    void add(Sink.File sink, Map<Location, OutputFile> output) {
        if (isWanted) {
            output.forEach((location, file) -> files.put(location.text(), file));
            output.entrySet().stream()
                    .limit(RowSampler.FILES)
                    .forEach(file -> previews.put(
                            file.getKey().text(),
                            Preview.of(sink, file.getValue().firstRows())));
        }
    }

    void addRejects(Location location, RejectsFile file) {
        if (isWanted) {
            files.put(location.text(), file.file());
            rejects.put(location.text(), file);
        }
    }

    /** Of the files that the report says were published. */
    JobDetails describe(JobReport report, List<StageOutline> stages, Stores stores) {
        List<String> published = report.files().filter(files::containsKey).toList();
        Map<String, Preview> shown = new HashMap<>();
        Map<String, List<JobDetails.Reason>> reasons = new HashMap<>();
        for (String location : published) {
            RejectsFile rejected = rejects.get(location);
            if (rejected != null) {
                shown.put(
                        location,
                        new Preview(RejectedRow.COLUMNS, rejected.digest().firstRows()));
                reasons.put(
                        location,
                        rejected.digest().reasons().stream()
                                .map(one -> new JobDetails.Reason(one.column(), one.reason(), one.rows()))
                                .toList());
            } else if (previews.containsKey(location)) {
                shown.put(location, previews.get(location));
            }
        }
        return new JobDetails(stages, shown, reasons, versionsOf(published, stores));
    }

    private Map<String, String> versionsOf(List<String> published, Stores stores) {
        Map<String, String> versions = new ConcurrentHashMap<>();
        published.forEach(location -> fileAt(location).version().ifPresent(version -> versions.put(location, version)));
        try {
            // An object has a version only once it is published, and another may have taken its place already.
            Concurrently.forEach(
                    published.stream()
                            .filter(location -> !versions.containsKey(location))
                            .toList(),
                    location -> {
                        InputFile now = stores.describe(location, location);
                        versions.put(location, now.size() == fileAt(location).bytes() ? now.version() : REPLACED);
                    });
        } catch (IOException | JobFailure unanswered) {
            // The job has committed, so this must not fail it.
        }
        return versions;
    }

    private OutputFile fileAt(String location) {
        return requireNonNull(files.get(location));
    }
}
