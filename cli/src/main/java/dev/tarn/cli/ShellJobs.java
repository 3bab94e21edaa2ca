package dev.tarn.cli;

import dev.tarn.cli.print.PrintFormat;
import dev.tarn.cli.print.ResultPrinter;
import dev.tarn.cli.print.Screen;
import dev.tarn.cli.shell.Database;
import dev.tarn.engine.CsvRows;
import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Language;
import dev.tarn.engine.ResultFormat;
import dev.tarn.engine.SqlSession;
import dev.tarn.engine.StandardStreams;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** Runs each of a shell's statements as a job of one session. */
final class ShellJobs implements Database, AutoCloseable {
    /** Someone who has pressed Tab waits for no longer. */
    private static final long LOOK_UP_SECONDS = 3;

    private static final String WARM_UP =
            "SELECT name, count(*) FROM (VALUES (1, 'a'), (2, 'b')) AS t(n, name) WHERE n > 0 GROUP BY ALL ORDER BY 2 LIMIT 1";

    private static final int MOST_WARM_UPS = 40;

    private final Engine engine;
    private final JobOptions options;
    private final Summary.Detail detail;
    private final OutputStream out;
    private final PrintWriter err;
    private final SqlSession session;

    private final CompletableFuture<?> warmedUp;
    private volatile Optional<Job> running = Optional.empty();
    private volatile boolean isNeeded;

    ShellJobs(Engine engine, JobOptions options, Summary.Detail detail, OutputStream out, PrintWriter err) {
        this.engine = engine;
        this.options = options.withStreams(new StandardStreams(() -> System.in, () -> out)
                .withoutInput(
                        "the shell reads its statements from there", "Give the query as an argument of tarn sql."));
        this.detail = detail;
        this.out = out;
        this.err = err;
        session = new SqlSession(options.spill());
        warmedUp = CompletableFuture.runAsync(this::warmUp);
    }

    /** Has the JVM load and compile what every query needs, while the first is being typed. */
    private void warmUp() {
        var printer = new ResultPrinter(PrintFormat.TABLE, Screen.ENDLESS, OutputStream.nullOutputStream());
        for (int round = 0; round < MOST_WARM_UPS && !isNeeded; round++) {
            engine.newJob("warm-up", WARM_UP, Language.SQL, options).run(printer.encoding(), printer);
        }
    }

    private void endWarmUp() {
        isNeeded = true;
        warmedUp.join();
    }

    private Job newJob(String statement) {
        Job job = engine.newJob("<query>", statement, session, options);
        running = Optional.of(job);
        endWarmUp();
        return job;
    }

    @Override
    public boolean run(String statement, PrintFormat format, Screen screen) {
        long start = System.nanoTime();
        Job job = newJob(statement);
        try (var unused = new CancelOnExit(job::cancel, job::abandon, err)) {
            JobReport report = ProgressBar.during(job, Optional.of(new ResultPrinter(format, screen, out)), err);
            Summary.print(report, detail, err);
            boolean succeeded = report.result() == JobReport.Result.SUCCEEDED;
            if (succeeded) {
                err.println("Time: " + Units.decimal((System.nanoTime() - start) / 1e9, 3) + " s");
            }
            return succeeded;
        } catch (CompletionException fault) {
            // The session's temporary tables are worth more than a tidy end.
            Main.tellOfFault(fault, err);
            return false;
        }
    }

    @Override
    public List<String> lookUp(String statement) {
        Job job = newJob(statement);
        CompletableFuture.delayedExecutor(LOOK_UP_SECONDS, TimeUnit.SECONDS).execute(job::cancel);
        List<String> values = new ArrayList<>();
        try {
            job.run(ResultFormat.CSV, (result, content) -> {
                try (var rows = new CsvRows(content)) {
                    for (var row = rows.next(); row.isPresent(); row = rows.next()) {
                        values.add(String.valueOf(row.get().get(0)));
                    }
                }
            });
        } catch (CompletionException fault) {
            // The statement that is being typed will meet it too, and then it is told.
            return List.of();
        }
        return values;
    }

    @Override
    public void cancel() {
        running.ifPresent(Job::cancel);
    }

    @Override
    public void close() {
        endWarmUp();
        session.close();
    }
}
