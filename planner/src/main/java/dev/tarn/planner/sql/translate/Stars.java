package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser.ColumnSetContext;
import dev.tarn.parser.grammar.SqlParser.EachColumnContext;
import dev.tarn.parser.grammar.SqlParser.PrimaryContext;
import dev.tarn.parser.grammar.SqlParser.QualifiedNameContext;
import dev.tarn.parser.grammar.SqlParser.QueryContext;
import dev.tarn.parser.grammar.SqlParser.ReplacementContext;
import dev.tarn.parser.grammar.SqlParser.StarContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.csharp.Suggestions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** The columns that a star or a COLUMNS stands for. */
record Stars(Expressions expressions) {
    private static final Pattern GROUP = Pattern.compile("\\\\(\\d)");

    /** {@code pattern} is the regular expression that chose it, or empty. */
    record Column(String name, Expr value, String pattern) {}

    /** One reading of an expression: that in which its COLUMNS is this column, if it has any. */
    record Reading(Expressions expressions, @Nullable Column column) {}

    private Scope scope() {
        return expressions.scope();
    }

    List<Reading> readingsOf(ParseTree syntax) {
        List<ColumnSetContext> sets = setsIn(syntax);
        if (sets.isEmpty()) {
            return List.of(new Reading(expressions, null));
        }
        if (sets.stream().anyMatch(set -> !SqlText.areAlike(set, sets.get(0)))) {
            throw Context.error(syntax, "This has two COLUMNS that differ.", "Use the same one in both places.");
        }
        return of(sets.get(0)).stream()
                .map(column -> new Reading(expressions.with(column.value()), column))
                .toList();
    }

    private static List<ColumnSetContext> setsIn(ParseTree syntax) {
        List<ColumnSetContext> sets = new ArrayList<>();
        var waiting = new ArrayDeque<>(List.of(syntax));
        while (!waiting.isEmpty()) {
            ParseTree next = waiting.pop();
            if (next instanceof EachColumnContext each) {
                sets.add(each.columnSet());
            } else if (!(next instanceof QueryContext)) {
                IntStream.range(0, next.getChildCount())
                        .mapToObj(next::getChild)
                        .forEach(waiting::push);
            }
        }
        return sets;
    }

    /** In an alias, {@code \0} is the column's name and {@code \1} the first group of the pattern that chose it. */
    String nameOf(Column column, String alias, ParseTree place) {
        return GROUP.matcher(alias).replaceAll(group -> {
            if (column.pattern().isEmpty() && !group.group(1).equals("0")) {
                throw Context.error(
                        place,
                        "This alias names a group, but its COLUMNS has no pattern.",
                        "Write \\0 for the column's name.");
            }
            return Matcher.quoteReplacement(
                    group.group(1).equals("0")
                            ? column.name()
                            : constant(
                                            expressions.call(
                                                    place,
                                                    "regexp_extract",
                                                    Literals.text(column.name()),
                                                    Literals.text(column.pattern()),
                                                    Argument.of(Expr.Constant.of(
                                                            Kind.INT, Integer.parseInt(group.group(1))))),
                                            place)
                                    .text());
        });
    }

    List<Column> of(ColumnSetContext syntax) {
        if (syntax.star() != null) {
            return nonEmpty(of(syntax.star()), syntax);
        }
        Argument choice = expressions.visit(syntax.argument());
        Argument.LambdaBody lambda = choice.lambda();
        boolean isPattern = choice.type().kind() == Kind.STRING;
        if (!isPattern && choice.type().kind() != Kind.ARRAY && (lambda == null || lambda.parameterCount() != 1)) {
            throw Context.error(
                    syntax,
                    "COLUMNS takes a *, a pattern, a list of names or a lambda of one name.",
                    "Write one such as COLUMNS('^price').");
        }
        List<Scope.Entry> all = scope().source().shown();
        if (lambda == null && !isPattern) {
            return nonEmpty(listed(all, choice, syntax), syntax);
        }
        String pattern = isPattern ? constant(choice, syntax).text() : "";
        return nonEmpty(
                all.stream()
                        .filter(entry -> holds(
                                lambda == null
                                        ? expressions.call(
                                                syntax, "regexp_matches", Literals.text(entry.name()), choice)
                                        : Argument.of(lambda.over(List.of(Expr.Constant.of(entry.name())))),
                                syntax))
                        .map(entry -> new Column(entry.name(), entry.value(), pattern))
                        .toList(),
                syntax);
    }

