package dev.tarn.planner.catalog;

import dev.tarn.parser.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Names an object in full.
 *
 * @param path a database's name, and then a schema's and an object's, or an assembly's. A partition adds its label.
 */
public record CatalogKey(ObjectKind kind, List<String> path) {
    public static final String DEFAULT_SCHEMA = "dbo";
    public static final CatalogKey MASTER = new CatalogKey(ObjectKind.DATABASE, List.of("master"));

    /** The schema of SQL's temporary objects, which no stored catalog holds. U-SQL cannot name it. */
    public static final CatalogKey TEMPORARY = new CatalogKey(ObjectKind.SCHEMA, List.of("", "temp"));

    public CatalogKey {
        path = List.copyOf(path);
    }

    public String name() {
        return path.get(path.size() - 1);
    }

    public CatalogKey child(ObjectKind childKind, String name) {
        return new CatalogKey(
                childKind, Stream.concat(path.stream(), Stream.of(name)).toList());
    }

    public Optional<CatalogKey> parent() {
        ObjectKind above = switch (kind) {
            case DATABASE, SCHEMA, ASSEMBLY -> ObjectKind.DATABASE;
            case PARTITION -> ObjectKind.TABLE;
            default -> ObjectKind.SCHEMA;
        };
        return path.size() == 1
                ? Optional.empty()
                : Optional.of(new CatalogKey(above, path.subList(0, path.size() - 1)));
    }

    /** Whether it is that object, or lies inside it. */
    public boolean isWithin(CatalogKey scope) {
        return equals(scope)
                || parent().filter(parent -> parent.isWithin(scope)).isPresent();
    }

    /** {@code master} and each database's {@code dbo} are never created or dropped. */
    public boolean isBuiltIn() {
        return equals(MASTER) || (kind == ObjectKind.SCHEMA && name().equals(DEFAULT_SCHEMA));
    }

    /** A table's own key, or that of the table that a partition belongs to. */
    public CatalogKey withoutPartition() {
        return kind == ObjectKind.PARTITION ? parent().orElseThrow() : this;
    }

    @Override
    public String toString() {
        return kind == ObjectKind.PARTITION
                ? name() + " of " + withoutPartition()
                : String.join(".", isWithin(TEMPORARY) ? path.subList(1, path.size()) : path);
    }
}
