package dev.tarn.planner.sql;

import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.QueryContext;
import dev.tarn.parser.grammar.SqlParser.StatementContext;
import dev.tarn.parser.grammar.SqlParser.TablePrimaryContext;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.sql.query.ChangedTable;
import dev.tarn.planner.sql.query.QuerySetting;
import dev.tarn.planner.sql.query.Relation;
import dev.tarn.planner.sql.translate.Matching;
import dev.tarn.planner.sql.translate.Translator;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;

/** Takes a query from its parse tree to Tarn's algebra. A mistake throws a {@link ScriptError}. */
public record QueryCompiler(QuerySetting setting) {
    public Relation compile(QueryContext query) {
        return new Translator(setting).query(query);
    }

    /** As {@code SELECT *} from it. */
    public Relation compile(TablePrimaryContext table) {
        return new Translator(setting).table(table);
    }

    /** Of a DELETE, an UPDATE or a MERGE. */
    public Matching matching(StatementContext statement, ChangedTable target) {
        return new Translator(setting).matching(statement, target);
    }

    public List<BoundScript.Output> assertion(ExpressionContext condition, String message) {
        return new Translator(setting).assertion(condition, message);
    }

    /** Of an expression or an operand. */
    public Argument constant(ParserRuleContext expression) {
        return new Translator(setting).constant(expression);
    }
}
