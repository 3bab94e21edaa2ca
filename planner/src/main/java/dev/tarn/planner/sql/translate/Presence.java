package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.grammar.SqlParser.CallContext;
import dev.tarn.parser.grammar.SqlParser.JoinContext;
import dev.tarn.parser.grammar.SqlParser.QueryContext;
import dev.tarn.parser.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.Trees;

/** {@code count(t.*)} leaves out the rows that an outer join has made up for the table. A hidden column is null in just those. */
record Presence(Scope scope) {
    private static final String COLUMN = "*";

    /** A side of an outer join, with that column for each of its tables if the query may need it. */
    static Source marked(Source side, JoinContext join) {
        if (!isNeeded(join)) {
            return side;
        }
        Expr.Input mark = side.block().statement().newColumn(Type.BOOL);
        List<Scope.Entry> entries = new ArrayList<>(side.entries());
        for (Scope.Entry entry : side.entries()) {
            if (entries.stream()
                    .noneMatch(other -> isMark(other) && other.table().equals(entry.table()))) {
                entries.add(new Scope.Entry(entry.table(), COLUMN, mark, Scope.Reach.NAMED));
            }
        }
        return new Source(side.block().compute(Map.of(mark, Expr.Constant.of(true))), entries, side.order());
    }

    static boolean isNeeded(JoinContext join) {
        ParseTree query = join;
        while (query.getParent() != null && !(query instanceof QueryContext)) {
            query = query.getParent();
        }
        return Trees.findAllRuleNodes(query, SqlParser.RULE_call).stream()
                .anyMatch(call -> ((CallContext) call).qualifiedName() != null);
    }

    private static boolean isMark(Scope.Entry entry) {
        return entry.reach() == Scope.Reach.NAMED && entry.name().equals(COLUMN);
    }

    /** The arguments of the count. */
    List<Argument> of(CallContext call) {
        List<String> parts = SqlText.parts(call.qualifiedName());
        String table = parts.get(parts.size() - 1);
        if (!Calls.nameOf(call).equals("count") || scope.columnsOf(table).isEmpty()) {
            throw Context.error(
                    call, "Only count takes a table's *, and only that of a table in its FROM.", "Name a column.");
        }
        return scope.entriesNamed(COLUMN).stream()
                .filter(entry -> isMark(entry) && entry.table().equalsIgnoreCase(table))
                .limit(1)
                .map(entry -> Argument.of(entry.value()))
                .toList();
    }
}
