package dev.tarn.core.format;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import java.util.List;
import java.util.Locale;

/** Writes files of one format. */
public interface OutputFormat extends Connector {
    /** How the names of its files end, with no dot. SQL also calls the format so. */
    default String extension() {
        return name().toLowerCase(Locale.ROOT);
    }
    /** Whether its files need one scale for all of a column's decimals, which the script has not given. */
    default boolean needsDigits(Format.Named format, List<Field> columns) {
        return false;
    }

    /** Throws a {@link JobFailure} if the arguments do not suit the columns. */
    Layout layout(Format.Named format, Sink.File file);
}
