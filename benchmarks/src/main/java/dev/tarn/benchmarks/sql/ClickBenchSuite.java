package dev.tarn.benchmarks.sql;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** ClickBench's queries and columns, from a checkout of it. Its data is not to be had, so each value is made from the row's number. */
public record ClickBenchSuite(Path checkout, long rows) implements Suite {
    private static final Pattern COLUMN =
            Pattern.compile("(?m)^\\s+(\\w+) (BIGINT|INTEGER|SMALLINT|TEXT|VARCHAR|CHAR|TIMESTAMP|Date|DATE)\\b");

    /** Of the columns whose values the queries depend on. {@code #} is a hash of the row and the column. */
    private static final Map<String, String> VALUES = Map.ofEntries(
            Map.entry("WatchID", "# >> 1"),
            Map.entry(
                    "UserID",
                    "CASE WHEN # % 100000 = 0 THEN 435090932899640449 ELSE hash(# % (ROWS // 6 + 1)) >> 1 END"),
            Map.entry("ClientIP", "hash(# % (ROWS // 10 + 1)) % 2000000000"),
            Map.entry("CounterID", "CASE WHEN # % 8 = 0 THEN 62 ELSE (# >> 8) % (1 + (# >> 32) % 3000) END"),
            Map.entry("RegionID", "(# >> 8) % (1 + (# >> 32) % 9000)"),
            Map.entry("EventDate", "DATE '2013-07-01' + CAST(n * 31 // ROWS AS INTEGER)"),
            Map.entry("EventTime", "TIMESTAMP '2013-07-01' + to_seconds(n * 2678400 // ROWS)"),
            Map.entry("ResolutionWidth", "800 + # % 1200"),
            Map.entry("TraficSourceID", "CAST(# % 9 AS INTEGER) - 1"),
            Map.entry("URLHash", "CASE WHEN # % 50 = 0 THEN 2868770270353813622 ELSE # >> 40 END"),
            Map.entry("RefererHash", "CASE WHEN # % 50 = 0 THEN 3594120000172545465 ELSE # >> 40 END"),
            Map.entry(
                    "SearchPhrase",
                    "CASE WHEN # % 8 = 0 THEN 'phrase ' || ((# >> 8) % (1 + (# >> 32) % (ROWS // 10 + 1))) ELSE '' END"),
            Map.entry("MobilePhoneModel", "CASE WHEN # % 16 = 0 THEN 'model ' || (# >> 8) % 160 ELSE '' END"),
            Map.entry("URL", address("CASE WHEN # % 500 = 0 THEN 'google' ELSE 'site' END")),
            Map.entry("Referer", address("'www.from'")),
            Map.entry(
                    "Title",
                    "CASE WHEN # % 300 = 0 THEN 'Google ' ELSE 'Страница ' END || (# >> 8) % (1 + (# >> 32) % (ROWS // 8 + 1))"));

    private static String address(String host) {
        return "'http://' || " + host
                + " || (# >> 8) % (1 + (# >> 40) % 200) || '.example/a/long/way/to/a/page?id=' || (# >> 20) % (ROWS // 500 + 1)";
    }

    @Override
    public Map<String, String> queries() throws IOException {
        Map<String, String> queries = new LinkedHashMap<>();
        Files.readAllLines(checkout.resolve("duckdb/queries.sql"))
                .forEach(line -> queries.put("q" + queries.size(), line));
        return queries;
    }

    @Override
    public List<String> tables() {
        return List.of("hits");
    }

    @Override
    public void write(Path folder) throws IOException, SQLException {
        String columns = COLUMN.matcher(Files.readString(checkout.resolve("duckdb/create.sql")))
                .results()
                .map(column -> "CAST(" + valueOf(column.group(1), column.group(2)) + " AS " + column.group(2) + ") AS "
                        + column.group(1))
                .collect(Collectors.joining(", "));
        DuckDb.run("COPY (SELECT %s FROM range(%d) numbers(n)) TO %s"
                .formatted(columns, rows, DuckDb.quoted(folder.resolve("hits.parquet"))));
    }

    /** Any other column is mostly zero or empty. */
    private String valueOf(String name, String type) {
        String usual = switch (type) {
            case "TIMESTAMP" -> requireNonNull(VALUES.get("EventTime"));
            case "TEXT", "VARCHAR", "CHAR" -> "CASE WHEN # % 10 = 0 THEN 'text ' || (# >> 8) % 100 ELSE '' END";
            default -> "CASE WHEN # % 10 = 0 THEN (# >> 8) % 60 ELSE 0 END";
        };
        return VALUES.getOrDefault(name, usual)
                .replace("#", "hash(n, '" + name + "')")
                .replace("ROWS", Long.toString(rows));
    }
}
