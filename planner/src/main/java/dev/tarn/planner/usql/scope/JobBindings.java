package dev.tarn.planner.usql.scope;

import dev.tarn.core.error.JobFailure;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.Targets;
import dev.tarn.planner.source.table.Insertions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.plan.RelOptCluster;

/** What a script shares with the bodies of the views, functions, procedures and packages that it uses. */
record JobBindings(
        JobSetting job,
        RelOptCluster cluster,
        Targets targets,
        Insertions insertions,
        Assemblies assemblies,
        List<BoundScript.Output> outputs,
        List<ScriptError> errors,
        List<ScriptError> warnings,
        AtomicInteger queries) {
    /** It bounds the depth of a plan, and what inlining can make of a short script. */
    private static final int MOST_QUERIES = 10_000;

    static JobBindings of(JobSetting job) {
        List<ScriptError> errors = new ArrayList<>();
        return new JobBindings(
                job,
                Algebra.newCluster(),
                new Targets(),
                new Insertions(),
                new Assemblies(job, errors),
                new ArrayList<>(),
                errors,
                new ArrayList<>(),
                new AtomicInteger());
    }

    /** Past the limit it ends the compile. */
    void countQuery() {
        if (queries.incrementAndGet() > MOST_QUERIES) {
            throw JobFailure.user(
                    String.format(
                            Locale.ROOT, "The job has more queries and calls than the limit of %,d.", MOST_QUERIES),
                    "Those in a view, function or procedure count at each use. Split it into several jobs.");
        }
    }
}
