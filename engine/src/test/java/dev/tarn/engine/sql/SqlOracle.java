package dev.tarn.engine.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.ResultFormat;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.SqlSession;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs the same text on Tarn and on DuckDB, and compares the names, types and rows of its last query. Both find their files in
 * the sandbox's root, and each keeps its tables from one call to the next. {@code ROOT} stands for the folder in which each writes.
 */
public final class SqlOracle implements AutoCloseable {
    private static final int MOST_ROWS_SHOWN = 12;
    private static final double DOUBLE_TOLERANCE = 1e-9;
    private static final double FLOAT_TOLERANCE = 1e-5;

    /** Takes the place of every {@link RunMode} while a {@link SqlSuite} runs. */
    static Optional<OtherHost> otherHost = Optional.empty();

    record OtherHost(Supplier<Engine> engines, int au) {}

    private final Sandbox sandbox;
    private final Connection duckDb;
    private final SqlSession session;
    private Engine engine;
    private int au;
    private boolean comparesNames = true;
    private Optional<Duration> timeLimit = Optional.empty();

    /** The last query's rows, or else why there are none. */
    public record Answer(Optional<Rows> rows, String failure) {
        public boolean failed() {
            return !failure.isEmpty();
        }

        @Override
        public String toString() {
            return rows.map(given -> given.heading() + " (" + given.values().size() + " rows)"
                            + given.lines().stream()
                                    .limit(MOST_ROWS_SHOWN)
                                    .map(line -> "\n    " + line)
                                    .collect(Collectors.joining()))
                    .orElse(failed() ? failure : "done");
        }
    }

