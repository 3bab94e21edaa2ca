package dev.tarn.engine;

import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * What one of a script's queries gave, apart from the rows themselves.
 *
 * @param bytes that the rows take in their {@link ResultFormat}
 * @param isPlan whether it is that of an {@code EXPLAIN}
 */
public record QueryResult(List<Column> columns, long rows, long bytes, boolean isPlan) {
    /** Its type is as SQL spells it. */
    public record Column(String name, String type, boolean isNumber) {
        static Column of(Field field) {
            Kind kind = field.type().kind();
            return new Column(field.name(), SqlTypes.nameOf(field.type()), kind.isNumeric() || kind.isFixedDecimal());
        }
    }

    /** Opens the encoded rows from their start, as often as it is asked. */
    @FunctionalInterface
    public interface Content {
        InputStream open() throws IOException;
    }

    /** Is given each result in the script's order, once the job has committed. It must open the content before it returns, but may read it later. */
    @FunctionalInterface
    public interface Reader {
        void read(QueryResult result, Content content) throws IOException;
    }
}
