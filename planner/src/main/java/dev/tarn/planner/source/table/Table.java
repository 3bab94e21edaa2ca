package dev.tarn.planner.source.table;

import dev.tarn.core.file.Format;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Name;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.ScriptParser;
import dev.tarn.parser.Span;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import dev.tarn.planner.csharp.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table as the script has left it so far.
 *
 * @param columns in the types of the language that made it
 */
public record Table(CatalogKey key, TableDefinition definition, List<Field> columns) {
    /** Its files hold each value exactly, beside the nearest that Parquet's own types can. */
    public static final Format.Named FORMAT = new Format.Named("Parquet", Map.of("exact", "true"));

    public static Table of(CatalogKey key, Catalog catalog) {
        return of(key, TableDefinition.parse(catalog.definitionOf(key).orElseThrow()));
    }

    public static Table of(CatalogKey key, TableDefinition definition) {
        return new Table(
                key,
                definition,
                definition.columns().stream()
                        .map(column ->
                                new Field(column.name(), definition.sqlTypes() ? sqlType(column) : usqlType(column)))
                        .toList());
    }

    private static Type sqlType(TableDefinition.Column column) {
        return SqlTypes.parse(column.type()).withNullable(!column.notNull());
    }

    private static Type usqlType(TableDefinition.Column column) {
        return new Types(name -> Optional.empty()).resolve(ScriptParser.parseType(column.type()));
    }

    /** Refuses columns that a table's files cannot hold. */
    public static void checkStorable(List<Field> columns, Span span) {
        Sites.blame(span, () -> Connectors.checked(new Sink.File("", FORMAT, columns, false, Map.of())));
    }

    public boolean isExternal() {
        return definition.external() != null;
    }

    /** Refuses a change to the rows of a table whose files are not the catalog's. */
    public void checkOwnsFiles(Span span) {
        if (isExternal()) {
            throw new ScriptError(
                    span,
                    "The table " + key + " has an external_location, so Tarn does not change its rows.",
                    "Write files to its folder as an output, or make it again with CREATE OR REPLACE TABLE.");
        }
    }

    /** Whether its partitions are made as rows arrive, as SQL's are. U-SQL's are added before they are filled. */
    public boolean makesPartitions() {
        return definition.sqlTypes()
                && !isExternal()
                && !definition.partitionedBy().isEmpty();
    }

    /** The column as the files and the checks of a generation know it. Empty if it was added later. */
    public Optional<Field> columnIn(int generation, int column) {
        TableDefinition.Column defined = definition.columns().get(column);
        return defined.since() <= generation
                ? Optional.of(new Field(
                        defined.nameIn(generation), columns.get(column).type()))
                : Optional.empty();
    }

    /** Its files stay in their folder. */
    public void renameTo(CatalogKey to, Catalog catalog, Insertions insertions) {
        UnaryOperator<CatalogKey> moved =
                old -> old.equals(key) ? to : old.isWithin(key) ? to.child(old.kind(), old.name()) : old;
        Stream.concat(Stream.of(key), catalog.childrenOf(Optional.of(key)).stream())
                .forEach(old -> catalog.define(
                        moved.apply(old), catalog.definitionOf(old).orElseThrow()));
        catalog.filesOf(key).forEach(file -> catalog.add(file.ownedBy(moved.apply(file.owner()))));
        catalog.loads().copy(key, to);
        catalog.claim(to);
        catalog.drop(key);
        insertions.move(moved);
    }

    public boolean hasConstraints() {
        return !definition.checks().isEmpty()
                || !IntStream.range(0, columns.size()).allMatch(this::allowsNull);
    }

    public boolean allowsNull(int column) {
        return columns.get(column).type().nullable()
                && !definition.columns().get(column).notNull();
    }

    public int indexOf(Name column) {
        int index = definition.names().indexOf(column.text());
        if (index < 0) {
            throw new ScriptError(
                    column.span(),
                    "The table " + key + " has no column '" + column.text() + "'.",
                    Suggestions.instead(column.text(), definition.names()));
        }
        return index;
    }

    public List<Integer> partitionColumns() {
        return definition.partitionedBy().stream()
                .map(definition.names()::indexOf)
                .toList();
    }

    public TablePartition partition(CatalogKey partition, Catalog catalog) {
        return TablePartition.parse(
                partition, catalog.definitionOf(partition).orElseThrow(), Plan.select(columns, partitionColumns()));
    }

    public List<TablePartition> partitions(Catalog catalog) {
        return catalog.childrenOf(Optional.of(key)).stream()
                .map(partition -> partition(partition, catalog))
                .toList();
    }
}
