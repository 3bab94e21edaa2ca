package dev.tarn.connectors.jdbc;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.format.TableName;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Database;
import dev.tarn.core.store.StoreFailure;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.io.function.Uncheck;
import org.postgresql.PGConnection;

/** Loads a job's outputs into one database, in one transaction. */
final class JdbcLoad implements DatabaseOutput.Load {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final String ROLLED_BACK = "The database and the job's other outputs are as they were.";

    private final String source;
    private final Database database;
    private final Runnable checkCancelled;
    private final Session session;

    JdbcLoad(String source, Database database, Runnable checkCancelled) {
        this.source = source;
        this.database = database;
        this.checkCancelled = checkCancelled;
        try {
            session = Session.open(database, true, checkCancelled);
        } catch (SQLException e) {
            throw JobFailure.user(
                    "Cannot write to " + source + ": " + reasonFor(e, database) + ".", Session.CANNOT_CONNECT);
        } catch (IOException e) {
            throw StoreFailure.explain("write to " + source, e, Session.CANNOT_CONNECT);
        }
    }

    @Override
    public void write(Sink.File output, InputStream rows) throws IOException {
        var format = (Format.Named) output.format();
        TableName name = TableName.parse(format.argument(DatabaseFormat.TABLE).orElseThrow());
        try {
            String table = session.quoted(name);
            session.execute(preparationsOf(table, format, output.columns()));
            String target = table + " ("
                    + session.quoted(output.columns().stream().map(Field::name).toList(), ", ") + ")";
            if (session.dialect() == Dialect.POSTGRESQL) {
                copy(target, rows);
            } else {
                new BatchedInserts(session, target, output.columns()).insert(rows, checkCancelled);
            }
        } catch (SQLException e) {
            checkCancelled.run();
            throw JobFailure.user(
                    "Cannot write " + source + "." + String.join(".", name.names()) + ": " + reasonFor(e, database)
                            + ".",
                    "Correct the rows or the table. " + ROLLED_BACK);
        }
    }

    private List<String> preparationsOf(String table, Format.Named format, List<Field> columns) throws SQLException {
        boolean overwrites = format.isSet(DatabaseOutput.OVERWRITE);
        if (!format.isSet(DatabaseOutput.CREATE)) {
            // TRUNCATE would show an empty table to transactions that began earlier.
            return overwrites ? List.of("DELETE FROM " + table) : List.of();
        }
        var definitions = new StringJoiner(", ", "CREATE TABLE " + table + " (", ")");
        for (Field column : columns) {
            definitions.add(session.quoted(List.of(column.name()), "") + " "
                    + ColumnTypes.of(column.type(), session.dialect()));
        }
        return overwrites
                ? List.of("DROP TABLE IF EXISTS " + table, definitions.toString())
                : List.of(definitions.toString());
    }

    private void copy(String target, InputStream rows) throws IOException, SQLException {
        session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + target + " FROM STDIN", rows, CHUNK_BYTES);
    }

    /** If the connection is lost here, only the database knows what became of the rows. */
    @Override
    public void commit() {
        try {
            session.commit();
        } catch (SQLException e) {
            // Classes 23 and 40 are a broken constraint and a rollback.
            boolean isRolledBack = session.dialect() == Dialect.SQLITE
                    || String.valueOf(e.getSQLState()).matches("(23|40(?!003)|P0).*");
            throw JobFailure.user(
                    "Cannot commit to " + source + ": " + reasonFor(e, database) + ".",
                    isRolledBack
                            ? "Remove the cause. " + ROLLED_BACK
                            : "The database has all of the job's rows or none, so look before you run it again. No other output was published.");
        }
    }

    private static String reasonFor(SQLException failure, Database database) {
        return Uncheck.get(() -> Session.reasonFor(failure, database));
    }

    @Override
    public void close() {
        session.close();
    }
}
