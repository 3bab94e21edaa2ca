package dev.tarn.engine.sql.suite;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.Rows;
import dev.tarn.engine.sql.SqlOracle;
import dev.tarn.engine.sql.SqlOracle.Answer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs one file's statements. Only DuckDB runs those that make or change tables, and Tarn is handed each table through Parquet
 * when a query names it, so both read the same rows.
 */
final class Replay implements AutoCloseable {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(Long.getLong("tarn.seconds", 10));
    private static final int MOST_ROWS = 20_000;
    private static final Pattern QUERY =
            pattern("^(\\s|\\(|--[^\\n]*)*(select|from|with|values|table|pivot|unpivot)\\b");
    private static final Pattern CHANGE =
            pattern("^\\s*((create( or replace)?( temp| temporary)?|drop|alter) (table|view|type|sequence)"
                    + "|insert|update|delete|truncate)\\b");
    private static final Pattern ZONE = pattern("^\\s*set time ?zone\\b[^;]*;?\\s*$");
    private static final Pattern OUTSIDE =
            pattern("\\b(install|load|attach|copy|export|import|pragma|call|getenv|glob\\s*\\(|read_\\w+|\\w+_scan)\\b"
                    + "|://|\\.(csv|parquet|json|db|gz)\\b|_DIR\\b|;\\s*set\\b");
    private static final Pattern LARGE =
            pattern("\\b(range|generate_series|repeat)\\s*\\([^)]*(\\d[\\d_]{5}|\\d{4}\\s*\\*)");
    private static final Pattern UNFIT = pattern(
            "\\b(random|using sample|tablesample|uuid\\w*|gen_random_uuid|now|today|nextval|current_\\w+|duckdb_\\w+|pragma_\\w+"
                    + "|test_all_types|test_vector_types|sql_auto_complete|stats|sleep\\w*)\\b|\\bwith\\b.*\\b(insert|update|delete|merge)\\s");
    private static final Pattern NO_ORACLE = pattern("interrupt|out of memory|table with name \\S+ does not exist");
    private static final Pattern ORDERED = pattern("order\\s+by[^)]*$");
    private static final Pattern LOST_IN_PARQUET = pattern("hugeint|interval");

    private final SqlOracle oracle;
    private final Path root;
    private final Set<String> handed = new HashSet<>();
    private final Set<String> current = new HashSet<>();
    private Optional<List<String>> tables = Optional.empty();

    Replay(Sandbox sandbox) throws IOException, SQLException {
        root = sandbox.root();
        oracle = new SqlOracle(sandbox, RunMode.ONE_AU).within(TIME_LIMIT);
        Answer confined = oracle.onDuckDb(
                "SET memory_limit = '500MB'; SET temp_directory = ''; SET autoload_known_extensions = false;"
                        + " SET lambda_syntax = 'ENABLE_SINGLE_ARROW'; SET allowed_directories = ['" + root
                        + "']; SET enable_external_access = false");
        if (confined.failed()) {
            throw new SQLException(confined.failure());
        }
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    static boolean isQuery(String statement) {
        return QUERY.matcher(statement).find();
    }

    private static boolean isSkipped(String statement) {
        return OUTSIDE.matcher(statement).find() || LARGE.matcher(statement).find();
    }

    /** Settings other than the zone are left out, so both engines have their defaults. So are collations, which Parquet loses. */
    void prepare(String statement) {
        if (isSkipped(statement) || statement.toLowerCase(Locale.ROOT).contains("collate")) {
            return;
        }
        if (CHANGE.matcher(statement).find()) {
            oracle.onDuckDb(statement);
            current.clear();
            tables = Optional.empty();
        } else if (ZONE.matcher(statement).find() && !oracle.onTarn(statement).failed()) {
            oracle.onDuckDb(statement);
        }
    }

    Finding compare(String query) {
        Answer duck;
        try {
            if (isSkipped(query) || UNFIT.matcher(query).find() || !handTables(query)) {
                return new Finding(Verdict.SKIPPED, query, "", "");
            }
            duck = oracle.onDuckDb(query);
        } catch (RuntimeException unreadable) {
            return new Finding(Verdict.SKIPPED, query, "", unreadable.toString());
        }
        boolean mayNeverEnd = duck.failed() && query.toLowerCase(Locale.ROOT).contains("recursive");
        if (NO_ORACLE.matcher(duck.failure()).find()
                || mayNeverEnd
                || rowsOf(duck).size() > MOST_ROWS) {
            return new Finding(Verdict.SKIPPED, query, "", duck.failure());
        }
        try {
            long start = System.nanoTime();
            Answer tarn = oracle.onTarn(query);
            boolean isLate = System.nanoTime() - start > TIME_LIMIT.toNanos();
            return new Finding(
                    isLate ? Verdict.TIMEOUT : verdict(query, tarn, duck), query, tarn.toString(), duck.toString());
        } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError crash) {
            String trace = Stream.of(ExceptionUtils.getRootCauseStackTrace(crash))
                    .limit(8)
                    .collect(Collectors.joining());
            return new Finding(Verdict.CRASH, query, trace, duck.toString());
        }
    }

