package dev.tarn.cluster.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.JobState;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.cluster.job.RequestJson;
import dev.tarn.cluster.job.Secrets;
import dev.tarn.engine.JobDetails;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.report.ReportJson;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Reads what is known of jobs. It has a connection of its own, so it answers while a change is being flushed. */
public final class History implements AutoCloseable {
    private final HistoryDatabase database;

    History(Path file) {
        database = new HistoryDatabase(file);
    }

    public Optional<JobRecord> find(UUID id) {
        return database.query(JobRecord::of, "SELECT * FROM jobs WHERE id = ?", id).stream()
                .findFirst();
    }

    /** Throws a {@link Refusal} if there is no such job, as {@link #request} does. */
    public JobRecord get(UUID id) {
        return find(id).orElseThrow(() -> unknown(id));
    }

    /** Once the job has ended, its secrets are {@linkplain Secrets#sealedIn sealed}. */
    public JobRequest request(UUID id) {
        return text("SELECT json FROM requests WHERE job = ?", id)
                .map(History::parse)
                .map(RequestJson::read)
                .orElseThrow(() -> unknown(id));
    }

    /** Whether the job was submitted with just that request. */
    public boolean hasRequest(UUID id, JobRequest request) {
        JobRequest kept = request(id);
        return kept.equals(request) || kept.equals(Secrets.sealedIn(request));
    }

    /** Empty until the job has ended, as {@link #plan} is. */
    public Optional<JobReport> report(UUID id) {
        return text("SELECT json FROM reports WHERE job = ?", id)
                .map(History::parse)
                .map(ReportJson::read);
    }

    public Optional<String> plan(UUID id) {
        return text("SELECT plan FROM reports WHERE job = ?", id);
    }

    /** Also empty for a job of release 0.1.0. */
    public Optional<JobDetails> details(UUID id) {
        return text("SELECT json FROM details WHERE job = ?", id).map(json -> Json.to(JobDetails.class, parse(json)));
    }

    public List<JobRecord.Event> events(UUID id) {
        return database.query(
                row -> new JobRecord.Event(
                        JobState.of(row.getString(1)), Instant.ofEpochMilli(row.getLong(2)), row.getString(3)),
                "SELECT state, time, details FROM events WHERE job = ? ORDER BY rowid",
                id);
    }

    public List<JobRecord> list(JobQuery query) {
        return database.query(
                JobRecord::of,
                "SELECT * FROM jobs" + query.where() + query.orderAndLimit(),
                query.filter().values.toArray());
    }

    /** Of all pages. */
    public long count(JobQuery query) {
        return database.number(
                "SELECT count(*) FROM jobs" + query.where(),
                query.filter().values.toArray());
    }

    public long lastSequence() {
        return database.number("SELECT coalesce(max(sequence), 0) FROM jobs");
    }

    public List<JobRecord> unfinished() {
        return database.query(JobRecord::of, "SELECT * FROM jobs WHERE end_time IS NULL ORDER BY sequence");
    }

    /** The jobs whose end the webhook has yet to hear of. */
    public List<JobRecord> unannounced() {
        return database.query(JobRecord::of, "SELECT * FROM jobs WHERE to_announce ORDER BY end_time");
    }

    private Optional<String> text(String sql, UUID id) {
        return database.query(row -> row.getString(1), sql, id).stream().findFirst();
    }

    private static JsonNode parse(String json) {
        return Json.parse(json.getBytes(UTF_8));
    }

    private static Refusal unknown(UUID id) {
        return new Refusal(
                Refusal.Reason.NOT_FOUND, "There is no job " + id + ". Old jobs are dropped from the history.");
    }

    @Override
    public void close() {
        database.close();
    }
}
