package dev.tarn.core.format;

import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.type.Type;
import java.util.List;

/**
 * How some files can be read, and why so.
 *
 * @param reading it has {@link ReadOptions#assumptions} unless every row of every file was seen
 * @param reasons a sentence for each choice that the files forced
 * @param warnings what was left out, and what could be read in another way
 */
public record InferredSchema(
        List<Column> columns,
        Format format,
        ReadOptions reading,
        List<String> reasons,
        List<InferenceWarning> warnings) {
    /**
     * A column with two types.
     *
     * @param type leaves room for nulls and, where the format has no types, for larger numbers
     * @param narrowest holds the values that were seen
     */
    public record Column(String name, Type type, Type narrowest) {}

    public InferredSchema {
        columns = List.copyOf(columns);
        reasons = List.copyOf(reasons);
        warnings = List.copyOf(warnings);
    }

    public boolean isComplete() {
        return reading.assumptions() == null;
    }
}