    private Verdict verdict(String query, Answer tarn, Answer duck) {
        if (tarn.failure().matches("(?s).*(calcite|\\w+Exception|java\\.lang).*")) {
            return Verdict.CRASH;
        }
        if (tarn.failed()) {
            return duck.failed() ? Verdict.BOTH_REFUSE : Verdict.TARN_REFUSES;
        }
        if (duck.failed() || duck.rows().isEmpty() || tarn.rows().isEmpty()) {
            return Verdict.DUCKDB_REFUSES;
        }
        Rows ours = tarn.rows().orElseThrow();
        Rows theirs = duck.rows().orElseThrow();
        var values = new Answer(Optional.of(new Rows(theirs.names(), theirs.types(), ours.values())), "");
        if (oracle.difference(values, duck, false).isPresent()) {
            return Verdict.DIFFERENT;
        }
        if (oracle.difference(values, duck, ORDERED.matcher(query).find()).isPresent()) {
            return Verdict.OTHER_ORDER;
        }
        if (!ours.types().equals(theirs.types())) {
            return Verdict.OTHER_TYPES;
        }
        return ours.names().equals(theirs.names()) ? Verdict.SAME : Verdict.OTHER_NAMES;
    }

    private static List<List<@Nullable Object>> rowsOf(Answer answer) {
        return answer.rows().map(Rows::values).orElse(List.of());
    }

    private List<String> firstColumn(String query) {
        return rowsOf(oracle.onDuckDb(query)).stream()
                .map(row -> String.valueOf(row.get(0)))
                .toList();
    }

    /** False if one that the query names is too large, or has a type that Tarn lacks. */
    private boolean handTables(String query) {
        if (tables.isEmpty()) {
            tables = Optional.of(
                    firstColumn(
                            "SELECT lower(table_name) FROM duckdb_tables() UNION SELECT lower(view_name) FROM duckdb_views() WHERE NOT internal"));
        }
        for (String word : query.toLowerCase(Locale.ROOT).split("\\W+", -1)) {
            if (!tables.orElseThrow().contains(word)) {
                if (handed.remove(word)) {
                    oracle.onTarn("DROP VIEW " + quoted(word));
                }
            } else if (!current.contains(word) && !hand(word)) {
                return false;
            }
        }
        return true;
    }

    private boolean hand(String table) {
        List<String> written = new ArrayList<>();
        List<String> read = new ArrayList<>();
        for (List<@Nullable Object> column : rowsOf(oracle.onDuckDb("DESCRIBE " + quoted(table)))) {
            String name = quoted(String.valueOf(column.get(0)));
            String type = String.valueOf(column.get(1));
            written.add(name + (LOST_IN_PARQUET.matcher(type).find() ? "::VARCHAR" : "") + " AS c" + written.size());
            read.add("CAST(c" + read.size() + " AS " + type + ") AS " + name);
        }
        List<String> count = firstColumn("SELECT count(*) FROM " + quoted(table));
        boolean isHanded = !count.isEmpty()
                && Long.parseLong(count.get(0)) <= MOST_ROWS
                && !oracle.onDuckDb("COPY (SELECT %s FROM %s) TO '%s.parquet'"
                                .formatted(String.join(", ", written), quoted(table), root.resolve(table)))
                        .failed()
                && !oracle.onTarn("CREATE OR REPLACE TEMP VIEW %s AS SELECT %s FROM '%s.parquet'"
                                .formatted(quoted(table), String.join(", ", read), table))
                        .failed();
        if (isHanded) {
            handed.add(table);
            current.add(table);
        }
        return isHanded;
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public void close() throws SQLException {
        oracle.close();
    }
}
