package dev.tarn.planner.sql.translate;

import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.parser.grammar.SqlParser.AliasContext;
import dev.tarn.parser.grammar.SqlParser.ColumnNamesContext;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.sql.standard.Block;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a FROM, the names that it gives them, and any order that they have. */
record Source(Block block, List<Scope.Entry> entries, List<SortItem> order) {
    static Source unit(Context context) {
        return new Source(context.statement().unit(), List.of(), List.of());
    }

    /** The query's values must be its block's columns. A name that it repeats gets a number. */
    static Source of(Query query, String table, int shown) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<Scope.Entry> entries = new ArrayList<>();
        for (String name : query.names()) {
            String unique = name;
            for (int number = 1; !taken.add(unique); number++) {
                unique = name + "_" + number;
            }
            entries.add(new Scope.Entry(
                    table,
                    unique,
                    query.values().get(entries.size()),
                    entries.size() < shown ? Scope.Reach.EVERYWHERE : Scope.Reach.NAMED));
        }
        return new Source(query.block(), entries, query.order());
    }

    static Source of(Query query, String table) {
        return of(query.closed(), table, query.names().size());
    }

    List<Scope.Entry> shown() {
        return entries.stream()
                .filter(entry -> entry.reach() == Scope.Reach.EVERYWHERE)
                .toList();
    }

    /** As {@code SELECT *}. */
    Query toQuery() {
        return new Query(
                block,
                shown().stream().map(Scope.Entry::name).toList(),
                shown().stream().map(Scope.Entry::value).toList(),
                order);
    }

    Source aliased(@Nullable AliasContext alias) {
        if (alias == null) {
            return this;
        }
        String table = SqlText.name(alias.label() != null ? alias.label() : alias.name());
        Iterator<String> names = renamed(shown().stream().map(Scope.Entry::name).toList(), alias.columnNames())
                .iterator();
        return new Source(
                block,
                entries.stream()
                        .filter(entry -> entry.reach() != Scope.Reach.QUALIFIED)
                        .map(entry -> new Scope.Entry(
                                table,
                                entry.reach() == Scope.Reach.NAMED ? entry.name() : names.next(),
                                entry.value(),
                                entry.reach()))
                        .toList(),
                order);
    }

    /** The names, with the first of them replaced by those that are listed. */
    static List<String> renamed(List<String> names, @Nullable ColumnNamesContext listed) {
        List<String> given = listed == null ? List.of() : SqlText.names(listed.label());
        if (listed != null && given.size() > names.size()) {
            throw Context.error(
                    listed,
                    "These are " + given.size() + " names for " + names.size() + " columns.",
                    "Give no more names than columns.");
        }
        return Stream.concat(given.stream(), names.stream().skip(given.size())).toList();
    }
}
