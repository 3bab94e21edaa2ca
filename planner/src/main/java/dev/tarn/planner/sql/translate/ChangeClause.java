package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.parser.grammar.SqlParser.AssignmentsContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.MergeActionContext;
import dev.tarn.parser.grammar.SqlParser.MergeClauseContext;
import dev.tarn.planner.sql.query.ChangedTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * One WHEN of a MERGE, or all that a DELETE or an UPDATE does.
 *
 * @param number counts from 1 within its statement
 */
record ChangeClause(int number, Rows rows, @Nullable ExpressionContext condition, Verb verb, ParserRuleContext action) {
    enum Rows {
        MATCHED,
        ONLY_IN_SOURCE,
        ONLY_IN_TARGET
    }

    enum Verb {
        UPDATE,
        INSERT,
        DELETE,
        /** DO NOTHING. */
        DO
    }

    static ChangeClause of(int number, MergeClauseContext syntax) {
        Rows rows = syntax.NOT() == null
                ? Rows.MATCHED
                : syntax.SOURCE() == null ? Rows.ONLY_IN_SOURCE : Rows.ONLY_IN_TARGET;
        MergeActionContext action = syntax.mergeAction();
        Verb verb = Verb.valueOf(action.verb.getText().toUpperCase(Locale.ROOT));
        if (verb != Verb.DO && (verb == Verb.INSERT) != (rows == Rows.ONLY_IN_SOURCE)) {
            throw verb == Verb.INSERT
                    ? Context.error(action, "These rows are in the table already.", "Use UPDATE or DELETE.")
                    : Context.error(action, "These rows are not in the table.", "Use INSERT, or write BY SOURCE.");
        }
        return new ChangeClause(number, rows, syntax.expression(), verb, action);
    }

    /** What stands for it among the judged rows. */
    Expr constant() {
        return Expr.Constant.of(Kind.INT, verb == Verb.DO ? 0 : number);
    }

    /**
     * What it gives to columns of the target, by their numbers and in their types.
     *
     * @param source the columns that it takes if it lists no values
     */
    Map<Integer, Expr> values(ChangedTable target, Scope scope, List<Scope.Entry> source) {
        var values = new ColumnValues(target, scope);
        AssignmentsContext assignments = action.getRuleContext(AssignmentsContext.class, 0);
        if (assignments != null) {
            assignments.assignment().forEach(values::assign);
            return values.byColumn();
        }
        var merge = (MergeActionContext) action;
        if (merge.valuesRow() != null) {
            values.list(merge.columnNames(), merge.valuesRow());
        } else if (rows == Rows.ONLY_IN_TARGET) {
            throw Context.error(
                    action, "These rows have no source row to take values from.", "Write SET column = value.");
        } else {
            values.take(source, merge.NAME() != null, action);
        }
        return values.byColumn();
    }
}
