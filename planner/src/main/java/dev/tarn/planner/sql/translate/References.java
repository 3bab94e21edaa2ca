package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.grammar.SqlParser.ColumnContext;
import dev.tarn.parser.grammar.SqlParser.MemberContext;
import dev.tarn.parser.grammar.SqlParser.NumberedColumnContext;
import dev.tarn.parser.grammar.SqlParser.PrimaryContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.csharp.Suggestions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;

/** Finds what a name in an expression means. */
record References(Scope scope, Map<String, Expr> parameters, boolean inAggregate) {
    private static final Set<String> WITHOUT_BRACKETS =
            Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");

    /** The parts of a name such as {@code t.address.city}. Empty if it is any other expression. */
    static List<String> partsOf(PrimaryContext syntax) {
        if (syntax instanceof ColumnContext column) {
            return List.of(SqlText.name(column.name()));
        }
        List<String> start = syntax instanceof MemberContext member ? partsOf(member.primary()) : List.of();
        return start.isEmpty()
                ? start
                : Stream.concat(start.stream(), Stream.of(SqlText.name(((MemberContext) syntax).label())))
                        .toList();
    }

    /** What is worked out for a row cannot depend on a list's element. */
    Expr outsideLambda(Expr value, ParseTree place) {
        if (value.contains(parameters::containsValue)) {
            throw Context.error(
                    place, "This cannot use a lambda's parameter.", "UNNEST the list in place of the lambda.");
        }
        return value;
    }

    /** As in {@code #2}. */
    Scope.Entry numbered(NumberedColumnContext syntax) {
        return Ordering.numbered(scope.source().shown(), syntax.INTEGER(), "The FROM");
    }

    Argument resolve(List<String> parts, ParseTree place) {
        return find(parts, place).orElseThrow(() -> unknown(parts, place));
    }

    Optional<Argument> find(List<String> parts, ParseTree place) {
        String first = parts.get(0).toLowerCase(Locale.ROOT);
        if (parameters.containsKey(first)) {
            return Optional.of(members(Argument.of(parameters.get(first)), parts, 1, place));
        }
        return scope.outwards()
                .flatMap(level -> findIn(level, parts, place).stream())
                .findFirst()
                .or(() -> Optional.of(first)
                        .filter(name -> parts.size() == 1 && WITHOUT_BRACKETS.contains(name))
                        .map(name -> Argument.of(scope.context().at(place, binder -> binder.call(name)))));
    }

    private Optional<Argument> findIn(Scope level, List<String> parts, ParseTree place) {
        Optional<Argument> ofTable = qualified(level, parts, 0, place);
        return ofTable.or(() -> level.columnOrAlias(parts.get(0), inAggregate, place)
                        .map(value -> members(value, parts, 1, place)))
                // A schema, and perhaps a database, may stand before the table.
                .or(() -> qualified(level, parts, 1, place))
                .or(() -> qualified(level, parts, 2, place))
                .or(() -> parts.size() == 1 ? wholeRow(level.columnsOf(parts.get(0)), place) : Optional.empty());
    }

    private Optional<Argument> qualified(Scope level, List<String> parts, int table, ParseTree place) {
        return parts.size() < table + 2
                ? Optional.empty()
                : level.column(parts.get(table), parts.get(table + 1), place)
                        .map(entry -> members(Argument.of(entry.value()), parts, table + 2, place));
    }

    private Optional<Argument> wholeRow(List<Scope.Entry> columns, ParseTree place) {
        List<Argument> fields = columns.stream()
                .map(entry -> Argument.of(entry.value()).labelled(entry.name()))
                .toList();
        return fields.isEmpty()
                ? Optional.empty()
                : Optional.of(Argument.of(scope.context().at(place, binder -> binder.call("struct_pack", fields))));
    }

    private Argument members(Argument value, List<String> parts, int first, ParseTree place) {
        Argument result = value;
        for (String name : parts.subList(first, parts.size())) {
            List<Argument> operands = List.of(result, Literals.text(name));
            result = Argument.of(scope.context().at(place, binder -> binder.call("$member", operands)));
        }
        return result;
    }

    private ScriptError unknown(List<String> parts, ParseTree place) {
        String name = parts.get(parts.size() - 1);
        if (parts.size() > 1) {
            String table = parts.get(parts.size() - 2);
            List<String> columns = scope.outwards()
                    .flatMap(level -> level.columnsOf(table).stream())
                    .map(Scope.Entry::name)
                    .toList();
            List<String> tables = scope.outwards()
                    .flatMap(level -> level.source().entries().stream())
                    .map(Scope.Entry::table)
                    .filter(known -> !known.isEmpty())
                    .toList();
            return columns.isEmpty()
                    ? Context.error(
                            place, "There is no table '" + table + "' here.", Suggestions.instead(table, tables))
                    : Context.error(
                            place, "'" + table + "' has no column '" + name + "'.", Suggestions.instead(name, columns));
        }
        List<String> known =
                scope.outwards().flatMap(level -> level.knownNames().stream()).toList();
        String hint = place.getText().startsWith("\"") ? " A string has single quotes." : "";
        return Context.error(
                place,
                "There is no column '" + name + "'.",
                (known.isEmpty() ? "Add a FROM that has it." : Suggestions.instead(name, known)) + hint);
    }
}
