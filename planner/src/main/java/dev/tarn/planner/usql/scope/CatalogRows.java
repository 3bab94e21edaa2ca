package dev.tarn.planner.usql.scope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.function.Cultures;
import dev.tarn.core.function.KnownTypes;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.parser.ObjectKind;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.SqlView;
import dev.tarn.planner.csharp.Texts;
import dev.tarn.planner.source.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of the {@link CatalogViews}. An identifier is made from a full name. What the catalog does not keep, such as a date, is null. */
record CatalogRows(CatalogKey database, Bindings bindings) {
    private static final int CLUSTERED = 1;

    private static final Map<ObjectKind, List<String>> CODES = Map.of(
            ObjectKind.TABLE, List.of("U", "USER_TABLE"),
            ObjectKind.VIEW, List.of("V", "VIEW"),
            ObjectKind.FUNCTION, List.of("TF", "TABLE_VALUED_FUNCTION"),
            ObjectKind.TYPE, List.of("TT", "TABLE_TYPE"));

    private static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private static UUID id(Object named) {
        String name = named instanceof CatalogKey key ? key.kind() + String.join("\0", key.path()) : named.toString();
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
    }

    /** A row for each item, which is given with its place, counted from 1. */
    private static <T> Stream<List<@Nullable Object>> numbered(
            List<T> items, BiFunction<Integer, T, List<@Nullable Object>> row) {
        return IntStream.range(0, items.size()).mapToObj(index -> row.apply(index + 1, items.get(index)));
    }

    private Stream<CatalogKey> children(CatalogKey parent, ObjectKind kind) {
        return bindings.catalog().childrenOf(Optional.of(parent)).stream().filter(child -> child.kind() == kind);
    }

    private Stream<CatalogKey> allSchemas() {
        return Stream.concat(
                        Stream.of(database.child(ObjectKind.SCHEMA, CatalogKey.DEFAULT_SCHEMA)),
                        children(database, ObjectKind.SCHEMA))
                .distinct();
    }

    private Stream<CatalogKey> all(ObjectKind kind) {
        return allSchemas().flatMap(schema -> children(schema, kind));
    }

    private Stream<Table> allTables() {
        return all(ObjectKind.TABLE).map(key -> Table.of(key, bindings.catalog()));
    }

    Stream<List<@Nullable Object>> databases() {
        return Stream.concat(Stream.of(CatalogKey.MASTER), bindings.catalog().childrenOf(Optional.empty()).stream())
                .distinct()
                .map(key -> row(id(key), key.name(), null));
    }

    Stream<List<@Nullable Object>> schemas() {
        return allSchemas().map(key -> row(id(key), key.name(), id(database)));
    }

    private static List<@Nullable Object> object(CatalogKey key, @Nullable Object... more) {
        List<String> code = requireNonNull(CODES.get(key.kind()));
        List<@Nullable Object> row = new ArrayList<>(
                row(id(key), key.name(), id(key.parent().orElseThrow()), code.get(0), code.get(1), null, null));
        row.addAll(row(more));
        return row;
    }

    Stream<List<@Nullable Object>> objects() {
        return CODES.keySet().stream().sorted().flatMap(this::all).map(CatalogRows::object);
    }

    Stream<List<@Nullable Object>> tables() {
        return allTables().map(table -> object(table.key(), table.isExternal(), null));
    }

    Stream<List<@Nullable Object>> defined(ObjectKind kind) {
        return all(kind).map(key -> {
            String definition = bindings.catalog().definitionOf(key).orElseThrow();
            return object(
                    key, true, SqlView.parse(definition).map(SqlView::query).orElse(definition));
        });
    }

    /** Those of tables and table types. A view or a function has its columns only where it is used. */
    private Stream<Map.Entry<CatalogKey, List<Field>>> declaredColumns() {
        return Stream.concat(
                allTables().map(table -> Map.entry(table.key(), table.columns())),
                all(ObjectKind.TYPE)
                        .map(key -> Map.entry(
                                key,
                                bindings.fieldsOf(Callee.stored(key, bindings).columns()))));
    }

    Stream<List<@Nullable Object>> columns() {
        return declaredColumns()
                .flatMap(owner -> numbered(
                        owner.getValue(),
                        (place, column) -> row(
                                column.name(),
                                id(owner.getKey()),
                                place,
                                id(column.type()),
                                lengthOf(column.type().kind()))));
    }

    private static int lengthOf(Kind kind) {
        return switch (kind) {
            case BOOL -> 1;
            case DECIMAL, GUID -> 16;
            default -> kind.isIntegral() ? kind.bits() / Byte.SIZE : kind.width() > 0 ? kind.width() : -1;
        };
    }

    /** The built-in ones, any others that a column has, and table types. */
    Stream<List<@Nullable Object>> types() {
        UUID builtIn = id(database.child(ObjectKind.SCHEMA, CatalogKey.DEFAULT_SCHEMA));
        Stream<Type> used = Stream.concat(
                EnumSet.range(Kind.BOOL, Kind.BINARY).stream()
                        .map(Type::of)
                        .flatMap(type -> Stream.of(type, type.orNull())),
                declaredColumns().flatMap(owner -> owner.getValue().stream()).map(Field::type));
        return Stream.concat(
                used.distinct()
                        .map(type -> row(
                                id(type),
                                type.toString(),
                                "C#",
                                KnownTypes.systemName(type.withNullable(false)).orElse(type.toString()),
                                builtIn,
                                !type.nullable(),
                                false,
                                false,
                                false,
                                !type.arguments().isEmpty(),
                                null,
                                null,
                                type.nullable(),
                                type.kind().isFloating() ? 0 : 1,
                                true,
                                Texts.hasPlainText(type),
                                type.kind().isNumeric() && !type.kind().isIntegral())),
                all(ObjectKind.TYPE)
                        .map(key -> row(
                                id(key),
                                key.name(),
                                "C#",
                                key.toString(),
                                id(key.parent().orElseThrow()),
                                null,
                                true,
                                false,
                                true,
                                true,
                                null,
                                null,
                                null,
                                null,
                                null,
                                null,
                                null)));
    }

    Stream<List<@Nullable Object>> indexes() {
        return allTables()
                .filter(table -> !table.definition().clusteredBy().isEmpty())
                .map(table -> row(null, id(table.key()), CLUSTERED, CLUSTERED, "CLUSTERED"));
    }

    Stream<List<@Nullable Object>> indexColumns() {
        return allTables()
                .flatMap(table -> numbered(
                        table.definition().clusteredBy(),
                        (place, key) -> row(
                                id(table.key()),
                                CLUSTERED,
                                place,
                                table.definition().names().indexOf(key.column()) + 1,
                                place,
                                key.descending(),
                                false)));
    }

    Stream<List<@Nullable Object>> partitions() {
        return all(ObjectKind.TABLE)
                .flatMap(table -> children(table, ObjectKind.PARTITION)
                        .map(partition -> row(id(partition), id(table), CLUSTERED)));
    }

    Stream<List<@Nullable Object>> partitionParameters() {
        return allTables()
                .flatMap(table -> numbered(
                        table.partitionColumns(),
                        (place, column) -> row(id(table.key()), CLUSTERED, place, column + 1)));
    }

    Stream<List<@Nullable Object>> partitionValues() {
        return allTables()
                .flatMap(table -> table.partitions(bindings.catalog()).stream())
                .flatMap(partition -> numbered(
                        partition.values(),
                        (place, value) -> row(
                                id(partition.key()),
                                place,
                                value.absent()
                                        ? null
                                        : Cultures.installed().toText(requireNonNull(Boxing.valueOf(value))))));
    }
}
