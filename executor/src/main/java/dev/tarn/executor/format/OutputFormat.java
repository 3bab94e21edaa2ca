package dev.tarn.executor.format;

import dev.tarn.executor.plan.Field;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.Sink;
import java.util.List;

/** Writes files of one format. */
public interface OutputFormat extends Connector {
    /** Whether its files need one scale for all of a column's decimals, which the script has not given. */
    default boolean needsDigits(Format.Named format, List<Field> columns) {
        return false;
    }

    /** Throws a {@link JobFailure} if the arguments do not suit the columns. */
    Layout layout(Format.Named format, Sink.File file);
}
