package dev.tarn.planner.catalog;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns and layout. It is stored as JSON, so the names here are part of the catalog's format. What format 2
 * added is left out where it has its default, which is what format 1 meant.
 *
 * @param generation counts the changes to the columns
 * @param sqlTypes whether its columns have SQL's types, and not U-SQL's
 * @param external where its files are, if they are not the catalog's own
 */
public record TableDefinition(
        List<Column> columns,
        List<String> partitionedBy,
        List<SortKey> clusteredBy,
        int generation,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean sqlTypes,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable External external) {

    /** A file holds the column if its generation is at least {@code since}. The type is as a script spells it. */
    public record Column(
            String name,
            String type,
            int since,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean notNull) {}

    public record SortKey(String column, boolean descending) {}

    /**
     * A folder of files, with a {@code key=value} folder for each partition column.
     *
     * @param folder as U-SQL spells a path
     * @param format a connector's name, or empty for text with this delimiter and no header
     */
    public record External(String folder, String format, String delimiter) {
        public Format toFormat() {
            return (format.isEmpty()
                            ? new TextFormat(delimiter.charAt(0), true, null)
                            : new Format.Named(format, Map.of()))
                    .forSql(ZoneOffset.UTC);
        }
    }

    public static TableDefinition parse(String json) {
        return CatalogJson.read(json, TableDefinition.class);
    }

    public String toJson() {
        return CatalogJson.write(this);
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    public TableDefinition withColumns(List<Column> changed) {
        return new TableDefinition(changed, partitionedBy, clusteredBy, generation + 1, sqlTypes, external);
    }

    public TableDefinition withLayout(List<String> partitions, List<SortKey> order) {
        return new TableDefinition(columns, partitions, order, generation, sqlTypes, external);
    }
}
