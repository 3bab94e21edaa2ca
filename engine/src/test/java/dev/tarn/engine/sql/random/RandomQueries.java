package dev.tarn.engine.sql.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries over the {@link RandomTables}, which may read some outer columns. {@code depth} bounds their nesting. */
public record RandomQueries(Choices choose, List<Term> outer, int depth) {
    private record From(String text, List<Term> columns) {}

    public static String of(long seed) {
        var choose = new Choices(seed);
        return new RandomQueries(choose, List.of(), 1 + choose.below(2)).query(choose.several(1, 3, choose::domain));
    }

    private RandomQueries inner(List<Term> visible) {
        return new RandomQueries(choose, visible, depth - 1);
    }

    private static List<Term> both(List<Term> first, List<Term> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Its columns are named o0, o1 and so on. */
    String query(List<Domain> domains) {
        if (depth > 0 && choose.oneIn(8)) {
            return "(" + inner(outer).query(domains) + ")" + choose.among(" UNION", " UNION", " INTERSECT", " EXCEPT")
                    + choose.among(" (", " ALL (") + inner(outer).query(domains) + ")";
        }
        String rows = select(domains, choose.oneIn(3), false);
        return choose.oneIn(6)
                ? rows + " ORDER BY ALL" + choose.among("", " DESC") + " LIMIT " + choose.among("1", "3", "2 OFFSET 1")
                : rows;
    }

    String scalar(Domain domain) {
        return choose.oneIn(3)
                ? "(" + select(List.of(domain), choose.oneIn(4), false) + " ORDER BY 1 LIMIT 1)"
                : "(" + select(List.of(domain), true, true) + ")";
    }

    private String select(List<Domain> domains, boolean isGrouped, boolean isOneRow) {
        From from = from();
        var own = new RandomExpressions(choose, from.columns(), 0);
        var all = new RandomExpressions(choose, both(from.columns(), outer), depth);
        List<String> tests = new ArrayList<>(choose.several(0, 1, () -> all.condition(2)));
        if (!outer.isEmpty() && !choose.oneIn(4)) {
            tests.add(link(own, new RandomExpressions(choose, outer, 0)));
        }
        String where = tests.isEmpty() ? "" : " WHERE " + String.join(" AND ", tests);
        if (!isGrouped) {
            return items(domains, domain -> choose.oneIn(8) ? own.window(domain) : all.of(domain, 2)) + " FROM "
                    + from.text() + where;
        }
        List<Term> keys = isOneRow
                ? List.of()
                : choose.several(0, 2, own::column).stream().distinct().toList();
        List<Term> results = new ArrayList<>(keys);
        for (Domain domain :
                Stream.concat(domains.stream(), Stream.of(Domain.INTEGER)).toList()) {
            results.add(new Term(own.aggregate(domain, () -> own.of(domain, 1), ""), domain));
        }
        var groups = new RandomExpressions(choose, both(results, outer), 0);
        var ofKeys = new RandomExpressions(choose, both(keys, outer), depth);
        String groupBy = keys.isEmpty()
                ? ""
                : " GROUP BY " + choose.among("(", "(", "ROLLUP (", "CUBE (") + Choices.list(keys) + ")";
        // With no aggregate and no keys, it would not be grouped.
        var isFirst = new AtomicBoolean(true);
        return items(
                        domains,
                        domain -> isFirst.getAndSet(false)
                                ? own.aggregate(domain, () -> own.leaf(domain), "")
                                : (choose.oneIn(4) ? ofKeys : groups).of(domain, 1))
                + " FROM " + from.text() + where + groupBy
                + (choose.oneIn(4) ? " HAVING " + (choose.oneIn(3) ? ofKeys : groups).condition(1) : "");
    }

    private String items(List<Domain> domains, Function<Domain, String> value) {
        return IntStream.range(0, domains.size())
                .mapToObj(index -> value.apply(domains.get(index)) + " AS o" + index)
                .collect(joining(", ", choose.oneIn(6) ? "SELECT DISTINCT " : "SELECT ", ""));
    }

    private String link(RandomExpressions one, RandomExpressions other) {
        Term column = one.column();
        return column.text()
                + (choose.oneIn(3) ? one.comparison() : " = ")
                + other.of(column.domain(), choose.oneIn(4) ? 1 : 0);
    }

    private From from() {
        From rows = table(outer);
        for (int joins = depth > 0 ? choose.below(3) : choose.below(4) / 3; joins > 0; joins--) {
            String kind = choose.among("", "", "LEFT", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI", "CROSS");
            boolean isLateral = kind.isEmpty() || kind.equals("CROSS");
            // DuckDB cannot correlate either side of an outer join.
            From right = table(isLateral ? both(rows.columns(), outer) : List.of());
            List<Term> columns = both(rows.columns(), right.columns());
            String on = link(
                            new RandomExpressions(choose, right.columns(), 0),
                            new RandomExpressions(choose, rows.columns(), 0))
                    + (choose.oneIn(3)
                            ? " AND " + new RandomExpressions(choose, columns, isLateral ? depth : 0).condition(1)
                            : "");
            rows = new From(
                    rows.text() + " " + kind + " JOIN " + right.text() + (kind.equals("CROSS") ? "" : " ON " + on),
                    kind.equals("SEMI") || kind.equals("ANTI") ? rows.columns() : columns);
        }
        return rows;
    }

    private From table(List<Term> visible) {
        String alias = choose.newName("t");
        if (depth > 0 && choose.oneIn(3)) {
            List<Domain> domains = choose.several(1, 3, choose::domain);
            return new From(
                    "(" + inner(choose.oneIn(2) ? visible : List.of()).query(domains) + ") " + alias,
                    IntStream.range(0, domains.size())
                            .mapToObj(index -> new Term(alias + ".o" + index, domains.get(index)))
                            .toList());
        }
        return new From(
                "'" + choose.among(RandomTables.FILES) + "' " + alias,
                RandomTables.COLUMNS.stream()
                        .map(column -> new Term(alias + "." + column.text(), column.domain()))
                        .toList());
    }
}
