package dev.tarn.planner.usql.scope;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ObjectName;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.ScriptParser;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.csharp.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of the schema {@code usql}, which describe one database as the script has left it so far. */
public final class CatalogViews {
    private static final String OBJECT =
            "object_id_guid Guid, name string, schema_id_guid Guid, type string, type_desc string, create_date DateTime?, modify_date DateTime?";

    private record View(String columns, Function<CatalogRows, Stream<List<@Nullable Object>>> rows) {}

    /** Tarn keeps neither distributions nor statistics, so those have no rows. */
    private static final Map<String, View> VIEWS = new TreeMap<>(Map.ofEntries(
            view("databases", "database_id_guid Guid, name string, create_date DateTime?", CatalogRows::databases),
            view("schemas", "schema_id_guid Guid, name string, database_id_guid Guid", CatalogRows::schemas),
            view("objects", OBJECT, CatalogRows::objects),
            view("tables", OBJECT + ", is_external bool, data_source_id_guid Guid?", CatalogRows::tables),
            view(
                    "views",
                    OBJECT + ", is_schema_inferred bool, definition string",
                    rows -> rows.defined(ObjectKind.VIEW)),
            view(
                    "functions",
                    OBJECT + ", is_user_defined bool, definition string",
                    rows -> rows.defined(ObjectKind.FUNCTION)),
            view(
                    "columns",
                    "name string, object_id_guid Guid, column_id int, type_id_guid Guid, max_length int?",
                    CatalogRows::columns),
            view(
                    "types",
                    "type_id_guid Guid, name string, type_family string, qualified_name string, schema_id_guid Guid, is_explicit_nullable bool?, "
                            + "is_user_defined bool, is_assembly_type bool, is_table_type bool, is_complex bool, precision int?, scale int?, "
                            + "is_nullable bool?, is_precise int?, is_foldable bool?, is_comparable bool?, is_real_number bool?",
                    CatalogRows::types),
            view(
                    "indexes",
                    "name string, object_id_guid Guid, index_id int, type int, type_desc string",
                    CatalogRows::indexes),
            view(
                    "index_columns",
                    "object_id_guid Guid, index_id int, index_column_id int, column_id int, key_ordinal int, is_descending_key bool, is_included_column bool",
                    CatalogRows::indexColumns),
            view("partitions", "partition_id_guid Guid, object_id_guid Guid, index_id int", CatalogRows::partitions),
            view(
                    "partition_parameters",
                    "object_id_guid Guid, index_id int, parameter_id int, column_id int",
                    CatalogRows::partitionParameters),
            view(
                    "partition_range_values",
                    "partition_id_guid Guid, parameter_id int, value string",
                    CatalogRows::partitionValues),
            view(
                    "distributions",
                    "object_id_guid Guid, index_id int?, distribution_type int, distribution_type_desc string, distribution_count int",
                    rows -> Stream.empty()),
            view(
                    "distribution_columns",
                    "object_id_guid Guid, index_id int?, distribution_column_id int, column_id int, is_descending_key bool",
                    rows -> Stream.empty()),
            view(
                    "stats",
                    "object_id_guid Guid, name string, stats_id_guid Guid, create_date DateTime?, update_date DateTime?, stat_data_byte byte[]",
                    rows -> Stream.empty()),
            view(
                    "stats_columns",
                    "object_id_guid Guid, stats_id_guid Guid, stats_column_id int, column_id int",
                    rows -> Stream.empty())));

    private CatalogViews() {}

    private static Map.Entry<String, View> view(
            String name, String columns, Function<CatalogRows, Stream<List<@Nullable Object>>> rows) {
        return Map.entry(name, new View(columns, rows));
    }

    /** Empty unless the name is in that schema, and no object of the user's has it. */
    public static Optional<Rowset> find(ObjectName name, Bindings bindings) {
        List<String> parts = name.parts();
        if (parts.size() < 2
                || !parts.get(parts.size() - 2).equals("usql")
                || bindings.namespace()
                        .find(name, ObjectKind.TABLE, ObjectKind.VIEW)
                        .isPresent()) {
            return Optional.empty();
        }
        String databaseName =
                bindings.namespace().keyOf(name, ObjectKind.VIEW).path().get(0);
        CatalogKey database =
                bindings.namespace().existing(new ObjectName(List.of(databaseName), name.span()), ObjectKind.DATABASE);
        View view = VIEWS.get(name.last());
        if (view == null) {
            throw new ScriptError(
                    name.span(),
                    "There is no catalog view " + name + ".",
                    Suggestions.instead(name.last(), VIEWS.keySet()));
        }
        List<String[]> columns = Stream.of(view.columns().split(", ", -1))
                .map(column -> column.split(" ", 2))
                .toList();
        List<Type> types = columns.stream()
                .map(column -> bindings.types().resolve(ScriptParser.parseType(column[1])))
                .toList();
        List<List<Expr.Constant>> rows = view.rows()
                .apply(new CatalogRows(database, bindings))
                .map(row -> IntStream.range(0, types.size())
                        .mapToObj(index -> Boxing.constantOf(row.get(index), types.get(index)))
                        .toList())
                .toList();
        return Optional.of(new Rowset(
                new ValuesRel(bindings.cluster(), types, rows, Sites.of(name.span())),
                columns.stream().map(column -> column[0]).toList()));
    }
}
