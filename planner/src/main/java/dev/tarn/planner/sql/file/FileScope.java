package dev.tarn.planner.sql.file;

import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.Targets;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;

/** What the statements that read and write files need of their script. */
public interface FileScope {
    JobSetting job();

    RelOptCluster cluster();

    Binder binder(Span span);

    ConstantEvaluator constants();

    Targets targets();

    /** Those of the statements so far. */
    List<BoundScript.Output> outputs();

    /** The texts of the script's strings, numbers and parameters. */
    Set<String> literals();

    void warn(ScriptError warning);

    ZoneId zone();

    /** Throws a {@link ScriptError} if the value is none of that type. */
    default Expr.Constant constant(Expr value, Type type, Span span) {
        return Sites.blame(span, () -> binder(span).cast(value, type)) instanceof Expr.Constant folded
                ? folded
                : Sites.blame(span, () -> constants().evaluate(binder(span).cast(value, type)));
    }
}
