package dev.tarn.cluster.history;

import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.JobState;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.RequestJson;
import dev.tarn.cluster.job.Secrets;
import dev.tarn.engine.JobDetails;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.report.ReportJson;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Consumer;

/** Records what happens to jobs. */
public final class HistoryWriter implements AutoCloseable {
    private final HistoryDatabase database;
    private final History reader;
    private final Retention retention;
    private final Consumer<UUID> dropping;

    /** How long jobs are kept once they have ended, and how many of them. */
    public record Retention(Duration age, long jobs) {}

    /** {@code dropping} is told of each old job before the history forgets it. */
    public HistoryWriter(Path file, Retention retention, Consumer<UUID> dropping) {
        this.dropping = dropping;
        this.retention = retention;
        database = new HistoryDatabase(file);
        Schema.bringUpToDate(database, file);
        database.execute("PRAGMA secure_delete = ON");
        database.transaction(this::trim);
        reader = new History(file);
    }

    public History reader() {
        return reader;
    }

    public void accepted(UUID id, JobRequest request) {
        change(id, JobState.QUEUED, "", now -> {
            database.execute(
                    "INSERT INTO jobs (id, name, type, submitter, priority, au, au_percent, submit_time) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    id,
                    request.name(),
                    RequestJson.typeOf(request.language()),
                    request.submitter(),
                    request.priority(),
                    request.parallelism().au(),
                    request.parallelism().percent(),
                    now);
            database.execute(
                    "INSERT INTO requests VALUES (?, ?)",
                    id,
                    RequestJson.write(request).toString());
        });
    }

    public void started(UUID id, int au, String details) {
        change(
                id,
                JobState.RUNNING,
                details,
                now -> database.execute("UPDATE jobs SET start_time = ?, granted_au = ? WHERE id = ?", now, au, id));
    }

    public void requeued(UUID id, String details) {
        change(
                id,
                JobState.QUEUED,
                details,
                now -> database.execute("UPDATE jobs SET start_time = NULL, granted_au = 0 WHERE id = ?", id));
    }

    public void cancelling(UUID id) {
        database.execute("UPDATE jobs SET cancelling = 1 WHERE id = ?", id);
    }

    /** A job that is {@code toAnnounce} is kept until it has been {@link #announced}. */
    public void ended(UUID id, JobReport report, String plan, JobDetails details, String remark, boolean toAnnounce) {
        String json = ReportJson.write(report).toString();
        JobRequest request = reader.request(id);
        JobRequest sealed = Secrets.sealedIn(request);
        boolean hasSecrets = !sealed.equals(request);
        change(id, JobState.ENDED, remark, now -> {
            if (hasSecrets) {
                database.execute(
                        "UPDATE requests SET json = ? WHERE job = ?",
                        RequestJson.write(sealed).toString(),
                        id);
            }
            database.execute(
                    "UPDATE jobs SET end_time = ?, result = ?, cost = ?, to_announce = ? WHERE id = ?",
                    now,
                    report.result().title(),
                    report.cost(),
                    toAnnounce,
                    id);
            database.execute("INSERT INTO reports VALUES (?, ?, ?)", id, plan, json);
            database.execute(
                    "INSERT INTO details VALUES (?, ?)", id, Json.of(details).toString());
            trim();
        });
        if (hasSecrets) {
            // The log still has the pages as they were.
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)");
        }
    }

    public void announced(UUID id) {
        database.execute("UPDATE jobs SET to_announce = 0 WHERE id = ?", id);
    }

    private void change(UUID id, JobState state, String details, Consumer<Instant> statements) {
        database.transaction(() -> {
            Instant now = Instant.now();
            statements.accept(now);
            database.execute("UPDATE jobs SET state = ? WHERE id = ?", state.title(), id);
            database.execute("INSERT INTO events VALUES (?, ?, ?, ?)", id, state.title(), now, details);
        });
    }

    private void trim() {
        drop(
                "DELETE FROM jobs WHERE end_time < ? AND NOT to_announce",
                Instant.now().minus(retention.age()));
        drop("""
                DELETE FROM jobs WHERE NOT to_announce AND sequence IN (
                    SELECT sequence FROM jobs WHERE end_time IS NOT NULL ORDER BY end_time DESC, sequence DESC LIMIT -1 OFFSET ?)""", retention.jobs());
    }

    private void drop(String deletion, Object limit) {
        database.query(row -> UUID.fromString(row.getString(1)), deletion + " RETURNING id", limit)
                .forEach(dropping);
    }

    @Override
    public void close() {
        reader.close();
        database.close();
    }
}
