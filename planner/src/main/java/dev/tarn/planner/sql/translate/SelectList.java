package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser.AliasedContext;
import dev.tarn.parser.grammar.SqlParser.ExpressionContext;
import dev.tarn.parser.grammar.SqlParser.FunctionCallContext;
import dev.tarn.parser.grammar.SqlParser.SelectItemContext;
import dev.tarn.parser.grammar.SqlParser.SelectionContext;
import dev.tarn.parser.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.antlr.v4.runtime.tree.ParseTree;

/** The columns that a SELECT gives. Each alias can be used by those after it. */
final class SelectList {
    /** Aliases that each use the one before several times would otherwise grow exponentially. */
    private static final int MOST_PARTS_COPIED = 100;

    record Item(String name, Expr value, ParseTree place) {}

    private final Scope scope;
    private final List<Item> items = new ArrayList<>();

    private final boolean mayOmitKeys;

    private SelectList(SelectionContext syntax, Expressions expressions) {
        mayOmitKeys = GroupingSets.mayOmitKeys(syntax.groupBy());

        scope = expressions.scope();
    }

    /** A query that starts with FROM needs no SELECT. */
    static List<Item> of(SelectionContext syntax, Expressions expressions) {
        var list = new SelectList(syntax, expressions);
        if (syntax.selectClause() == null) {
            list.scope.source().shown().forEach(entry -> list.items.add(new Item(entry.name(), entry.value(), syntax)));
            return list.items;
        }
        for (SelectItemContext item : syntax.selectClause().selectItem()) {
            if (item.star() != null) {
                new Stars(expressions)
                        .of(item.star())
                        .forEach(column ->
                                list.items.add(new Item(column.name(), list.kept(column.value(), false), item)));
            } else {
                new Stars(expressions).readingsOf(item).forEach(reading -> list.add(item.aliased(), reading));
            }
        }
        if (list.items.isEmpty()) {
            throw Context.error(syntax.selectClause(), "This SELECT has no columns left.", "Exclude fewer.");
        }
        return list.items;
    }

    static Optional<String> aliasOf(AliasedContext syntax) {
        return syntax.getChildCount() == 1
                ? Optional.empty()
                : Optional.of(SqlText.name(syntax.name() != null ? syntax.name() : syntax.getChild(2)));
    }

    private void add(AliasedContext syntax, Stars.Reading reading) {
        for (Stars.Column given : columnsOf(syntax.expression(), reading.expressions())) {
            Expr value = kept(given.value(), aliasOf(syntax).isPresent());
            String name = given.name().isEmpty() ? nameOf(syntax, reading) : given.name();
            items.add(new Item(name, value, syntax));
            if (aliasOf(syntax).isPresent()) {
                scope.addAlias(name, Argument.of(value));
            }
        }
    }

    private Expr kept(Expr value, boolean hasAlias) {
        return needsColumn(value, hasAlias) ? scope.pending().add(new Pending.Computed(value), value.type()) : value;
    }

    /** Any other value is copied to each place that uses its alias or its number. */
    private boolean needsColumn(Expr value, boolean hasAlias) {
        var parts = new AtomicInteger();
        return value.applies(Expr.Apply::mayVary)
                || (mayOmitKeys && value instanceof Expr.Constant)
                || (hasAlias && value.contains(part -> parts.incrementAndGet() > MOST_PARTS_COPIED));
    }

    private static List<Stars.Column> columnsOf(ExpressionContext syntax, Expressions expressions) {
        if (Expressions.bare(syntax) instanceof FunctionCallContext call
                && Calls.isPlain(call)
                && Generators.NAMES.contains(Calls.nameOf(call.call()))) {
            return new Generators(expressions, call)
                    .columnsOf(Calls.nameOf(call.call()), expressions.all(Calls.argumentsOf(call.call())));
        }
        return List.of(new Stars.Column("", expressions.value(syntax), ""));
    }

    static String nameOf(AliasedContext syntax, Stars.Reading reading) {
        Stars.Column column = reading.column();
        return column == null
                ? aliasOf(syntax).orElseGet(() -> ColumnNames.of(syntax.expression(), reading.expressions()))
                : aliasOf(syntax)
                        .map(alias -> new Stars(reading.expressions()).nameOf(column, alias, syntax))
                        .filter(name -> !name.isEmpty())
                        .orElse(column.name());
    }
}
