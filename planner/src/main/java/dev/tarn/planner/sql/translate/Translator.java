package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser.QueryContext;
import dev.tarn.parser.grammar.SqlParser.TablePrimaryContext;
import dev.tarn.planner.sql.query.QuerySetting;
import dev.tarn.planner.sql.query.Relation;
import dev.tarn.planner.sql.standard.Statement;
import java.util.List;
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
