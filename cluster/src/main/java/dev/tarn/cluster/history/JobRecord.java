package dev.tarn.cluster.history;

import dev.tarn.cluster.job.JobState;
import dev.tarn.cluster.job.Parallelism;
import dev.tarn.engine.JobReport;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * What a list shows of a job.
 *
 * @param sequence rises with each job that is accepted
 * @param type its language, as a request names it
 * @param grantedAu 0 until it starts
 * @param cost 0 until it ends
 * @param cancelling whether someone has asked to cancel it
 */
public record JobRecord(
        long sequence,
        UUID id,
        String name,
        String type,
        String submitter,
        int priority,
        Parallelism parallelism,
        JobState state,
        JobReport.Result result,
        Instant submitTime,
        Optional<Instant> startTime,
        Optional<Instant> endTime,
        int grantedAu,
        double cost,
        boolean cancelling) {
    /** A job's coming into a state. */
    public record Event(JobState state, Instant time, String details) {}

    static JobRecord of(ResultSet row) throws SQLException {
        return new JobRecord(
                row.getLong("sequence"),
                UUID.fromString(row.getString("id")),
                row.getString("name"),
                row.getString("type"),
                row.getString("submitter"),
                row.getInt("priority"),
                new Parallelism(row.getInt("au"), row.getDouble("au_percent")),
                JobState.of(row.getString("state")),
                JobReport.Result.of(row.getString("result")),
                Instant.ofEpochMilli(row.getLong("submit_time")),
                timeIn(row, "start_time"),
                timeIn(row, "end_time"),
                row.getInt("granted_au"),
                row.getDouble("cost"),
                row.getBoolean("cancelling"));
    }

    private static Optional<Instant> timeIn(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
    }
}
