package dev.tarn.cluster.page;

import dev.tarn.cluster.job.Refusal;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Location;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.peek.Peek;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The files that a job published, as they are now. It throws a {@link Refusal} for any other. */
public record PublishedFiles(JobReport report, JobOptions options) {
    private static final int LONGEST_CELL = 500;
    public static final int PREVIEW_ROWS = 20;

    /** Long cells are cut. */
    public record Preview(List<String> columns, List<List<String>> rows) {
        public Preview {
            columns = shortened(columns);
            rows = rows.stream().map(PublishedFiles::shortened).toList();
        }
    }

    public Stream<String> locations() {
        return Stream.concat(report.outputs().stream().flatMap(output -> output.files().stream()), rejects());
    }

    Stream<String> firstOfEach() {
        return Stream.concat(
                report.outputs().stream()
                        .flatMap(output -> output.files().stream().limit(1)),
                rejects());
    }

    private Stream<String> rejects() {
        return report.rejects().stream().map(JobReport.Rejects::path);
    }

    public InputStream open(String location) {
        try {
            Stores stores = storesFor(location);
            return stores.open(stores.describe(location, location), 0);
        } catch (IOException e) {
            throw gone(JobFailure.io("read " + location, e, ""));
        }
    }

    public Preview preview(String location) {
        try {
            Peek peek = Peek.at(location, storesFor(location), PREVIEW_ROWS, options.spill());
            return new Preview(peek.columns(), peek.rows());
        } catch (JobFailure failure) {
            throw gone(failure);
        }
    }

    private static List<String> shortened(List<String> cells) {
        return cells.stream()
                .map(cell -> StringUtils.abbreviate(cell, "…", LONGEST_CELL))
                .toList();
    }

    /** A link to somewhere else may since have taken the file's place, so the policy is asked again. */
    private Stores storesFor(String location) {
        if (locations().noneMatch(location::equals)) {
            throw new Refusal(
                    Refusal.Reason.NOT_FOUND,
                    "The job has not published " + Excerpts.quote(location) + ". Its report lists its files.");
        }
        try {
            new Locations(options.root(), options.settings()).checkReaches(Location.parse(location));
            return options.settings().newStores(() -> false);
        } catch (JobFailure failure) {
            throw new Refusal(Refusal.Reason.FORBIDDEN, failure.problem().message());
        }
    }

    private static Refusal gone(JobFailure failure) {
        return new Refusal(Refusal.Reason.NOT_FOUND, failure.problem().message());
    }
}
