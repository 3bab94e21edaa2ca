package dev.tarn.connectors.jdbc;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.format.Layout;
import dev.tarn.core.format.TableName;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Database;
import dev.tarn.core.type.Field;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/** {@code Outputters.Jdbc(table:…)}. */
public final class JdbcOutput implements DatabaseOutput {
    private static final int SQLITE_CANNOT_OPEN = 14;

    @Override
    public String name() {
        return DatabaseFormat.NAME;
    }

    @Override
    public Map<String, Parameter> parameters() {
        return Map.of(DatabaseFormat.TABLE, Parameter.TEXT, CREATE, Parameter.BOOLEAN, OVERWRITE, Parameter.BOOLEAN);
    }

    @Override
    public Layout layout(Format.Named format, Sink.File file) {
        for (Field column : file.columns()) {
            if (!column.type().arguments().isEmpty()) {
                throw JobFailure.user(
                        "The column '" + column.name()
                                + "' is a list, a map or a struct, which Tarn does not write to a database.",
                        format.isForSql()
                                ? "Turn it into text first, as with to_json."
                                : "Turn it into text first, as with string.Join.");
            }
        }
        return new Layout() {
            @Override
            public String extension() {
                return ".tsv";
            }

            @Override
            public Encoder newEncoder(Workspace workspace, PieceSink pieces) {
                return new CopyEncoder(file.columns(), pieces);
            }
        };
    }

    @Override
    public Table find(Database database, TableName name, Runnable checkCancelled) throws IOException {
        try {
            return Session.reading(database, checkCancelled, session -> TableSearch.find(name, session));
        } catch (UnreadableFile failure) {
            // The first table makes the file.
            if (database.writable()
                    && Dialect.of(database.url().reveal()) == Dialect.SQLITE
                    && failure.getCause() instanceof SQLException cause
                    && cause.getErrorCode() == SQLITE_CANNOT_OPEN) {
                return new TableSearch(name, null, null).absent();
            }
            throw failure;
        }
    }

    @Override
    public Load begin(String source, Database database, Runnable checkCancelled) {
        return new JdbcLoad(source, database, checkCancelled);
    }
}
