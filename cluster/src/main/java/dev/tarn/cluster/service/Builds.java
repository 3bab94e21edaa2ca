package dev.tarn.cluster.service;

import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.engine.Compilation;
import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.Parameter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Compiles scripts for callers who wait. That takes no AUs, so it has limits of its own. */
final class Builds {
    private static final int MOST_AT_ONCE = 4;
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final String WARM_UP = """
            @rows = SELECT * FROM (VALUES (1, "a")) AS t(id, name);
            @counts = SELECT a.name, COUNT(*) AS n FROM @rows AS a JOIN @rows AS b ON a.id == b.id WHERE a.id > 0 GROUP BY a.name;
            OUTPUT @counts TO "counts.csv" ORDER BY n USING Outputters.Csv();""";

    private static final String SQL_WARM_UP = """
            WITH t(id, name) AS (VALUES (1, 'a'))
            SELECT name, count(*) AS n FROM t WHERE id IN (SELECT id FROM t AS u WHERE u.name = t.name) GROUP BY name ORDER BY n""";

    private final ServiceSettings settings;
    private final Engine engine = new Engine(Runtime.getRuntime().maxMemory());
    private final Semaphore turns = new Semaphore(MOST_AT_ONCE);

    /** Compiles a first script alone, as the planner's classes can deadlock if several threads initialise them. */
    Builds(ServiceSettings settings) {
        this.settings = settings;
        engine.newJob("warm-up", WARM_UP, settings.jobOptions()).explain();
        engine.newJob("warm-up.sql", SQL_WARM_UP, settings.jobOptions()).explain();
    }

    List<Parameter> parameters(JobRequest request) {
        return request.newJob(engine, settings.jobOptions()).parameters();
    }

    Compilation build(JobRequest request, int au) {
        if (!turns.tryAcquire()) {
            throw new Refusal(
                    Refusal.Reason.BUSY, MOST_AT_ONCE + " scripts are being compiled already. Try again in a moment.");
        }
        try {
            Job job = request.newJob(engine, settings.optionsFor(request, au));
            var overdue =
                    new CompletableFuture<Boolean>().completeOnTimeout(true, PATIENCE.toSeconds(), TimeUnit.SECONDS);
            var unused = overdue.thenRun(job::cancel);
            Compilation compilation = job.explain();
            if (!overdue.complete(false)) {
                throw Refusal.bad("The script did not compile within " + PATIENCE.toSeconds() + " seconds.");
            }
            return compilation;
        } finally {
            turns.release();
        }
    }
}
