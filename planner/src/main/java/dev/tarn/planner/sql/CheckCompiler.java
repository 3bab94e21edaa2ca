package dev.tarn.planner.sql;

import com.google.common.reflect.Reflection;
import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.Script;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlScriptParser;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.sql.query.QuerySetting;
import dev.tarn.planner.sql.query.Tables;
import dev.tarn.planner.sql.translate.Translator;
import java.util.Collection;
import java.util.Map;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.Trees;
import org.apache.calcite.plan.RelOptCluster;

/** Compiles the condition of a CHECK. It means the same in every job, so its zone is UTC and it has no parameters. */
public record CheckCompiler(JobSetting job, RelOptCluster cluster) {
    /** Only a subquery could name one. */
    private static final Tables NO_TABLES = Reflection.newProxy(Tables.class, (tables, method, arguments) -> {
        throw new IllegalStateException("a CHECK reads no table");
    });
    /** Of a stored check, which has a place of its own for messages. */
    public Expr compile(String table, String condition, Map<String, Expr> columns) {
        var text = new Script(table, "ASSERT " + condition);
        SqlScriptParser.Result parsed =
                SqlScriptParser.parse(text, job.scripts().originOf(text));
        if (!parsed.errors().isEmpty()) {
            throw parsed.errors().get(0);
        }
        return compile(((SqlParser.AssertionContext) parsed.statements().get(0)).condition, columns);
    }

    /** The result reads the given values in place of the columns of those names. */
    public Expr compile(SqlParser.ExpressionContext condition, Map<String, Expr> columns) {
        refuse(Trees.findAllRuleNodes(condition, SqlParser.RULE_query), "a subquery");
        refuse(Trees.findAllTokenNodes(condition, SqlParser.PARAMETER), "a parameter");
        Span span = Spans.of(condition);
        var setting = new QuerySetting(
                cluster,
                Binder.inUtc(Sites.of(span), () -> varies(span)),
                NO_TABLES,
                Map.of(),
                job.evaluators().apply(job.evaluation()));
        Expr compiled = new Translator(setting).check(condition, columns);
        if (compiled.applies(Expr.Apply::mayVary)) {
            throw varies(span);
        }
        return compiled;
    }

    private static ScriptError varies(Span span) {
        return new ScriptError(span, "A CHECK must give the same answer each time.", "Test that with ASSERT.");
    }

    private static void refuse(Collection<ParseTree> found, String what) {
        if (!found.isEmpty()) {
            throw new ScriptError(
                    Spans.of(found.iterator().next()), "A CHECK cannot hold " + what + ".", "Test that with ASSERT.");
        }
    }
}
