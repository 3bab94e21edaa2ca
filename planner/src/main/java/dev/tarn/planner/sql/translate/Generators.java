package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Argument;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.tree.ParseTree;

/** The functions that give several rows, or several columns, where they stand among a SELECT's values. */
record Generators(Expressions expressions, ParseTree place) {
    static final Set<String> NAMES =
            Set.of("unnest", "explode", "posexplode", "generate_subscripts", "regexp_split_to_table");

    /** Its one column has no name, unless it is a struct's field or one of Spark's pair. */
    List<Stars.Column> columnsOf(String name, List<Argument> arguments) {
        if (name.equals("regexp_split_to_table")) {
            return List.of(elements("", expressions.call(place, "regexp_split_to_array", arguments)));
        }
        if (name.equals("generate_subscripts")) {
            if (arguments.size() != 2 || option(arguments.get(1)) != 1) {
                throw Context.error(
                        place,
                        "generate_subscripts takes a list and the dimension 1.",
                        "Write generate_subscripts(list, 1).");
            }
            return List.of(elements("", places(arguments.get(0), 1)));
        }
        if (arguments.isEmpty()) {
            throw Context.error(place, name + " takes a list.", "Give it one.");
        }
        Argument value = arguments.get(0);
        long levels = levels(arguments.subList(1, arguments.size()));
        if (name.equals("posexplode")) {
            return List.of(elements("pos", places(value, 0)), elements("col", value));
        }
        if (name.equals("explode") && value.type().kind() == Kind.MAP) {
            return List.of(
                    elements("key", expressions.call(place, "map_keys", value)),
                    elements("value", expressions.call(place, "map_values", value)));
        }
        if (value.type().kind() != Kind.RECORD) {
            do {
                value = Argument.of(elements("", value).value());
            } while (--levels > 0 && value.type().kind() == Kind.ARRAY);
        }
        return levels > 0 && value.type().kind() == Kind.RECORD
                ? new Stars(expressions).fieldsOf(value, levels, place)
                : List.of(new Stars.Column("", value.value(), ""));
    }

    /** For a call inside an expression. */
    Argument valueOf(String name, List<Argument> arguments) {
        Stars.Column first = columnsOf(name, arguments).get(0);
        if (!first.name().isEmpty()) {
            throw Context.error(
                    place,
                    "This gives columns of its own, so it cannot stand inside an expression.",
                    "Select it by itself in a subquery.");
        }
        return Argument.of(first.value());
    }

    private long levels(List<Argument> options) {
        long levels = 1;
        long most = 0;
        for (Argument option : options) {
            switch (option.label().toLowerCase(Locale.ROOT)) {
                case "recursive" -> levels = option(option) != 0 ? Long.MAX_VALUE : 1;
                case "max_depth" -> {
                    most = option(option);
                    if (most < 1) {
                        throw Context.error(place, "max_depth is less than 1.", "Use 1 or more.");
                    }
                }
                default ->
                    throw Context.lacking(
                            place,
                            "options of UNNEST other than recursive and max_depth",
                            "Give it one list or struct.");
            }
        }
        return most > 0 ? most : levels;
    }

    private long option(Argument option) {
        Context context = expressions.scope().context();
        return context.constantOf(context.at(place, binder -> binder.cast(option.value(), Type.LONG)), place)
                .orElseThrow(
                        () -> Context.error(place, "The options of this must be constants.", "Write their values out."))
                .bits();
    }

    /** A number for each of the list's elements, counting from {@code first}. */
    Argument places(Argument list, int first) {
        Argument start = Argument.of(Expr.Constant.of(Kind.LONG, first));
        Argument length = expressions.call(place, "len", Argument.of(listOf(list.value(), place)));
        return expressions.call(place, "range", start, expressions.call(place, "+", length, start));
    }

    private Stars.Column elements(String name, Argument given) {
        Expr list = expressions.references().outsideLambda(listOf(given.value(), place), place);
        return new Stars.Column(
                name,
                expressions
                        .scope()
                        .pending()
                        .add(new Pending.Unnested(list), list.type().element()),
                "");
    }

    static Expr listOf(Expr value, ParseTree place) {
        if (value.type().kind() == Kind.UNKNOWN) {
            return Expr.Constant.nullOf(Type.listOf(Type.UNKNOWN));
        }
        if (value.type().kind() != Kind.ARRAY) {
            throw Context.error(
                    place,
                    "This takes a list, and not a " + SqlTypes.nameOf(value.type()) + ".",
                    "Make one, as with string_split or map_entries.");
        }
        return value;
    }
}
