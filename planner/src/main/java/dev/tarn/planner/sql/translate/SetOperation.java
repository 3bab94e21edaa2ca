package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.grammar.SqlParser.QueryBodyContext;
import dev.tarn.parser.grammar.SqlParser.SetOperationContext;
import dev.tarn.planner.sql.standard.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** UNION, INTERSECT and EXCEPT, whose sides get the same columns and types. */
record SetOperation(Queries queries, SetOperationContext syntax) {
    static boolean keepsAll(SetOperationContext operation) {
        return operation.quantifier() != null && operation.quantifier().ALL() != null;
    }

    static ScriptError widthsDiffer(ParseTree place, int first, int other) {
        return Context.error(
                place,
                "This query has " + other + " columns, but the first has " + first + ".",
                "Give them the same, or use UNION BY NAME.");
    }

    Query translate() {
        List<QueryBodyContext> parts = parts();
        List<Query> inputs = parts.stream().map(queries::body).toList();
        List<String> names = syntax.NAME() == null ? inputs.get(0).names() : allNames(inputs, parts);
        List<List<Expr>> values = new ArrayList<>();
        for (Query input : inputs) {
            if (syntax.NAME() == null && input.values().size() != names.size()) {
                throw widthsDiffer(
                        parts.get(values.size()), names.size(), input.values().size());
            }
            values.add(syntax.NAME() == null ? input.values() : byName(input, names));
        }
        List<Expr.Input> results = IntStream.range(0, names.size())
                .mapToObj(column -> queries.context().statement().newColumn(typeOf(values, column)))
                .toList();
        values.replaceAll(own -> queries.context()
                .at(
                        syntax,
                        binder -> IntStream.range(0, own.size())
                                .mapToObj(column -> binder.cast(
                                        own.get(column), results.get(column).type()))
                                .toList()));
        Block rows = Block.combine(operator(), inputs.stream().map(Query::block).toList(), values, results);
        return new Query(rows, names, List.copyOf(results), List.of());
    }

    /** A chain of UNION ALL is one operation. */
    private List<QueryBodyContext> parts() {
        var parts = new ArrayDeque<>(List.of(syntax.queryBody(1)));
        QueryBodyContext rest = syntax.queryBody(0);
        while (isPlainUnionAll(syntax) && rest instanceof SetOperationContext link && isPlainUnionAll(link)) {
            parts.addFirst(link.queryBody(1));
            rest = link.queryBody(0);
        }
        parts.addFirst(rest);
        return List.copyOf(parts);
    }

    private static boolean isPlainUnionAll(SetOperationContext operation) {
        return operation.UNION() != null && keepsAll(operation) && operation.NAME() == null;
    }

    private SqlOperator operator() {
        boolean all = keepsAll(syntax);
        return switch (syntax.operator.getType()) {
            case SqlParser.UNION -> all ? SqlStdOperatorTable.UNION_ALL : SqlStdOperatorTable.UNION;
            case SqlParser.INTERSECT -> all ? SqlStdOperatorTable.INTERSECT_ALL : SqlStdOperatorTable.INTERSECT;
            default -> all ? SqlStdOperatorTable.EXCEPT_ALL : SqlStdOperatorTable.EXCEPT;
        };
    }

    private List<String> allNames(List<Query> inputs, List<QueryBodyContext> parts) {
        if (syntax.UNION() == null) {
            throw Context.error(syntax.NAME(), "Only a UNION can be BY NAME.", "List the columns in the same order.");
        }
        Map<String, String> names = new LinkedHashMap<>();
        for (int input = 0; input < inputs.size(); input++) {
            Set<String> own = new HashSet<>();
            for (String name : inputs.get(input).names()) {
                if (!own.add(name.toLowerCase(Locale.ROOT))) {
                    throw Context.error(
                            parts.get(input), "This query has two columns named '" + name + "'.", "Rename one.");
                }
                names.putIfAbsent(name.toLowerCase(Locale.ROOT), name);
            }
        }
        return List.copyOf(names.values());
    }

    private static List<Expr> byName(Query input, List<String> names) {
        Map<String, Expr> own = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        IntStream.range(0, input.names().size())
                .forEach(column ->
                        own.put(input.names().get(column), input.values().get(column)));
        return names.stream()
                .map(name -> own.getOrDefault(name, Literals.nothing().value()))
                .toList();
    }

    /** Anything can meet text, as text. */
    private Type typeOf(List<List<Expr>> values, int column) {
        List<Argument> all =
                values.stream().map(own -> Argument.of(own.get(column))).toList();
        boolean hasText = all.stream().anyMatch(value -> value.type().kind() == Kind.STRING);
        return hasText ? Type.STRING : queries.context().at(syntax, binder -> Coercion.commonType(all));
    }
}
