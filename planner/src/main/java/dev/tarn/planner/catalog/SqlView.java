package dev.tarn.planner.catalog;

import java.util.List;
import java.util.Optional;

/**
 * The definition of a view that SQL made. It is stored as JSON, whereas U-SQL's is the statement that made it.
 *
 * @param columns the names of its first columns
 */
public record SqlView(List<String> columns, String query) {
    /** Empty if the view is U-SQL's. */
    public static Optional<SqlView> parse(String definition) {
        return definition.startsWith("{") ? Optional.of(CatalogJson.read(definition, SqlView.class)) : Optional.empty();
    }

    public String toJson() {
        return CatalogJson.write(this);
    }
}
