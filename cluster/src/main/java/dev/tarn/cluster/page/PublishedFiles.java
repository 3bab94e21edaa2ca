package dev.tarn.cluster.page;

import dev.tarn.cluster.job.Refusal;
import dev.tarn.connectors.output.RowSampler;
import dev.tarn.connectors.store.LocalStore;
import dev.tarn.connectors.store.Stores;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.store.Concurrently;
import dev.tarn.core.store.Location;
import dev.tarn.engine.CsvRows;
import dev.tarn.engine.JobDetails;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Preview;
import dev.tarn.engine.QueryResult;
import dev.tarn.engine.RejectedRow;
import dev.tarn.engine.config.Locations;
import dev.tarn.engine.peek.Peek;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The files that a job published. It throws a {@link Refusal} for any other. */
public final class PublishedFiles {
    private final JobReport report;
    private final JobDetails details;
    private final Instant ended;
    private final JobOptions options;
    private final Set<String> published;
    private final Locations locations;
    private final Stores stores;

    /** As release 0.1.0 gave them: no types, and null as the empty text. */
    public record FirstRows(List<String> columns, List<List<String>> rows) {}

    public PublishedFiles(JobReport report, JobDetails details, Instant ended, JobOptions options) {
        this.report = report;
        this.details = details;
        this.ended = ended;
        this.options = options;
        published = report.files().collect(Collectors.toSet());
        locations = new Locations(options.root(), options.settings());
        stores = options.settings().newStores(() -> false);
    }

    public String first() {
        return report.files()
                .findFirst()
                .orElseThrow(() -> new Refusal(Refusal.Reason.NOT_FOUND, "The job has published no file."));
    }

    public InputFile asItIsNow(String location) {
        checkReaches(location);
        try {
            return stores.describe(location, location);
        } catch (IOException e) {
            throw gone(JobFailure.io("read " + location, e, ""));
        }
    }

    public InputFile asWritten(String location) {
        InputFile file = asItIsNow(location);
        if (isReplaced(file)) {
            throw new Refusal(Refusal.Reason.CONFLICT, location + " has been replaced since this job wrote it.");
        }
        return file;
    }

    /** If the job's own version is not known, a local file goes by its time, and an object, whose store has its own clock, passes. */
    public boolean isReplaced(InputFile file) {
        String version = details.versions().get(file.location());
        try {
            if (version == null) {
                return !file.isRemote()
                        && Files.getLastModifiedTime(Path.of(file.location())).toMillis() > ended.toEpochMilli();
            }
            InputFile written = file.withVersion(version);
            // A disk's number can change with a restart.
            return !(file.isRemote() ? written : LocalStore.onThisMachine(written)).equals(file);
        } catch (IOException e) {
            throw gone(JobFailure.io("read " + file.location(), e, ""));
        }
    }

    /** One of many is named by its path, since the files in different folders have the same names. */
    public Download download(InputFile file) {
        String name = report.outputs().stream()
                .filter(output -> output.files().contains(file.location()))
                .map(output -> file.location()
                        .substring(OutputZip.folderOf(output).length())
                        .replace('/', '_'))
                .findFirst()
                .orElse(Location.parse(file.location()).name());
        return Download.of(name, "application/octet-stream", () -> stores.open(file, 0));
    }

    /** Of the output that has that path, or that file. */
    public Download zip(String location) throws IOException {
        JobReport.Output output = report.outputs().stream()
                .filter(each -> each.location().equals(location) || each.files().contains(location))
                .findFirst()
                .orElseThrow(() -> unknown(location));
        return OutputZip.of(output, Concurrently.map(output.files(), this::asWritten), stores);
    }

    /** Those that were kept with the job. Any others are read from the file, whose format is then inferred. */
    public FirstRows firstRows(String location) {
        checkReaches(location);
        Preview kept = details.previews().get(location);
        if (kept != null) {
            return new FirstRows(
                    kept.columns().stream().map(QueryResult.Column::name).toList(), textsOf(kept.rows()));
        }
        try {
            Peek peek = Peek.at(asWritten(location).location(), stores, RowSampler.ROWS, options.spill());
            return new FirstRows(peek.columns(), textsOf(peek.rows()));
        } catch (JobFailure failure) {
            throw gone(failure);
        }
    }

    private static List<List<String>> textsOf(List<List<@Nullable String>> rows) {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value -> RowSampler.shortened(Objects.toString(value, "")))
                        .toList())
                .toList();
    }

    /** A page of the wanted rows of a rejects file, with their whole values. */
    public Preview rejected(String location, Predicate<RejectedRow> wanted, int skip, int top) {
        if (report.rejects().stream().noneMatch(file -> file.path().equals(location))) {
            throw unknown(location);
        }
        InputFile file = asWritten(location);
        try (var csv = new CsvRows(() -> stores.open(file, 0))) {
            int skipped = 0;
            while (skipped < skip && next(csv, wanted).isPresent()) {
                skipped++;
            }
            return Preview.take(RejectedRow.COLUMNS, () -> next(csv, wanted).map(RejectedRow::values), top);
        } catch (IOException e) {
            throw gone(JobFailure.io("read " + location, e, ""));
        }
    }

    private static Optional<RejectedRow> next(CsvRows csv, Predicate<RejectedRow> wanted) throws IOException {
        Optional<RejectedRow> row = RejectedRow.next(csv);
        while (row.isPresent() && !wanted.test(row.get())) {
            row = RejectedRow.next(csv);
        }
        return row;
    }

    /** A link to somewhere else may since have taken the file's place, so the policy is asked again. */
    private void checkReaches(String location) {
        if (!published.contains(location)) {
            throw unknown(location);
        }
        try {
            locations.checkReaches(Location.parse(location));
        } catch (JobFailure failure) {
            throw new Refusal(Refusal.Reason.FORBIDDEN, failure.problem().message());
        }
    }

    private static Refusal unknown(String location) {
        return new Refusal(
                Refusal.Reason.NOT_FOUND,
                "The job has not published " + Excerpts.quote(location) + ". Its report lists its files.");
    }

    private static Refusal gone(JobFailure failure) {
        return new Refusal(Refusal.Reason.NOT_FOUND, failure.problem().message());
    }
}
