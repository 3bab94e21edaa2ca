package dev.tarn.planner.sql.translate;

import dev.tarn.parser.grammar.SqlParser.ColumnNamesContext;
import dev.tarn.parser.grammar.SqlParser.DeleteContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.MergeClauseContext;
import dev.tarn.parser.grammar.SqlParser.MergeContext;
import dev.tarn.parser.grammar.SqlParser.StatementContext;
import dev.tarn.parser.grammar.SqlParser.TableContext;
import dev.tarn.parser.grammar.SqlParser.UpdateContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A DELETE, an UPDATE or a MERGE, all in the terms of the last.
 *
 * @param sources none if the statement reads only its table
 * @param condition what a row must satisfy, with a source row if there are any, to count as matched
 * @param keys the columns that must be equal, in place of a condition
 */
record ChangeStatement(
        StatementContext syntax,
        List<TableContext> sources,
        @Nullable ExpressionContext condition,
        @Nullable ColumnNamesContext keys,
        List<ChangeClause> clauses) {
    static ChangeStatement of(StatementContext syntax) {
        if (syntax instanceof DeleteContext delete) {
            return new ChangeStatement(
                    syntax,
                    delete.table(),
                    delete.expression(),
                    null,
                    List.of(new ChangeClause(1, ChangeClause.Rows.MATCHED, null, ChangeClause.Verb.DELETE, delete)));
        }
        if (syntax instanceof UpdateContext update) {
            return new ChangeStatement(
                    syntax,
                    update.fromClause() == null
                            ? List.of()
                            : update.fromClause().table(),
                    update.expression(),
                    null,
                    List.of(new ChangeClause(1, ChangeClause.Rows.MATCHED, null, ChangeClause.Verb.UPDATE, update)));
        }
        var merge = (MergeContext) syntax;
        List<ChangeClause> clauses = new ArrayList<>();
        for (MergeClauseContext written : merge.mergeClause()) {
            ChangeClause clause = ChangeClause.of(clauses.size() + 1, written);
            if (clauses.stream().anyMatch(earlier -> earlier.rows() == clause.rows() && earlier.condition() == null)) {
                throw Context.error(
                        written,
                        "An earlier WHEN has no condition, and takes all the rows that this one could.",
                        "Put that one last.");
            }
            clauses.add(clause);
        }
        return new ChangeStatement(syntax, List.of(merge.table()), merge.expression(), merge.columnNames(), clauses);
    }

    /** A DELETE only asks whether a row has a partner, and does not mind several. */
    boolean pairsRows() {
        return !sources.isEmpty() && !(syntax instanceof DeleteContext);
    }

    List<ChangeClause> clausesFor(ChangeClause.Rows rows) {
        return clauses.stream().filter(clause -> clause.rows() == rows).toList();
    }

    List<ChangeClause> clausesThat(ChangeClause.Verb verb) {
        return clauses.stream().filter(clause -> clause.verb() == verb).toList();
    }
}
