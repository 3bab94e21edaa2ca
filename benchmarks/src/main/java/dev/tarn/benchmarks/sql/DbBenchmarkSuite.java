package dev.tarn.benchmarks.sql;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The ten groupings and five joins of db-benchmark, on tables of its shapes. A result that is as large as its input is
 * summed up, column by column.
 */
public record DbBenchmarkSuite(long rows) implements Suite {
    private static final String PAIRS =
            "SELECT count(*), sum(v1), sum(v2), max(x.id3), max(x.id4), max(x.id5), max(x.id6), max(y.id1), max(y.id4) FROM x ";

    private static final List<String> GROUPINGS = List.of(
            "SELECT id1, sum(v1) FROM g GROUP BY id1",
            "SELECT id1, id2, sum(v1) FROM g GROUP BY id1, id2",
            "SELECT id3, sum(v1), avg(v3) FROM g GROUP BY id3",
            "SELECT id4, avg(v1), avg(v2), avg(v3) FROM g GROUP BY id4",
            "SELECT id6, sum(v1), sum(v2), sum(v3) FROM g GROUP BY id6",
            "SELECT id4, id5, median(v3), stddev(v3) FROM g GROUP BY id4, id5",
            "SELECT id3, max(v1) - min(v2) FROM g GROUP BY id3",
            "SELECT id6, v3 FROM (SELECT id6, v3, row_number() OVER (PARTITION BY id6 ORDER BY v3 DESC) AS place FROM g WHERE v3 IS NOT NULL) WHERE place <= 2",
            "SELECT id2, id4, round(pow(corr(v1, v2), 2), 9) FROM g GROUP BY id2, id4",
            "SELECT count(*), max(id1), max(id2), max(id3), sum(id4), sum(id5), sum(id6), max(total), max(n) FROM "
                    + "(SELECT id1, id2, id3, id4, id5, id6, sum(v3) AS total, count(*) AS n FROM g GROUP BY ALL)");

    private static final List<String> JOINS = List.of(
            PAIRS + "JOIN small y ON x.id1 = y.id1",
            PAIRS + "JOIN medium y ON x.id2 = y.id2",
            PAIRS + "LEFT JOIN medium y ON x.id2 = y.id2",
            PAIRS + "JOIN medium y ON x.id5 = y.id5",
            PAIRS + "JOIN big y ON x.id3 = y.id3");

    @Override
    public Map<String, String> queries() {
        Map<String, String> queries = new LinkedHashMap<>();
        GROUPINGS.forEach(query -> queries.put("g" + (queries.size() + 1), query));
        JOINS.forEach(query -> queries.put("j" + (queries.size() - GROUPINGS.size() + 1), query));
        return queries;
    }

    @Override
    public List<String> tables() {
        return List.of("g", "x", "small", "medium", "big");
    }

    /** A tenth of each joined table's keys have no partner. */
    @Override
    public void write(Path folder) throws SQLException {
        long few = Math.max(10, rows / 1_000_000);
        long some = Math.max(10, rows / 1000);
        String random = "(hash(n, '%s') %% %d + 1)::INTEGER";
        String real = "hash(n, '%s') %% 100000000 / 1e6";
        String unique = "(n * 2654435761 %% %1$d + 1 + %2$d)::INTEGER";
        write(
                folder,
                "g",
                rows,
                String.join(
                        ", ",
                        "printf('id%03d', " + random.formatted("a", 100) + ") AS id1",
                        "printf('id%03d', " + random.formatted("b", 100) + ") AS id2",
                        "printf('id%010d', " + random.formatted("c", rows / 100 + 1) + ") AS id3",
                        random.formatted("d", 100) + " AS id4",
                        random.formatted("e", 100) + " AS id5",
                        random.formatted("f", rows / 100 + 1) + " AS id6",
                        random.formatted("g", 5) + " AS v1",
                        random.formatted("h", 15) + " AS v2",
                        real.formatted("i") + " AS v3"));
        String first = random.formatted("a", few);
        String second = random.formatted("b", some);
        String v2 = real.formatted("d") + " AS v2";
        write(folder, "x", rows, keys(first, second, unique.formatted(rows, 0)) + real.formatted("c") + " AS v1");
        write(folder, "small", few, keys(unique.formatted(few, few / 10)) + v2);
        write(folder, "medium", some, keys(first, unique.formatted(some, some / 10)) + v2);
        write(
                folder,
                "big",
                rows,
                keys(first, second, "(n * 1000003 % " + rows + " + " + rows / 10 + ")::INTEGER") + v2);
    }

    /** Each is there as a number and as text. */
    private static String keys(String... numbers) {
        return IntStream.range(0, numbers.length)
                .mapToObj(key -> "%1$s AS id%2$d, 'id' || %1$s AS id%3$d, ".formatted(numbers[key], key + 1, key + 4))
                .collect(Collectors.joining());
    }

    private static void write(Path folder, String table, long rows, String columns) throws SQLException {
        DuckDb.run("COPY (SELECT %s FROM range(%d) numbers(n)) TO %s"
                .formatted(columns, rows, DuckDb.quoted(Storage.PARQUET.fileOf(table, folder))));
    }
}
