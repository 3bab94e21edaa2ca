package dev.tarn.core.format;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.store.Database;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Writes to a table of a database. Vertices encode the rows as a file, which is loaded when the job commits. */
public interface DatabaseOutput extends OutputFormat {
    /** Its parameters besides {@link DatabaseFormat#TABLE}. With both, a new table takes the place of any old one. */
    String CREATE = "create";

    String OVERWRITE = "overwrite";

    /**
     * A table or a view, which need not be there.
     *
     * @param name as the database spells it, if it is there
     * @param identity the same for all the names that lead to it
     * @param columns empty unless it is there. They have the types that values must be cast to, or {@link Type#UNKNOWN} where
     *     those go as they are.
     */
    record Table(TableName name, List<String> identity, Optional<List<Field>> columns) {}

    /** By a name whose case does not matter. One of a single step is looked for in the connection's own schema. */
    Table find(Database database, TableName name, Runnable checkCancelled) throws IOException;

    /** Its methods, and this one, throw a {@link JobFailure} if the database refuses. */
    Load begin(String source, Database database, Runnable checkCancelled);

    /** One transaction. Closing it rolls back whatever is not committed. */
    interface Load extends AutoCloseable {
        /** Takes what the output's layout has encoded. */
        void write(Sink.File output, InputStream rows) throws IOException;

        void commit();

        @Override
        void close();
    }
}
