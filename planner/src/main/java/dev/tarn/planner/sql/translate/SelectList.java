package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser.AliasedContext;
import dev.tarn.parser.grammar.SqlParser.PrimaryContext;
import dev.tarn.parser.grammar.SqlParser.QualifiedNameContext;
import dev.tarn.parser.grammar.SqlParser.ReplacementContext;
import dev.tarn.parser.grammar.SqlParser.SelectItemContext;
import dev.tarn.parser.grammar.SqlParser.SelectionContext;
import dev.tarn.parser.grammar.SqlParser.StarContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.csharp.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.tree.ParseTree;

/** The columns that a SELECT gives. Each alias can be used by those after it. */
final class SelectList {
    record Item(String name, Expr value, ParseTree place) {}

    private final Expressions expressions;
    private final Scope scope;
    private final List<Item> items = new ArrayList<>();

    private SelectList(Expressions expressions) {
        this.expressions = expressions;
        scope = expressions.scope();
    }

    /** A query that starts with FROM needs no SELECT. */
    static List<Item> of(SelectionContext syntax, Expressions expressions) {
        var list = new SelectList(expressions);
        if (syntax.selectClause() == null) {
            list.scope.source().shown().forEach(entry -> list.items.add(new Item(entry.name(), entry.value(), syntax)));
            return list.items;
        }
        for (SelectItemContext item : syntax.selectClause().selectItem()) {
            if (item.star() != null) {
                list.addAll(item.star());
            } else {
                list.add(item.aliased());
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
                : Optional.of(SqlText.name(syntax.getChild(syntax.getChildCount() - 1)));
    }

    private void add(AliasedContext syntax) {
        Expr given = expressions.value(syntax.expression());
        // Wherever it is used again, it has the same value.
        Expr value = given.applies(Expr.Apply::mayVary)
                ? scope.pending().add(new Pending.Computed(given), given.type())
                : given;
        Optional<String> alias = aliasOf(syntax);
        items.add(new Item(alias.orElseGet(() -> ColumnNames.of(syntax.expression(), expressions)), value, syntax));
        alias.ifPresent(name -> scope.addAlias(name, Argument.of(value)));
    }

    private void addAll(StarContext star) {
        List<Scope.Entry> entries = new ArrayList<>(entriesOf(star));
        for (QualifiedNameContext name : star.exclusions() == null
                ? List.<QualifiedNameContext>of()
                : star.exclusions().qualifiedName()) {
            entries.removeAll(matching(entries, SqlText.parts(name), name));
        }
        for (ReplacementContext change :
                star.replaced == null ? List.<ReplacementContext>of() : star.replaced.replacement()) {
            String name = SqlText.name(change.label());
            Expr value = expressions.value(change.expression());
            List<Scope.Entry> replaced = matching(entries, List.of(name), change.label());
            entries.replaceAll(entry ->
                    replaced.contains(entry) ? new Scope.Entry(entry.table(), name, value, entry.reach()) : entry);
        }
        Map<Scope.Entry, String> renamed = new HashMap<>();
        for (ReplacementContext change :
                star.renamed == null ? List.<ReplacementContext>of() : star.renamed.replacement()) {
            List<String> old = Expressions.bare(change.expression()) instanceof PrimaryContext name
                    ? References.partsOf(name)
                    : List.of();
            matching(entries, old.isEmpty() ? List.of(change.expression().getText()) : old, change)
                    .forEach(entry -> renamed.put(entry, SqlText.name(change.label())));
        }
        entries.forEach(entry -> items.add(new Item(renamed.getOrDefault(entry, entry.name()), entry.value(), star)));
    }

    private static List<Scope.Entry> matching(List<Scope.Entry> entries, List<String> parts, ParseTree place) {
        String name = parts.get(parts.size() - 1);
        List<Scope.Entry> found = entries.stream()
                .filter(entry -> entry.name().equalsIgnoreCase(name)
                        && (parts.size() == 1 || entry.table().equalsIgnoreCase(parts.get(parts.size() - 2))))
                .toList();
        if (found.isEmpty()) {
            throw Context.error(
                    place,
                    "The * has no column '" + name + "'.",
                    Suggestions.instead(
                            name, entries.stream().map(Scope.Entry::name).toList()));
        }
        return found;
    }

    private List<Scope.Entry> entriesOf(StarContext star) {
        if (star.qualifiedName() == null) {
            if (scope.source().entries().isEmpty()) {
                throw Context.error(star, "A * needs a FROM.", "Add one.");
            }
            return scope.source().shown();
        }
        List<String> parts = SqlText.parts(star.qualifiedName());
        List<Scope.Entry> ofTable = scope.columnsOf(parts.get(parts.size() - 1));
        if (!ofTable.isEmpty()) {
            return ofTable;
        }
        Argument struct = expressions
                .references()
                .find(parts, star)
                .filter(value -> value.type().kind() == Kind.RECORD)
                .orElseThrow(() -> Context.error(
                        star.qualifiedName(),
                        "There is no table or struct '" + String.join(".", parts) + "' here.",
                        "Check the aliases in FROM."));
        return struct.type().properties().stream()
                .map(field -> new Scope.Entry(
                        "",
                        field,
                        expressions
                                .call(star, "$member", struct, Literals.text(field))
                                .value(),
                        Scope.Reach.EVERYWHERE))
                .toList();
    }
}
