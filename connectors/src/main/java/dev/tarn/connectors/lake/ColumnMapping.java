package dev.tarn.connectors.lake;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tarn.core.file.Format;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/**
 * How a table's column, or a part of one, is found in data files that may be older than its name.
 *
 * @param id its field id, or {@link #NO_ID}
 * @param storedNames what it is called where ids do not tell
 * @param parts a struct's fields, a list's element, or a map's key and value
 */
public record ColumnMapping(String name, int id, List<String> storedNames, List<ColumnMapping> parts) {
    public static final int NO_ID = -1;

    private static final String ARGUMENT = "columnMapping";

    /** Jobs that read no lake table do not wait for Jackson's mapper. */
    private static final class Json {
        static final JsonMapper MAPPER = new JsonMapper();
    }

    /** One that is known by its place, as a whole row or a list's element is. */
    public static ColumnMapping unnamed(List<ColumnMapping> parts) {
        return new ColumnMapping("", NO_ID, List.of(), parts);
    }

    /** The format of files whose rows have this mapping. */
    public Format.Named format() {
        return ParquetRows.FORMAT.withDefault(ARGUMENT, Uncheck.get(() -> Json.MAPPER.writeValueAsString(this)));
    }

    public static Optional<ColumnMapping> of(Format.Named format) {
        return format.argument(ARGUMENT)
                .map(json -> Uncheck.get(() -> Json.MAPPER.readValue(json, ColumnMapping.class)));
    }
}
