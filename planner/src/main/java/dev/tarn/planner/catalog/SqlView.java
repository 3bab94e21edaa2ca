package dev.tarn.planner.catalog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The definition of a view that SQL made. It is stored as JSON, whereas U-SQL's is the statement that made it.
 *
 * @param columns the names of its first columns
 */
public record SqlView(List<String> columns, String query) {
    private static final JsonFactory JSON = new JsonFactory();
    /** Empty if the view is U-SQL's. */
    public static Optional<SqlView> parse(String definition) {
        return definition.startsWith("{") ? Optional.of(read(definition)) : Optional.empty();
    }

    /** Token by token, since starting an object mapper takes a tenth of a short job's time. */
    private static SqlView read(String json) {
        List<String> columns = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.VALUE_STRING
                        && parser.getParsingContext().inArray()) {
                    columns.add(parser.getText());
                } else if (token == JsonToken.VALUE_STRING) {
                    return new SqlView(List.copyOf(columns), parser.getText());
                }
            }
        } catch (IOException malformed) {
            throw CatalogJson.damaged(json);
        }
        throw CatalogJson.damaged(json);
    }

    public String toJson() {
        var json = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(json)) {
            out.writeStartObject();
            out.writeFieldName("columns");
            out.writeArray(columns.toArray(String[]::new), 0, columns.size());
            out.writeStringField("query", query);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return json.toString();
    }
}
