package dev.tarn.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.memory.Reservation;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.jdbc.TimestampUtils;
import org.postgresql.util.PGbytea;
import org.postgresql.util.PSQLState;

/**
 * PostgreSQL's rows in the text form of {@code COPY}, which come one at a time. A cursor's come so many at once, whatever
 * their size, and the rows before say nothing of that.
 */
final class CopiedRows implements Rows {
    private static final Set<String> NOT_FOR_COPY =
            Set.of(PSQLState.SYNTAX_ERROR.getState(), PSQLState.NOT_IMPLEMENTED.getState());

    /** The row as it came, its values, and their bytes on the way into a batch. */
    private static final int COPIES_OF_ROW = 4;

    private static final int NULL = -1;

    private final Connection connection;
    private final List<Field> columns;
    private final List<Class<?>> classes;
    private final BitSet computedDecimals = new BitSet();
    private final Reservation reservation;
    private final TimestampUtils times = new TimestampUtils(false, () -> TimeZone.getTimeZone(ZoneOffset.UTC));
    private final int[] starts;
    private final int[] ends;
    private final CopyOut copy;
    private byte[] row = {};

    private CopiedRows(PreparedStatement query, ResultSetMetaData metadata, Reservation reservation)
            throws SQLException {
        this.reservation = reservation;
        connection = query.getConnection();
        columns = Dialect.POSTGRESQL.fieldsOf(metadata, false);
        classes = Dialect.POSTGRESQL.classesOf(metadata);
        for (int column = 0; column < columns.size(); column++) {
            computedDecimals.set(
                    column,
                    columns.get(column).type().kind() == Kind.DECIMAL
                            && metadata.getTableName(column + 1).isEmpty());
        }
        starts = new int[columns.size()];
        ends = new int[columns.size()];
        // The statement prints as the driver would send it, with ?? and JDBC's escapes resolved. It may end in a
        // comment.
        copy = connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY (" + query + "\n) TO STDOUT");
    }

    /** Empty if {@code COPY} does not take the statement, as with {@code SHOW}. The transaction has then failed. */
    static Optional<Rows> of(PreparedStatement query, ResultSetMetaData metadata, Reservation reservation)
            throws SQLException {
        try {
            return Optional.of(new CopiedRows(query, metadata, reservation));
        } catch (SQLException e) {
            if (!NOT_FOR_COPY.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            return Optional.empty();
        }
    }

    static void cancel(Connection connection) throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
    }

    @Override
    public List<Field> columns() {
        return columns;
    }

    @Override
    public boolean isComputedDecimal(int column) {
        return computedDecimals.get(column);
    }

    @Override
    public boolean next() throws SQLException {
        byte[] line = copy.readFromCopy();
        if (line == null) {
            return false;
        }
        reservation.growTo((long) COPIES_OF_ROW * line.length);
        row = line;
        int at = 0;
        for (int column = 0; column < starts.length; column++) {
            at = unescapeValue(column, at) + 1;
        }
        return true;
    }

    /** Does so in place, and returns where the tab or the line break after the value is. */
    private int unescapeValue(int column, int start) {
        int at = start;
        int end = start;
        boolean isNull = CopyText.isNull(row, at);
        for (; row[at] != '\t' && row[at] != '\n'; at++) {
            row[end++] = row[at] == '\\' ? CopyText.unescaped(row[++at]) : row[at];
        }
        starts[column] = start;
        ends[column] = isNull ? NULL : end;
        return at;
    }

    @Override
    public @Nullable Object value(int column) throws SQLException {
        if (ends[column] == NULL) {
            return null;
        }
        return switch (columns.get(column).type().kind()) {
            case SHORT, INT, LONG -> Long.valueOf(text(column));
            case FLOAT -> Float.valueOf(text(column));
            case DOUBLE -> Double.valueOf(text(column));
            case DECIMAL -> decimal(text(column));
            case BOOL -> truth(text(column));
            case BINARY -> PGbytea.toBytes(bytes(column));
            case DATE_TIME -> time(bytes(column), classes.get(column));
            default -> text(column);
        };
    }

    private String text(int column) {
        return new String(row, starts[column], ends[column] - starts[column], UTF_8);
    }

    private byte[] bytes(int column) {
        return Arrays.copyOfRange(row, starts[column], ends[column]);
    }

    /** It may be NaN or an infinity. */
    private static Object decimal(String text) {
        return Character.isDigit(text.charAt(text.length() - 1)) ? new BigDecimal(text) : Double.valueOf(text);
    }

    /** An expression of the type bit does not say how many it has. */
    private static Object truth(String text) {
        return text.length() == 1 ? text.equals("t") || text.equals("1") : text;
    }

    private Object time(byte[] text, Class<?> wanted) throws SQLException {
        return wanted == LocalDate.class
                ? times.toLocalDate(text)
                : wanted == LocalDateTime.class ? times.toLocalDateTime(text) : times.toOffsetDateTime(text);
    }

    /** Nothing else can be sent until a copy has ended, so one that is left early takes the connection with it. */
    @Override
    public void close() throws SQLException {
        if (copy.isActive() && !connection.isClosed()) {
            cancel(connection);
            connection.abort(Runnable::run);
        }
    }
}
