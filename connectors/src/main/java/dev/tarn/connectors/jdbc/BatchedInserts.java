package dev.tarn.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;

/** Sends rows of {@link CopyText} as the parameters of an {@code INSERT}, to a database that has no {@code COPY}. */
final class BatchedInserts {
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_CHARACTERS = 1 << 20;

    private final Session session;
    private final List<Field> columns;
    private final String sql;
    private final boolean isSqlite;

    /** The target is a table and its list of columns. */
    BatchedInserts(Session session, String target, List<Field> columns) {
        this.session = session;
        this.columns = columns;
        sql = "INSERT INTO " + target + " VALUES (" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
        isSqlite = session.dialect() == Dialect.SQLITE;
    }

    void insert(InputStream rows, Runnable checkCancelled) throws IOException, SQLException {
        var lines = new BufferedReader(new InputStreamReader(rows, UTF_8));
        List<String> batch = new ArrayList<>();
        long characters = 0;
        try (PreparedStatement statement = session.prepare(sql)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                batch.add(line);
                characters += line.length();
                if (batch.size() == BATCH_ROWS || characters >= BATCH_CHARACTERS) {
                    checkCancelled.run();
                    send(batch, statement);
                    characters = 0;
                }
            }
            send(batch, statement);
        }
    }

    private void send(List<String> batch, PreparedStatement statement) throws SQLException {
        for (String line : batch) {
            try {
                List<String> values = Splitter.on('\t').splitToList(line);
                for (int column = 0; column < values.size(); column++) {
                    bind(statement, column, values.get(column));
                }
                // SQLite has no round trip to save, and would not say which row of a batch it refused.
                if (isSqlite) {
                    statement.executeUpdate();
                } else {
                    statement.addBatch();
                }
            } catch (SQLException e) {
                throw new SQLException(e.getMessage() + ", in the row " + Excerpts.quote(line.replace("\t", ", ")), e);
            }
        }
        if (!isSqlite) {
            statement.executeBatch();
        }
        batch.clear();
    }

    private void bind(PreparedStatement statement, int column, String text) throws SQLException {
        Kind kind = columns.get(column).type().kind();
        if (text.equals("\\N")) {
            statement.setNull(column + 1, kind == Kind.BINARY ? Types.VARBINARY : Types.VARCHAR);
            return;
        }
        statement.setObject(
                column + 1,
                switch (kind) {
                    case BOOL -> Boolean.valueOf(text);
                    case SBYTE, BYTE, SHORT, USHORT, INT, UINT, LONG -> Long.valueOf(text);
                    case FLOAT, DOUBLE -> realOf(text, column);
                    case ULONG, DECIMAL, SHORT_DECIMAL, LONG_DECIMAL -> exactOf(new BigDecimal(text), column);
                    case BINARY -> HexFormat.of().parseHex(text, "\\\\x".length(), text.length());
                    default -> CopyText.unescaped(text);
                });
    }

    /** SQLite would store null for NaN. */
    private Object realOf(String text, int column) throws SQLException {
        if (text.endsWith("nan")) {
            throw new SQLException("the database cannot hold the NaN in '"
                    + columns.get(column).name() + "'");
        }
        return Double.valueOf(text.replace("inf", "Infinity"));
    }

    /** SQLite has only integers and doubles, and would round in silence. */
    private Object exactOf(BigDecimal number, int column) throws SQLException {
        if (!isSqlite) {
            return number;
        }
        if (BigDecimal.valueOf(number.longValue()).compareTo(number) == 0) {
            return number.longValue();
        }
        if (BigDecimal.valueOf(number.doubleValue()).compareTo(number) != 0) {
            throw new SQLException("SQLite cannot hold all the digits in '"
                    + columns.get(column).name() + "', so round it, or make it a double or text");
        }
        return number.doubleValue();
    }
}
