package dev.tarn.planner.catalog;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.TextFormat;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns and layout. It is stored as JSON, so the names here are part of the catalog's format. What later formats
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
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable External external,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Check> checks) {
    public TableDefinition(
            List<Column> columns,
            List<String> partitionedBy,
            List<SortKey> clusteredBy,
            int generation,
            boolean sqlTypes,
            @Nullable External external) {
        this(columns, partitionedBy, clusteredBy, generation, sqlTypes, external, List.of());
    }

    /** A file holds the column if its generation is at least {@code since}. The type is as a script spells it. */
    public record Column(
            String name,
            String type,
            int since,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean notNull,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
            List<FormerName> formerNames) {
        public Column(String name, String type, int since, boolean notNull) {
            this(name, type, since, notNull, List.of());
        }

        /** What the files and the checks of that generation call it. */
        public String nameIn(int generation) {
            return formerNames.stream()
                    .filter(former -> generation <= former.until())
                    .map(FormerName::name)
                    .findFirst()
                    .orElse(name);
        }
    }

    /** A column's name up to some generation, and in that. */
    public record FormerName(String name, int until) {}

    /**
     * A condition in SQL, which no row may make false.
     *
     * @param name empty if it has none
     * @param generation whose names of the columns it uses
     */
    public record Check(String name, String condition, int generation) {}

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
        return new TableDefinition(changed, partitionedBy, clusteredBy, generation + 1, sqlTypes, external, checks);
    }

    public TableDefinition withChecks(List<Check> changed) {
        return new TableDefinition(columns, partitionedBy, clusteredBy, generation, sqlTypes, external, changed);
    }

    public TableDefinition withColumnRenamed(int index, String name) {
        Column old = columns.get(index);
        List<FormerName> former = new ArrayList<>(old.formerNames());
        former.add(new FormerName(old.name(), generation));
        List<Column> changed = new ArrayList<>(columns);
        changed.set(index, new Column(name, old.type(), old.since(), old.notNull(), former));
        UnaryOperator<String> renamed = other -> other.equals(old.name()) ? name : other;
        return withColumns(changed)
                .withLayout(
                        partitionedBy.stream().map(renamed).toList(),
                        clusteredBy.stream()
                                .map(key -> new SortKey(renamed.apply(key.column()), key.descending()))
                                .toList());
    }

    public TableDefinition withLayout(List<String> partitions, List<SortKey> order) {
        return new TableDefinition(columns, partitions, order, generation, sqlTypes, external, checks);
    }
}
