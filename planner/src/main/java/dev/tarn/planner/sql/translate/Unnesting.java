package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.parser.grammar.SqlParser.CallContext;
import dev.tarn.planner.sql.standard.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lists that stand in a FROM as a table.
 *
 * @param lists by the column that stands for an element
 */
record Unnesting(Scope scope, Map<Expr.Input, Expr> lists, List<Scope.Entry> entries, CallContext place) {
    private static final Set<String> SERIES = Set.of("range", "generate_series");

    static boolean isSeries(String function) {
        return SERIES.contains(function);
    }

    static boolean isList(String function) {
        return isExplosion(function) || isSeries(function);
    }

    static boolean isExplosion(String function) {
        return function.matches("unnest|(pos)?explode(_outer)?");
    }

    /** The call may read the scope's columns. A map gives its keys and its values. */
    static Unnesting of(CallContext call, boolean isNumbered, Scope scope) {
        String name = Calls.nameOf(call);
        var expressions = new Expressions(scope);
        List<Argument> arguments = expressions.all(Calls.argumentsOf(call));
        if (arguments.isEmpty()
                || arguments.stream().anyMatch(argument -> !argument.label().isEmpty())) {
            throw Context.error(call, name + " takes values, and no options.", "Give it only those.");
        }
        List<Argument> lists = new ArrayList<>();
        for (Argument argument : isSeries(name) ? List.of(expressions.call(call, name, arguments)) : arguments) {
            scope.pending().allowedIn("FROM", false, argument.value(), call);
            lists.addAll(
                    argument.type().kind() == Kind.MAP
                            ? List.of(
                                    expressions.call(call, "map_keys", argument),
                                    expressions.call(call, "map_values", argument))
                            : List.of(Argument.of(Generators.listOf(argument.value(), call))));
        }
        List<String> names =
                new ArrayList<>(Collections.nCopies(lists.size(), name.contains("explode") ? "col" : name));
        if (name.startsWith("posexplode")) {
            lists.add(0, new Generators(expressions, call).places(lists.get(0), 0));
            names.add(0, "pos");
        }
        if (isNumbered) {
            Argument longest = expressions.call(
                    call,
                    "greatest",
                    lists.stream()
                            .map(list -> expressions.call(call, "len", list))
                            .toList());
            lists.add(expressions.call(call, "generate_series", Argument.of(Expr.Constant.of(Kind.LONG, 1)), longest));
            names.add("ordinality");
        }
        Map<Expr.Input, Expr> byElement = new LinkedHashMap<>();
        lists.forEach(list ->
                byElement.put(scope.context().statement().newColumn(list.type().element()), list.value()));
        var elements = new Query(scope.source().block(), names, List.copyOf(byElement.keySet()), List.of());
        return new Unnesting(
                scope, byElement, Source.of(elements, name, names.size()).entries(), call);
    }

    /** The scope's rows, each with every element. Only the elements have names. */
    Source rows(boolean keepsEmpty) {
        Block input = scope.pending().supply(scope.source().block(), List.copyOf(lists.values()), place);
        return new Source(
                scope.context()
                        .at(
                                place,
                                binder -> sideBySide(
                                        input,
                                        lists,
                                        keepsEmpty || Calls.nameOf(place).endsWith("_outer"),
                                        binder)),
                entries,
                List.of());
    }

    /** The shorter lists are filled up with nulls. */
    static Block sideBySide(Block rows, Map<Expr.Input, Expr> lists, boolean keepsEmpty, Binder binder) {
        if (lists.size() == 1) {
            Map.Entry<Expr.Input, Expr> only = lists.entrySet().iterator().next();
            return rows.unnest(only.getValue(), only.getKey(), keepsEmpty, binder.site());
        }
        Expr zipped = binder.call("list_zip", lists.values().toArray(Expr[]::new));
        Expr.Input row = rows.statement().newColumn(zipped.type().element());
        Map<Expr.Input, Expr> fields = new LinkedHashMap<>();
        lists.keySet()
                .forEach(element -> fields.put(
                        element, binder.call("$element", row, Expr.Constant.of(Kind.INT, fields.size() + 1))));
        return rows.unnest(zipped, row, keepsEmpty, binder.site()).compute(fields);
    }
}
