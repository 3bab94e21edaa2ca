package dev.tarn.engine.bind;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.parser.ScriptError;
import java.util.ArrayList;
import java.util.List;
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
        List<ScriptError> warnings) {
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
                new ArrayList<>());
    }
}