    /** In the table's order. */
    private List<Column> listed(List<Scope.Entry> all, Argument names, ParseTree place) {
        Expr texts = scope().context().at(place, binder -> binder.cast(names.value(), Type.listOf(Type.STRING)));
        Set<Scope.Entry> chosen = new HashSet<>();
        if (Boxing.valueOf(constant(Argument.of(texts), place)) instanceof List<?> list) {
            list.forEach(name -> chosen.addAll(matching(all, List.of(String.valueOf(name)), place)));
        }
        return all.stream()
                .filter(chosen::contains)
                .map(entry -> new Column(entry.name(), entry.value(), ""))
                .toList();
    }

    private static List<Column> nonEmpty(List<Column> columns, ParseTree place) {
        if (columns.isEmpty()) {
            throw Context.error(place, "This chooses no column.", "DESCRIBE the table to see its columns.");
        }
        return columns;
    }

    private Expr.Constant constant(Argument value, ParseTree place) {
        return scope().context()
                .constantOf(value.value(), place)
                .orElseThrow(() -> Context.error(
                        place,
                        "Columns are chosen by their names, and not by their values.",
                        "Use only constants here."));
    }

    private boolean holds(Argument test, ParseTree place) {
        return constant(expressions.call(place, "$is_true", test), place).bits() != 0;
    }

    List<Column> of(StarContext star) {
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
        List<Column> columns = entries.stream()
                .filter(entry -> star.operator == null || isLike(entry.name(), star))
                .map(entry -> new Column(renamed.getOrDefault(entry, entry.name()), entry.value(), ""))
                .toList();
        return star.operator == null ? columns : nonEmpty(columns, star);
    }

    private boolean isLike(String name, StarContext star) {
        Argument test = expressions.call(
                star,
                Operators.functionOf(star.operator.getText()),
                Literals.text(name),
                Literals.text(SqlText.string(star.STRING())));
        return holds(test, star) == (star.NOT() == null);
    }

    private static List<Scope.Entry> matching(List<Scope.Entry> entries, List<String> parts, ParseTree place) {
        String name = parts.get(parts.size() - 1);
        List<Scope.Entry> found = entries.stream()
                .filter(entry -> entry.name().equalsIgnoreCase(name)
                        && (parts.size() == 1 || entry.table().equalsIgnoreCase(parts.get(parts.size() - 2))))
                .toList();
        if (found.isEmpty()) {
            String written = String.join(".", parts);
            throw Context.error(
                    place,
                    "The * has no column '" + written + "'.",
                    Suggestions.instead(
                            written, entries.stream().map(Scope.Entry::name).toList()));
        }
        return found;
    }

    private List<Scope.Entry> entriesOf(StarContext star) {
        if (star.qualifiedName() != null) {
            return entriesOf(star.qualifiedName());
        }
        if (scope().source().entries().isEmpty()) {
            throw Context.error(star, "A * needs a FROM.", "Add one.");
        }
        return scope().source().shown();
    }

    /** Of a table or a struct. */
    private List<Scope.Entry> entriesOf(QualifiedNameContext owner) {
        List<String> parts = SqlText.parts(owner);
        List<Scope.Entry> ofTable = scope().columnsOf(parts.get(parts.size() - 1));
        if (!ofTable.isEmpty()) {
            return ofTable;
        }
        Argument struct = expressions
                .references()
                .find(parts, owner)
                .filter(value -> value.type().kind() == Kind.RECORD)
                .orElseThrow(() -> Context.error(
                        owner,
                        "There is no table or struct '" + String.join(".", parts) + "' here.",
                        "Check the aliases in FROM."));
        return fieldsOf(struct, 1, owner).stream()
                .map(field -> new Scope.Entry("", field.name(), field.value(), Scope.Reach.EVERYWHERE))
                .toList();
    }

    /** A field that is a struct gives its own in its place, down to that many levels. */
    List<Column> fieldsOf(Argument struct, long levels, ParseTree place) {
        List<Column> columns = new ArrayList<>();
        List<String> names = struct.type().properties();
        for (int number = 1; number <= names.size(); number++) {
            Argument field = expressions.call(
                    place, "struct_extract_at", struct, Argument.of(Expr.Constant.of(Kind.LONG, number)));
            String name = names.get(number - 1);
            columns.addAll(
                    levels > 1 && field.type().kind() == Kind.RECORD
                            ? fieldsOf(field, levels - 1, place)
                            : List.of(new Column(name.isEmpty() ? "element" + number : name, field.value(), "")));
        }
        return columns;
    }
}
