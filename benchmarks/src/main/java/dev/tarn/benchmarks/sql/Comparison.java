package dev.tarn.benchmarks.sql;

import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs one of a suite's queries on both engines, which write their rows as CSV. */
public record Comparison(Suite suite, Path folder, Storage storage, Runner tarn, Runner duckDb) {

    private static final Pattern LAST_LIMIT = Pattern.compile("(?is)(\\s+limit\\s+\\d+(\\s+offset\\s+\\d+)?)?$");

    public interface Runner {
        /** Returns the peak of its resident memory, or 0 if it has no process of its own. Throws if the script fails. */
        long run(String script) throws IOException, SQLException, InterruptedException;
    }

    public record Run(double seconds, long peakBytes) {
        public Run faster(Run other) {
            return other.seconds < seconds ? other : this;
        }
    }

    public record Result(Run tarn, Run duckDb, int rows) {
        public double ratio() {
            return tarn.seconds() / duckDb.seconds();
        }
    }

    private record Answers(CsvAnswer ofTarn, CsvAnswer ofDuckDb, Result times) {
        Optional<String> difference() {
            return ofTarn.differenceFrom(ofDuckDb, "DuckDB", 0);
        }
    }

    /** Throws unless the answers are equal. Where a query leaves their order open, they must be so once all its columns settle that. */
    public Result of(String text) throws IOException, SQLException, InterruptedException {
        String query = text.strip().replaceFirst(";$", "");
        Answers answers = answersTo(query);
        if (answers.difference().isPresent()) {
            Answers settled = answers.ofTarn().rows().size()
                            == answers.ofDuckDb().rows().size()
                    ? answersTo(totallyOrdered(query, answers.ofDuckDb().rows().get(0).length))
                    : answers;
            settled.difference().ifPresent(difference -> {
                throw new IllegalStateException(difference);
            });
        }
        return answers.times();
    }

    private static String totallyOrdered(String query, int width) {
        String keys =
                IntStream.rangeClosed(1, width).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        String outermost = query;
        for (String longer = ""; !longer.equals(outermost); outermost = outermost.replaceAll("\\([^()]*\\)", " ")) {
            longer = outermost;
        }
        boolean isOrdered =
                Pattern.compile("(?i)order\\s+by").matcher(outermost).find();
        return LAST_LIMIT.matcher(query).replaceFirst((isOrdered ? "\n, " : "\nORDER BY ") + keys + "$0");
    }

    private Answers answersTo(String query) throws IOException, SQLException, InterruptedException {
        Path output = folder.resolve("result.csv");
        String script = suite.viewsFor(query, folder, storage) + "COPY (" + query + "\n) TO " + DuckDb.quoted(output)
                + " (HEADER false);";
        Run inTarn = timed(tarn, script);
        CsvAnswer ofTarn = CsvAnswer.take(output);
        // DuckDB has no backticks, and reserves a word that TPC-DS has as an alias.
        Run inDuckDb = timed(duckDb, script.replace('`', '"').replace(") at,", ") \"at\","));
        return new Answers(
                ofTarn,
                CsvAnswer.take(output),
                new Result(inTarn, inDuckDb, ofTarn.rows().size()));
    }

    private static Run timed(Runner runner, String script) throws IOException, SQLException, InterruptedException {
        long start = System.nanoTime();
        long peakBytes = runner.run(script);
        return new Run((System.nanoTime() - start) / 1e9, peakBytes);
    }

    /** With both engines in this JVM. Each keeps nothing from one query to the next but its compiled code. */
    public static Comparison inProcess(Suite suite, Path folder, Storage storage, Engine engine, JobOptions options)
            throws SQLException {
        Connection database = DuckDb.open();
        return new Comparison(suite, folder, storage, runnerOf(engine, options), script -> {
            DuckDb.runIn(database, script);
            return 0;
        });
    }

    private static Runner runnerOf(Engine engine, JobOptions options) {
        return script -> {
            JobReport report = engine.newJob(
                            "job.sql",
                            script,
                            options.withSettings(options.settings().withShellPaths()))
                    .run();
            if (report.result() != JobReport.Result.SUCCEEDED) {
                throw new IllegalStateException(
                        report.diagnostics().stream().map(Diagnostic::render).collect(Collectors.joining("\n")));
            }
            return 0;
        };
    }
}
