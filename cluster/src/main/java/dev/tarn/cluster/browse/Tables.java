package dev.tarn.cluster.browse;

import dev.tarn.core.type.SqlTypes;
import dev.tarn.engine.catalog.JobCatalog;
import dev.tarn.parser.ObjectKind;
import dev.tarn.planner.catalog.CatalogKey;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists the catalog. */
final class Tables {
    private Tables() {}

    /** The tables and views of all databases, by their full names. */
    static SortedMap<String, CatalogKey> under(Path root) {
        SortedMap<String, CatalogKey> found = new TreeMap<>();
        try (var catalog = new JobCatalog(root, UUID.randomUUID(), false)) {
            Stream.concat(Stream.of(CatalogKey.MASTER), catalog.childrenOf(Optional.empty()).stream())
                    .flatMap(database -> Stream.concat(
                            Stream.of(database.child(ObjectKind.SCHEMA, CatalogKey.DEFAULT_SCHEMA)),
                            catalog.childrenOf(Optional.of(database)).stream()))
                    .flatMap(schema -> catalog.childrenOf(Optional.of(schema)).stream())
                    .filter(key -> key.kind() == ObjectKind.TABLE || key.kind() == ObjectKind.VIEW)
                    .forEach(key ->
                            found.put(key.path().stream().map(SqlTypes::quoted).collect(Collectors.joining(".")), key));
        }
        return found;
    }
}
