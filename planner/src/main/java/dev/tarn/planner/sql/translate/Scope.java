package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.grammar.SqlParser.WindowContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;

/** The names that one SELECT's expressions can use, and the columns that they have asked it for. */
final class Scope {
    enum Reach {
        EVERYWHERE,
        /** Only with its table, since a USING has merged it with another. */
        QUALIFIED,
        /** Not by a star. */
        NAMED
    }

    record Entry(String table, String name, Expr value, Reach reach) {
        Entry reaching(Reach other) {
            return new Entry(table, name, value, other);
        }
    }

    private final Context context;
    private final Source source;
    private final Pending pending;
    private final Map<String, List<Entry>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Argument> aliases = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, WindowContext> windows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<ParserRuleContext, Expr> scalarSubqueries = new LinkedHashMap<>();
    private Predicate<Expr> isUngrouped = column -> false;

    Scope(Context context, Source source) {
        this.context = context;
        this.source = source;
        pending = new Pending(context.statement(), this::nameOf);
        source.entries()
                .forEach(entry -> byName.computeIfAbsent(entry.name(), name -> new ArrayList<>())
                        .add(entry));
    }

    Context context() {
        return context;
    }

    Source source() {
        return source;
    }

    Pending pending() {
        return pending;
    }

    Map<String, WindowContext> windows() {
        return windows;
    }

    /** The value of each that has been typed so far. */
    Map<ParserRuleContext, Expr> scalarSubqueries() {
        return scalarSubqueries;
    }

    void addAlias(String name, Argument value) {
        aliases.put(name, value);
    }

    /** From here on, an alias goes before a column of its name that only an aggregate could read. */
    void preferAliasesTo(Predicate<Expr> ungrouped) {
        isUngrouped = ungrouped;
    }

    private Optional<String> nameOf(int column) {
        return source.entries().stream()
                .filter(entry -> entry.value().inputs().get(column))
                .map(Entry::name)
                .findFirst();
    }

    /** This scope, and then those around it. */
    Stream<Scope> outwards() {
        return Stream.iterate(this, Objects::nonNull, scope -> scope.context.outer());
    }

    List<Entry> entriesNamed(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** With an empty table, whichever has the name. */
    Optional<Entry> column(String table, String name, ParseTree place) {
        List<Entry> found = entriesNamed(name).stream()
                .filter(entry -> table.isEmpty()
                        ? entry.reach() != Reach.QUALIFIED
                        : entry.table().equalsIgnoreCase(table))
                .toList();
        if (found.size() > 1 && found.stream().anyMatch(entry -> entry.reach() != Reach.NAMED)) {
            found = found.stream().filter(entry -> entry.reach() != Reach.NAMED).toList();
        }
        if (found.size() > 1) {
            throw Context.error(
                    place,
                    "More than one table has a column '" + name + "'.",
                    found.stream().map(Entry::table).distinct().count() < found.size()
                                    || found.get(0).table().isEmpty()
                            ? "Give each table an alias of its own, and write that before the name."
                            : found.stream()
                                    .map(entry -> entry.table() + "." + entry.name())
                                    .collect(Collectors.joining(" or ", "Write ", ".")));
        }
        return found.stream().findFirst();
    }

    Optional<Argument> columnOrAlias(String name, boolean inAggregate, ParseTree place) {
        Optional<Argument> alias = Optional.ofNullable(aliases.get(name));
        if (alias.isPresent()
                && entriesNamed(name).stream()
                        .filter(entry -> entry.reach() != Reach.QUALIFIED)
                        .allMatch(entry -> !inAggregate && isUngrouped.test(entry.value()))) {
            return alias;
        }
        return column("", name, place).map(entry -> Argument.of(entry.value()));
    }

    List<Entry> columnsOf(String table) {
        return source.entries().stream()
                .filter(entry -> entry.table().equalsIgnoreCase(table) && entry.reach() != Reach.NAMED)
                .toList();
    }

    List<String> knownNames() {
        return Stream.concat(source.entries().stream().map(Entry::name), aliases.keySet().stream())
                .toList();
    }
}