    public SqlOracle(Sandbox sandbox, RunMode mode) throws IOException, SQLException {
        this.sandbox = sandbox;
        in(mode, true);
        session = new SqlSession(sandbox.spill());
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(
                    "SET threads = 1; SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'; SET file_search_path = '"
                            + sandbox.root() + "'");
        }
    }

    /** How Tarn runs from now on. */
    public SqlOracle in(RunMode mode, boolean withRules) {
        engine = otherHost
                .map(host -> host.engines().get())
                .orElseGet(withRules ? mode::newEngine : mode::newEngineWithoutRules);
        au = otherHost.map(OtherHost::au).orElse(mode.au());
        return this;
    }

    public SqlOracle ignoringNames() {
        comparesNames = false;
        return this;
    }

    /** Each engine is stopped when a text has taken this long. */
    public SqlOracle within(Duration limit) {
        timeLimit = Optional.of(limit);
        return this;
    }

    /** An exception that escapes a job is a fault, whatever DuckDB does, so it is not caught. */
    public Answer onTarn(String sql) {
        try {
            List<Rows> results = new ArrayList<>();
            Job job = engine.newJob(
                    "job.sql", sql.replace("ROOT/", ""), session, sandbox.options(au, sandbox.settings()));
            var running = new CompletableFuture<Boolean>();
            timeLimit.ifPresent(limit -> {
                var unused = running.completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS)
                        .thenRun(job::cancel);
            });
            JobReport report = job.run(ResultFormat.ARROW, Rows.collector(results));
            running.cancel(false);
            return report.result() == JobReport.Result.SUCCEEDED
                    ? new Answer(results.stream().reduce((earlier, later) -> later), "")
                    : new Answer(Optional.empty(), Sandbox.messages(report.diagnostics()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Answer onDuckDb(String sql) {
        try (Statement statement = duckDb.createStatement()) {
            statement.setQueryTimeout(
                    timeLimit.map(Duration::toSeconds).orElse(0L).intValue());
            Path own = Files.createDirectories(sandbox.folder().resolve("duckdb"));
            return new Answer(
                    statement.execute(sql.replace("ROOT/", own + "/"))
                            ? Optional.of(Rows.of(statement.getResultSet()))
                            : Optional.empty(),
                    "");
        } catch (SQLException e) {
            return new Answer(Optional.empty(), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Statements that must succeed on both. */
    public SqlOracle setUp(String sql) {
        assertThat(onDuckDb(sql).failure()).as("DuckDB on %s", sql).isEmpty();
        assertThat(onTarn(sql).failure()).as("Tarn on %s", sql).isEmpty();
        return this;
    }

    /** With the rows in any order. They agree too if both fail. */
    public void assertAgrees(String sql) {
        assertThat(difference(sql, false).orElse("")).isEmpty();
    }

    public void assertAgreesInOrder(String sql) {
        assertThat(difference(sql, true).orElse("")).isEmpty();
    }

    /** Empty if they agree. */
    public Optional<String> difference(String sql, boolean ordered) {
        Answer tarn = onTarn(sql);
        Answer duck = onDuckDb(sql);
        return difference(tarn, duck, ordered)
                .map(what -> "%s%n  %s%n  Tarn: %s%n  DuckDB: %s".formatted(sql, what, tarn, duck));
    }

    public Optional<String> difference(Answer tarn, Answer duck, boolean ordered) {
        if (tarn.failed() != duck.failed()) {
            return Optional.of("Only " + (tarn.failed() ? "Tarn" : "DuckDB") + " fails.");
        }
        if (tarn.rows().isEmpty() || duck.rows().isEmpty()) {
            return duck.rows().map(rows -> "Only DuckDB gives rows.");
        }
        Rows ours = tarn.rows().orElseThrow();
        Rows theirs = duck.rows().orElseThrow();
        if (!ours.types().equals(theirs.types())) {
            return Optional.of("The types differ.");
        }
        if (ours.values().size() != theirs.values().size()) {
            return Optional.of("The numbers of rows differ.");
        }
        List<List<@Nullable Object>> left = ordered ? ours.values() : sorted(ours);
        List<List<@Nullable Object>> right = ordered ? theirs.values() : sorted(theirs);
        return IntStream.range(0, left.size())
                .filter(row -> !alike(left.get(row), right.get(row)))
                .mapToObj(row ->
                        "Tarn has " + Rows.line(left.get(row)) + " where DuckDB has " + Rows.line(right.get(row)))
                .findFirst()
                .or(() -> Optional.of("The names differ.")
                        .filter(what -> comparesNames && !ours.names().equals(theirs.names())));
    }

    /** Inexact values count last, and only roughly, since their last digits may differ. */
    private static List<List<@Nullable Object>> sorted(Rows rows) {
        return rows.values().stream()
                .map(row -> Map.entry(keyOf(row, false) + keyOf(row, true), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private static String keyOf(@Nullable Object value, boolean withInexact) {
        if (value instanceof List<?> parts) {
            return parts.stream().map(part -> keyOf(part, withInexact)).collect(Collectors.joining("\0", "[", "]"));
        }
        if (value instanceof Double || value instanceof Float) {
            return withInexact ? "%.5e".formatted(((Number) value).doubleValue() + 0.0) : "";
        }
        return value == null ? "\1" : value.toString();
    }

    private static boolean alike(@Nullable Object one, @Nullable Object other) {
        if (one instanceof List<?> left && other instanceof List<?> right) {
            return left.size() == right.size()
                    && IntStream.range(0, left.size()).allMatch(part -> alike(left.get(part), right.get(part)));
        }
        if ((one instanceof Double || one instanceof Float) && other instanceof Number number) {
            double left = ((Number) one).doubleValue();
            double right = number.doubleValue();
            double tolerance = one instanceof Float ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
            return Double.compare(left, right) == 0
                    || (Double.isFinite(right)
                            && Math.abs(left - right) <= tolerance * Math.max(Math.abs(right), 1e-3));
        }
        return Objects.equals(one, other);
    }

    @Override
    public void close() throws SQLException {
        try (session) {
            duckDb.close();
        }
    }

    /**
     * Tries each argument, or with none each line of standard input, and prints what differs. Rows are compared in order if the
     * text has ORDER BY after its last bracket. {@code -Dfolder=DIR} has the files in {@code DIR/root}, {@code -Dmode} is a
     * {@link RunMode}, {@code -Drules=false} turns those off, and {@code -Dshow=true} prints the answers that agree too.
     */
    public static void main(String[] arguments) throws IOException, SQLException {
        String given = System.getProperty("folder");
        Path folder = given == null
                ? Files.createTempDirectory("oracle")
                : Path.of(given).toAbsolutePath();
        RunMode mode = RunMode.valueOf(System.getProperty("mode", "ONE_AU"));
        List<String> scripts = arguments.length > 0
                ? List.of(arguments)
                : new String(System.in.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> !line.isBlank())
                        .toList();
        try (var oracle =
                new SqlOracle(new Sandbox(folder), mode).in(mode, !"false".equals(System.getProperty("rules")))) {
            long agreed = scripts.stream().filter(oracle::tryByHand).count();
            System.out.println(agreed + " of " + scripts.size() + " agree");
        } finally {
            if (given == null) {
                PathUtils.deleteDirectory(folder);
            }
        }
    }

    private boolean tryByHand(String sql) {
        try {
            Answer tarn = onTarn(sql);
            Answer duck = onDuckDb(sql);
            Optional<String> difference = difference(tarn, duck, sql.matches("(?is).*order by[^)]*"));
            if (difference.isPresent()) {
                System.out.printf(
                        "DIFFERS %s%n  %s%n  Tarn: %s%n  DuckDB: %s%n", sql, difference.orElseThrow(), tarn, duck);
            } else if (Boolean.getBoolean("show")) {
                System.out.printf("%s%n  %s%n", sql, tarn);
            }
            return difference.isEmpty();
        } catch (RuntimeException | AssertionError crash) {
            System.out.println("CRASHES " + sql);
            Stream.of(ExceptionUtils.getRootCauseStackTrace(crash))
                    .limit(MOST_ROWS_SHOWN)
                    .forEach(System.out::println);
            return false;
        }
    }
}
