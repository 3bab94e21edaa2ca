package dev.tarn.planner.optimizer;

import dev.tarn.core.file.FileStatistics;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.type.Field;
import java.util.List;
import java.util.Map;

/** Asks files what they hold, without reading their rows. */
@FunctionalInterface
public interface Statistics {
    Statistics NONE = files -> Map.of();

    /** A file, as a script reads it. */
    record Subject(List<Field> fields, Format format, InputFile file) {}

    /** Asks them all at once, and leaves out those whose format keeps none, or that cannot be read. */
    Map<Subject, FileStatistics> of(List<Subject> files);
}
