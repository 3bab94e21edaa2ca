package dev.tarn.planner.sql.translate;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.QueryContext;
import dev.tarn.parser.grammar.SqlParser.StatementContext;
import dev.tarn.parser.grammar.SqlParser.TablePrimaryContext;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.sql.query.ChangedTable;
import dev.tarn.planner.sql.query.QuerySetting;
import dev.tarn.planner.sql.query.Relation;
import dev.tarn.planner.sql.standard.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;

/** The ways into one statement's query. */
public final class Translator {
    private final Context context;

    public Translator(QuerySetting setting) {
        context = new Context(setting, new Statement(setting.cluster()), List.of(), null);
    }

    public Relation query(QueryContext syntax) {
        return context.at(syntax, new Queries(context).translate(syntax)::toRelation);
    }

    public Relation table(TablePrimaryContext syntax) {
        return context.at(syntax, new FromClause(context).primary(syntax, null).toQuery()::toRelation);
    }

    /** Of a DELETE, an UPDATE or a MERGE. */
    public Matching matching(StatementContext syntax, ChangedTable target) {
        return new Matching(context, ChangeStatement.of(syntax), target);
    }

    /** An output for each of the conditions that an AND joins. */
    public List<BoundScript.Output> assertion(ExpressionContext condition, String message) {
        return new Assertion(context, message).outputsOf(condition);
    }

    /** A condition with no subquery, which reads the given values in place of the columns of those names. */
    public Expr check(ExpressionContext syntax, Map<String, Expr> columns) {
        List<Scope.Entry> entries = new ArrayList<>();
        Map<Expr, Expr> values = new HashMap<>();
        columns.forEach((name, value) -> {
            Expr.Input column = context.statement().newColumn(value.type());
            entries.add(new Scope.Entry("", name, column, Scope.Reach.EVERYWHERE));
            values.put(column, Nulls.retype(value, column.type()));
        });
        var scope = new Scope(context, new Source(context.statement().unit(), entries, List.of()));
        return scope.pending()
                .allowedIn("a CHECK", false, new Expressions(scope).condition(syntax), syntax)
                .rewrite(part -> part instanceof Expr.Input ? requireNonNull(values.get(part)) : part);
    }

    public Argument constant(ParserRuleContext syntax) {
        return constant(context, syntax);
    }

    static Argument constant(Context context, ParseTree syntax) {
        Argument value = new Expressions(new Scope(context, Source.unit(context))).visit(syntax);
        Expr.Constant constant = context.constantOf(value.value(), syntax)
                .orElseThrow(() ->
                        Context.error(syntax, "This must be a constant.", "Write its value, or pass it with --param."));
        return new Argument(constant, value.isLiteral(), value.label(), null);
    }
}
