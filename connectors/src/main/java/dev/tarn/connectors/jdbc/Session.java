package dev.tarn.connectors.jdbc;

import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.store.Database;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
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

/** A connection, in one transaction that is never committed. */
final class Session {
    private static final long CANCEL_CHECK_MILLIS = 100;
    private static final Pattern PASSWORD_IN_URL =
            Pattern.compile("(?i)(?:password|pwd|secret|token)=\\{?([^;&}]+)|://[^/@:]*:([^/@]+)@");

    private final Connection connection;
    private final Dialect dialect;
    private final Timer watch;
    private final Runnable checkCancelled;

    interface Work<T> {
        T in(Session session) throws IOException, SQLException;
    }

    private Session(Connection connection, Dialect dialect, Timer watch, Runnable checkCancelled) {
        this.connection = connection;
        this.dialect = dialect;
        this.watch = watch;
        this.checkCancelled = checkCancelled;
    }

    static <T> T with(Database database, Runnable checkCancelled, Work<T> work) throws IOException {
        String url = database.url().reveal();
        Dialect dialect = Dialect.of(url);
        var properties = new Properties();
        properties.putAll(dialect.properties());
        database.user().ifPresent(user -> properties.put("user", user));
        String password =
                database.password().isPresent() ? database.password().get().reveal() : "";
        if (!password.isEmpty()) {
            properties.put("password", password);
        }
        var watch = new Timer("tarn-jdbc", /* isDaemon= */ true);
        String fix = "Check its url, user and password_env under [sources] in tarn.toml, and that the database is up.";
        try (Connection connection = driverFor(url).connect(url, properties)) {
            fix = "Check the query, or the table's name, and what the source's user may read.";
            connection.setReadOnly(true);
            // Only then does PostgreSQL's driver stream.
            connection.setAutoCommit(false);
            var session = new Session(connection, dialect, watch, checkCancelled);
            session.setUp();
            T result = work.in(session);
            if (!connection.isClosed()) {
                connection.rollback();
            }
            return result;
        } catch (SQLException e) {
            // A query that was stopped fails like any other.
            checkCancelled.run();
            throw new UnreadableFile(withoutSecrets(String.valueOf(e.getMessage()), url, password), fix);
        } finally {
            watch.cancel();
        }
    }

    private void setUp() throws SQLException {
        for (String statement : dialect.setUp()) {
            connection.prepareStatement(statement).execute();
        }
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

    private static String withoutSecrets(String message, String url, String password) {
        Stream<String> inUrl = PASSWORD_IN_URL
                .matcher(url)
                .results()
                .map(match -> Objects.requireNonNullElse(match.group(1), match.group(2)));
        return Stream.concat(Stream.of(url, password), inUrl)
                .filter(secret -> !secret.isEmpty())
                .reduce(message, (text, secret) -> text.replace(secret, "…"))
                .replaceAll("\\s+", " ")
                .replaceFirst("[. ]+$", "");
    }

    DatabaseMetaData metadata() throws SQLException {
        return connection.getMetaData();
    }

    String quoted(List<String> names, String separator) throws SQLException {
        String quote = metadata().getIdentifierQuoteString();
        return names.stream()
                .map(name -> quote + name.replace(quote, quote + quote) + quote)
                .collect(Collectors.joining(separator));
    }

    /** The query is not run, except by SQLite, which knows the type of an expression only from its first row. */
    List<Field> columnsOf(String sql, boolean ofTable, boolean inSqlTypes) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            ResultSetMetaData columns =
                    dialect == Dialect.SQLITE ? statement.executeQuery().getMetaData() : statement.getMetaData();
            if (columns == null) {
                throw new SQLException("the query gives no rows");
            }
            return inSqlTypes ? dialect.sqlFieldsOf(columns, ofTable) : dialect.fieldsOf(columns, ofTable);
        }
    }

    Rows query(String sql, Reservation reservation) throws SQLException {
        PreparedStatement statement = prepare(sql);
        ResultSetMetaData columns = dialect == Dialect.POSTGRESQL ? statement.getMetaData() : null;
        if (columns != null) {
            Optional<Rows> copied = CopiedRows.of(statement, columns, reservation);
            if (copied.isPresent()) {
                return copied.get();
            }
            connection.rollback();
            setUp();
        }
        return new FetchedRows(statement, dialect, reservation);
    }

    /** The database is told to stop once the job is cancelled. */
    private PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        watch.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        try {
                            checkCancelled.run();
                        } catch (CancellationException e) {
                            stop(statement);
                        }
                    }
                },
                CANCEL_CHECK_MILLIS,
                CANCEL_CHECK_MILLIS);
        return statement;
    }

    /** Cancelling ends the server's work, and aborting a wait for more rows. */
    private void stop(PreparedStatement statement) {
        try {
            dialect.cancel(statement);
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            // It has ended by itself.
        }
    }
}
