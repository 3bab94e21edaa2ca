package dev.tarn.planner.sql.statement;

import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ScriptError;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what SQL's names mean, in any case, for a script or a view that is in a schema. */
record SearchPath(Catalog catalog, CatalogKey schema) {
    /** DuckDB's name for a database's first schema. */
    private static final String MAIN = "main";

    /** Where a name of one part is looked for, in order. */
    List<CatalogKey> schemas() {
        return Stream.of(CatalogKey.TEMPORARY, schema, firstSchemaOf(database()))
                .distinct()
                .toList();
    }

    CatalogKey database() {
        return schema.parent().orElseThrow();
    }

    static CatalogKey firstSchemaOf(CatalogKey database) {
        return database.child(ObjectKind.SCHEMA, CatalogKey.DEFAULT_SCHEMA);
    }

    /** The tables and views in a schema. */
    List<CatalogKey> relationsIn(CatalogKey place) {
        return catalog.childrenOf(Optional.of(place)).stream()
                .filter(key -> key.kind() == ObjectKind.TABLE || key.kind() == ObjectKind.VIEW)
                .toList();
    }

    List<CatalogKey> databases() {
        return Stream.concat(Stream.of(CatalogKey.MASTER), catalog.childrenOf(Optional.empty()).stream())
                .toList();
    }

    List<CatalogKey> schemasIn(CatalogKey database) {
        return Stream.concat(Stream.of(firstSchemaOf(database)), catalog.childrenOf(Optional.of(database)).stream())
                .filter(key -> key.kind() == ObjectKind.SCHEMA && catalog.has(key))
                .toList();
    }

    Optional<CatalogKey> findDatabase(QualifiedName name) {
        return name.qualifier().isPresent() ? Optional.empty() : choose(databases(), name);
    }

    Optional<CatalogKey> findSchema(QualifiedName name) {
        return name.qualifier()
                .map(this::findDatabase)
                .orElseGet(() -> Optional.of(database()))
                .flatMap(database -> choose(schemasIn(database), name)
                        .or(() -> Optional.of(firstSchemaOf(database))
                                .filter(first -> name.last().equalsIgnoreCase(MAIN))));
    }

    /** The schema that the parts before a table's name lead to. A database stands for its first. */
    Optional<CatalogKey> findQualifier(QualifiedName qualifier) {
        return findSchema(qualifier)
                .or(() -> findDatabase(qualifier).map(SearchPath::firstSchemaOf))
                .or(() -> Optional.of(CatalogKey.TEMPORARY)
                        .filter(temporary -> qualifier.toString().matches("(?i)temp(\\.main)?")));
    }

    CatalogKey existingQualifier(QualifiedName qualifier) {
        return findQualifier(qualifier)
                .orElseThrow(() -> missing(
                        "schema",
                        qualifier,
                        schemasIn(database()),
                        "Create it first, or check the --root whose catalog this is."));
    }

    /** A table or a view. */
    Optional<CatalogKey> find(QualifiedName name) {
        // One at a time, so that a temporary object is found without opening the stored catalog.
        for (CatalogKey place : name.qualifier()
                .map(given -> findQualifier(given).stream().toList())
                .orElseGet(this::schemas)) {
            Optional<CatalogKey> found = findIn(place, name);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    Optional<CatalogKey> findIn(CatalogKey place, QualifiedName name) {
        return choose(relationsIn(place), name);
    }

    CatalogKey existing(QualifiedName name) {
        return find(name).orElseThrow(() -> {
            List<CatalogKey> places = name.qualifier()
                    .map(given -> List.of(existingQualifier(given)))
                    .orElseGet(this::schemas);
            return missing(
                    "table",
                    name,
                    places.stream()
                            .flatMap(place -> relationsIn(place).stream())
                            .toList(),
                    "Create it first, or check USE and the --root whose catalog this is. A file's path goes in single quotes.");
        });
    }

    private static ScriptError missing(String noun, QualifiedName name, List<CatalogKey> known, String fix) {
        return new ScriptError(
                name.span(),
                "There is no " + noun + " " + name + ".",
                Suggestions.nearest(
                                name.last(),
                                known.stream().map(CatalogKey::name).toList())
                        .orElse(fix));
    }

    /** The schema in which an object of this name is made. */
    CatalogKey placeFor(QualifiedName name, boolean isTemporary) {
        CatalogKey place =
                name.qualifier().map(this::existingQualifier).orElse(isTemporary ? CatalogKey.TEMPORARY : schema);
        if (isTemporary && !place.equals(CatalogKey.TEMPORARY)) {
            throw new ScriptError(
                    name.span(), "A temporary object is in no stored schema.", "Give it a name of one part.");
        }
        if (!catalog.has(place)) {
            throw new ScriptError(name.span(), "The schema " + place + " was dropped.", "Choose another with USE.");
        }
        return place;
    }

    /** By the name's last part. U-SQL can make names that differ only in case, and then the spelling decides. */
    private static Optional<CatalogKey> choose(List<CatalogKey> keys, QualifiedName name) {
        List<CatalogKey> alike = keys.stream()
                .filter(key -> key.name().equalsIgnoreCase(name.last()))
                .toList();
        Optional<CatalogKey> exact =
                alike.stream().filter(key -> key.name().equals(name.last())).findFirst();
        if (exact.isEmpty() && alike.size() > 1) {
            throw new ScriptError(
                    name.span(),
                    name + " could be " + alike.get(0) + " or " + alike.get(1) + ".",
                    "Spell it in the case of one of them.");
        }
        return exact.or(() -> alike.stream().findFirst());
    }
}
