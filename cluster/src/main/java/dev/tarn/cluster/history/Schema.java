package dev.tarn.cluster.history;

import dev.tarn.core.error.JobFailure;
import java.nio.file.Path;
import java.util.List;

/** The file's tables. What is large stands apart from {@code jobs}, whose rows are listed and often rewritten. */
final class Schema {

    private static final String OF_A_JOB = "job TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE";
    private static final List<String> FIRST_FORMAT = List.of(
            """
            CREATE TABLE jobs (
                sequence INTEGER PRIMARY KEY AUTOINCREMENT,
                id TEXT NOT NULL UNIQUE,
                name TEXT NOT NULL,
                submitter TEXT NOT NULL,
                priority INTEGER NOT NULL,
                au INTEGER NOT NULL,
                au_percent REAL NOT NULL,
                state TEXT NOT NULL DEFAULT 'Queued',
                result TEXT NOT NULL DEFAULT 'None',
                submit_time INTEGER NOT NULL,
                start_time INTEGER,
                end_time INTEGER,
                granted_au INTEGER NOT NULL DEFAULT 0,
                cost REAL NOT NULL DEFAULT 0,
                cancelling INTEGER NOT NULL DEFAULT 0,
                to_announce INTEGER NOT NULL DEFAULT 0)""",
            "CREATE INDEX jobs_by_end ON jobs (end_time)",
            "CREATE TABLE requests (" + OF_A_JOB + " PRIMARY KEY, json TEXT NOT NULL)",
            "CREATE TABLE reports (" + OF_A_JOB + " PRIMARY KEY, plan TEXT NOT NULL, json TEXT NOT NULL)",
            "CREATE TABLE events (" + OF_A_JOB + ", state TEXT NOT NULL, time INTEGER NOT NULL, details TEXT NOT NULL)",
            "CREATE INDEX events_by_job ON events (job)");

    /** What leads from each format to the next. An empty file has format 0. */
    private static final List<List<String>> MIGRATIONS = List.of(
            FIRST_FORMAT,
            List.of("ALTER TABLE jobs ADD COLUMN type TEXT NOT NULL DEFAULT 'USql'"),
            List.of("CREATE TABLE details (" + OF_A_JOB + " PRIMARY KEY, json TEXT NOT NULL)"));

    private static final int FORMAT = MIGRATIONS.size();

    private Schema() {}

    static void bringUpToDate(HistoryDatabase database, Path file) {
        long format = database.number("PRAGMA user_version");
        if (format > FORMAT) {
            database.close();
            throw JobFailure.user(
                    "The job history " + file + " has format version " + format + ", and this Tarn knows only up to "
                            + FORMAT + ".",
                    "It was left untouched. Use a newer Tarn, or another TARN_HOME.");
        }
        if (format == 0) {
            // With a write-ahead log, readers never wait for a writer's flush.
            database.execute("PRAGMA journal_mode = WAL");
        }
        if (format < FORMAT) {
            database.transaction(() -> {
                MIGRATIONS.stream().skip(format).flatMap(List::stream).forEach(database::execute);
                database.execute("PRAGMA user_version = " + FORMAT);
            });
        }
    }
}
