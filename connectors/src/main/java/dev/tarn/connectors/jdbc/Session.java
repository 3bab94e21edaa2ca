package dev.tarn.connectors.jdbc;

import dev.tarn.core.format.TableName;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.store.Database;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection, in one transaction. The database is told to stop once the job is cancelled. */
final class Session implements AutoCloseable {
    static final String CANNOT_CONNECT =
            "Check its url, user and password_env under [sources] in tarn.toml, and that the database is up.";

    private static final long CANCEL_CHECK_MILLIS = 100;
    private static final Pattern PASSWORD_IN_URL =
            Pattern.compile("(?i)(?:password|pwd|secret|token)=\\{?([^;&}]+)|://[^/@:]*:([^/@]+)@");

    private final Connection connection;
    private final Dialect dialect;
    private final Timer watch = new Timer("tarn-jdbc", /* isDaemon= */ true);
    private @Nullable Statement latest;
    private boolean committing;

    interface Work<T> {
        T in(Session session) throws IOException, SQLException;
    }

    private Session(Connection connection, Dialect dialect, Runnable checkCancelled) {
        this.connection = connection;
        this.dialect = dialect;
        watch.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        try {
                            checkCancelled.run();
                        } catch (CancellationException e) {
                            stop();
                        }
                    }
                },
                CANCEL_CHECK_MILLIS,
                CANCEL_CHECK_MILLIS);
    }

    /** Does work that can change nothing. */
    static <T> T reading(Database database, Runnable checkCancelled, Work<T> work) throws IOException {
        String fix = CANNOT_CONNECT;
        try (Session session = open(database, false, checkCancelled)) {
            fix = "Check the query, or the table's name, and what the source's user may read.";
            return work.in(session);
        } catch (SQLException e) {
            // A query that was stopped fails like any other.
            checkCancelled.run();
            var failure = new UnreadableFile(reasonFor(e, database), fix);
            failure.initCause(e);
            throw failure;
        }
    }

    static Session open(Database database, boolean writes, Runnable checkCancelled) throws IOException, SQLException {
        Dialect.Access access = writes
                ? Dialect.Access.WRITE
                : database.writable() ? Dialect.Access.READ_WRITABLE : Dialect.Access.READ;
        if (writes && !database.writable()) {
            throw new SQLException("the source is not writable");
        }
        String url = database.url().reveal();
        Dialect dialect = Dialect.of(url);
        var properties = new Properties();
        properties.putAll(dialect.properties(access));
        database.user().ifPresent(user -> properties.put("user", user));
        if (!passwordOf(database).isEmpty()) {
            properties.put("password", passwordOf(database));
        }
        var session = new Session(driverFor(url).connect(url, properties), dialect, checkCancelled);
        try {
            if (!writes) {
                dialect.forbidChanges(session.connection);
            }
            // Only then does PostgreSQL's driver stream.
            session.connection.setAutoCommit(false);
            session.execute(dialect.setUp());
            return session;
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private static String passwordOf(Database database) throws IOException {
        return database.password().isPresent() ? database.password().get().reveal() : "";
    }

    /** Not {@code DriverManager}, which sees only the drivers of the class path that the JVM started with. */
    private static Driver driverFor(String url) throws SQLException {
        for (Driver driver : ServiceLoader.load(Driver.class, Session.class.getClassLoader())) {
            if (driver.acceptsURL(url)) {
                return driver;
            }
        }
        throw new SQLException(
                "no driver takes its URL. Tarn has those for jdbc:sqlserver:, jdbc:postgresql: and jdbc:sqlite:");
    }

    /** The driver's words on one line, without the source's secrets. */
    static String reasonFor(SQLException failure, Database database) throws IOException {
        String url = database.url().reveal();
        Stream<String> inUrl = PASSWORD_IN_URL
                .matcher(url)
                .results()
                .map(match -> Objects.requireNonNullElse(match.group(1), match.group(2)));
        return Stream.concat(Stream.of(url, passwordOf(database)), inUrl)
                .filter(secret -> !secret.isEmpty())
                .reduce(String.valueOf(failure.getMessage()), (text, secret) -> text.replace(secret, "…"))
                .replaceAll("\\s+", " ")
                .replaceFirst("[. ]+$", "");
    }

    Connection connection() {
        return connection;
    }

    Dialect dialect() {
        return dialect;
    }

    String quoted(List<String> names, String separator) throws SQLException {
        String quote = connection.getMetaData().getIdentifierQuoteString();
        return names.stream()
                .map(name -> quote + name.replace(quote, quote + quote) + quote)
                .collect(Collectors.joining(separator));
    }

    String quoted(TableName table) throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        List<String> names = new ArrayList<>();
        for (TableName.Step step : table.steps()) {
            names.add(
                    step.quoted()
                            ? step.text()
                            : database.storesLowerCaseIdentifiers()
                                    ? step.text().toLowerCase(Locale.ROOT)
                                    : database.storesUpperCaseIdentifiers()
                                            ? step.text().toUpperCase(Locale.ROOT)
                                            : step.text());
        }
        return quoted(names, ".");
    }

    void execute(List<String> statements) throws SQLException {
        for (String sql : statements) {
            try (PreparedStatement statement = prepare(sql)) {
                statement.execute();
            }
        }
    }

    /** The query is not run, except by SQLite, which knows the type of an expression only from its first row. */
    <T> T describe(String sql, Description<T> description) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            ResultSetMetaData columns =
                    dialect == Dialect.SQLITE ? statement.executeQuery().getMetaData() : statement.getMetaData();
            if (columns == null) {
                throw new SQLException("the query gives no rows");
            }
            return description.of(columns);
        }
    }

    interface Description<T> {
        T of(ResultSetMetaData columns) throws SQLException;
    }

    Rows query(String sql, List<Object> parameters, Reservation reservation) throws SQLException {
        if (dialect == Dialect.POSTGRESQL && !parameters.isEmpty()) {
            // COPY takes no parameters, so the driver spells them out, with the standard's quotes.
            execute(List.of("SET LOCAL standard_conforming_strings = on"));
        }
        PreparedStatement statement = prepare(sql);
        for (int index = 0; index < parameters.size(); index++) {
            statement.setObject(index + 1, parameters.get(index));
        }
        ResultSetMetaData columns = dialect == Dialect.POSTGRESQL ? statement.getMetaData() : null;
        if (columns != null) {
            Optional<Rows> copied = CopiedRows.of(statement, columns, reservation);
            if (copied.isPresent()) {
                return copied.get();
            }
            connection.rollback();
            execute(dialect.setUp());
            watch(statement);
        }
        return new FetchedRows(statement, dialect, reservation);
    }

    PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        watch(statement);
        return statement;
    }

    private synchronized void watch(Statement statement) {
        latest = statement;
    }

    /** Cancelling ends the server's work, and aborting a wait for more rows. */
    private synchronized void stop() {
        try {
            if (latest != null && !committing) {
                dialect.cancel(connection, latest);
                connection.abort(Runnable::run);
            }
        } catch (SQLException e) {
            // It has ended by itself.
        }
    }

    /** It cannot be cancelled, since nobody would then know how it ended. */
    void commit() throws SQLException {
        synchronized (this) {
            committing = true;
        }
        connection.commit();
    }

    /** Some drivers would commit as they close, so it rolls back first. */
    @Override
    public void close() {
        watch.cancel();
        try (connection) {
            if (!connection.isClosed() && !connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException e) {
            // A transaction ends with its connection.
        }
    }
}
