package dev.tarn.engine.sql.aggregate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.SqlOracle;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The table {@code t} in both engines. Its rows are numbered by {@code id}, and {@code g} puts them in groups of very
 * different sizes. Each other column has nulls and repeats of some values of its type.
 */
final class EdgeTable implements AutoCloseable {
    private static final int ROWS = 48;

    private record Values(String column, String type, List<String> texts) {
        Values(String column, String type, String texts) {
            this(column, type, List.of(texts.split(";", -1)));
        }
    }

    private static final List<Values> COLUMNS = List.of(
            new Values("n", "INTEGER", "-3;0;1;2;2;5;8;9"),
            new Values("k", "INTEGER", "0;1;2;4"),
            new Values("tiny", "TINYINT", "-128;127;0;-1;6"),
            new Values("big", "BIGINT", "9223372036854775807;-9223372036854775807;9223372036854775806;1;-5"),
            new Values("unsigned", "UBIGINT", "18446744073709551615;9223372036854775808;0;7"),
            new Values("huge", "HUGEINT", "1701411834604692317316873037158841057;-18446744073709551616;-1;3"),
            new Values("price", "DECIMAL(9,2)", "1.25;-2.50;9999999.99;0.01;0;17.33"),
            new Values("wide", "DECIMAL(30,4)", "12345678901234567890.1234;-0.0001;7.5;-99999999999999999999.9999"),
            new Values("x", "DOUBLE", "1.5;-2.25;0;100.125;3;7.75"),
            new Values("odd", "DOUBLE", "nan;inf;-inf;-0.0;1e300;2.5;-1"),
            new Values("single", "FLOAT", "1.5;-0.25;1024;3"),
            new Values("flag", "BOOLEAN", "true;false"),
            new Values("word", "VARCHAR", ";a;ab;B;日本;a,b"),
            new Values("bytes", "BLOB", ";\\x00;\\x00\\x00;\\xFF;a"),
            new Values("day", "DATE", "1969-12-31;2020-02-28;2020-02-29;2020-03-01;2020-03-30;2020-03-31"),
            new Values(
                    "moment",
                    "TIMESTAMP",
                    "1960-01-01 00:00:00.000001;2021-02-28 12:00;2021-03-30 23:00;2021-03-31 01:00;2021-03-31 02:00"),
            new Values("clock", "TIME", "03:00:00;04:00:00.000001;12:30:00;13:00:00"),
            new Values("span", "INTERVAL", "1 month;3 days;-2 hours;1 year 1 day 1 microsecond"),
            new Values("items", "INTEGER[]", "[];[1];[1, NULL];[1, 2];[-1, 300];[NULL]"),
            new Values("pair", "STRUCT(a INTEGER, b VARCHAR)", "{a: 1, b: x};{a: 1, b: NULL};{a: -256, b: y}"));

    private final SqlOracle oracle;

    EdgeTable(Path folder) throws IOException, SQLException {
        var random = new SplittableRandom(1);
        String rows = IntStream.range(0, ROWS)
                .mapToObj(id -> COLUMNS.stream()
                        .map(values -> id == 0 || random.nextInt(6) == 0
                                ? "NULL"
                                : "'"
                                        + values.texts()
                                                .get(random.nextInt(
                                                        values.texts().size())) + "'")
                        .collect(joining(", ", "(" + id + ", " + groupOf(id) + ", ", ")")))
                .collect(joining(", "));
        oracle = new SqlOracle(new Sandbox(folder), RunMode.ONE_AU)
                .ignoringNames()
                .setUp("CREATE TABLE t AS SELECT id, g, %s FROM (VALUES %s) v(id, g, %s)"
                        .formatted(
                                COLUMNS.stream()
                                        .map(values -> "%s::%s AS %1$s".formatted(values.column(), values.type()))
                                        .collect(joining(", ")),
                                rows,
                                String.join(", ", columns())));
    }

    /** The first group is one row of nulls, and each next one is twice as large. The last has no key. */
    private static String groupOf(int id) {
        return id >= 32 ? "NULL" : Integer.toString(Integer.SIZE - Integer.numberOfLeadingZeros(id));
    }

    static List<String> columns() {
        return COLUMNS.stream().map(Values::column).toList();
    }

    SqlOracle oracle() {
        return oracle;
    }

    String planOf(String query) {
        return String.join(
                "\n",
                oracle.in(RunMode.ONE_AU, true)
                        .onTarn("EXPLAIN " + query)
                        .rows()
                        .orElseThrow()
                        .lines());
    }

    /** The query has a {@code %s} for the calls. If the answers differ, each call is tried alone, so as to name it. */
    void assertAgrees(RunMode mode, String query, List<String> calls) {
        oracle.in(mode, true);
        Optional<String> difference = differenceOf(query.formatted(String.join(", ", calls)));
        if (difference.isPresent()) {
            List<String> ofEach = calls.stream()
                    .flatMap(call -> differenceOf(query.formatted(call)).stream())
                    .toList();
            fail("In %s: %s", mode, ofEach.isEmpty() ? difference.orElseThrow() : String.join("\n", ofEach));
        }
    }

    private Optional<String> differenceOf(String sql) {
        SqlOracle.Answer tarn = oracle.onTarn(sql);
        SqlOracle.Answer duckDb = oracle.onDuckDb(sql);
        return (tarn.failed() || duckDb.failed()
                        ? Optional.of(tarn.failure() + duckDb.failure())
                        : oracle.difference(tarn, duckDb, false))
                .map(what -> sql + "\n    " + what);
    }

    @Override
    public void close() throws SQLException {
        oracle.close();
    }
}
