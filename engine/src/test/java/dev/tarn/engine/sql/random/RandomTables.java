package dev.tarn.engine.sql.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Small Parquet files with the same columns, and many nulls. */
public final class RandomTables {
    static final List<String> FILES =
            List.of("few.parquet", "few.parquet", "more.parquet", "more.parquet", "none.parquet");
    static final List<Term> COLUMNS = List.of(
            new Term("i", Domain.INTEGER),
            new Term("j", Domain.INTEGER),
            new Term("s", Domain.VARCHAR),
            new Term("b", Domain.BOOLEAN),
            new Term("m", Domain.DECIMAL),
            new Term("x", Domain.DOUBLE),
            new Term("d", Domain.DATE));

    private RandomTables() {}

    /** The statements that write them. */
    public static String script(long seed) {
        var choose = new Choices(seed);
        return file("few.parquet", 5, choose) + file("more.parquet", 11, choose) + file("none.parquet", 0, choose);
    }

    private static String file(String name, int rows, Choices choose) {
        Supplier<String> row = () -> COLUMNS.stream()
                .map(column -> "CAST("
                        + (choose.oneIn(5)
                                ? "NULL"
                                : choose.among(column.domain().literals())) + " AS "
                        + column.domain().sqlName() + ")")
                .collect(joining(", ", "(", ")"));
        return "COPY (FROM (VALUES %s) t(%s) LIMIT %d) TO '%s';\n"
                .formatted(
                        Stream.generate(row).limit(rows + 1L).collect(joining(", ")),
                        Choices.list(COLUMNS),
                        rows,
                        name);
    }
}
