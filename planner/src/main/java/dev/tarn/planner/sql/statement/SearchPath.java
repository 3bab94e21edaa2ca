package dev.tarn.planner.sql.statement;

import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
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

    private CatalogKey database() {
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

    Optional<CatalogKey> findDatabase(String name, Span span) {
        return choose(databases(), name, span);
    }

    /** By a schema's name, which a database's may come before. */
    Optional<CatalogKey> findSchema(List<String> name, Span span) {
        Optional<CatalogKey> database = name.size() == 1
                ? Optional.of(database())
                : name.size() == 2 ? findDatabase(name.get(0), span) : Optional.empty();
        String last = name.get(name.size() - 1);
        return database.flatMap(found -> choose(schemasIn(found), last, span)
                .or(() -> Optional.of(firstSchemaOf(found)).filter(first -> last.equalsIgnoreCase(MAIN))));
    }

    /** The schema that the parts before a table's name lead to. A database stands for its first. */
    Optional<CatalogKey> findQualifier(List<String> qualifier, Span span) {
        if (String.join(".", qualifier).matches("(?i)temp(\\.main)?")) {
            return findSchema(qualifier, span).or(() -> Optional.of(CatalogKey.TEMPORARY));
        }
        return findSchema(qualifier, span)
                .or(() -> qualifier.size() == 1
                        ? findDatabase(qualifier.get(0), span).map(SearchPath::firstSchemaOf)
                        : Optional.empty());
    }

    CatalogKey existingQualifier(List<String> qualifier, Span span) {
        return findQualifier(qualifier, span)
                .orElseThrow(() -> new ScriptError(
                        span,
                        "There is no schema " + String.join(".", qualifier) + ".",
                        Suggestions.nearest(
                                        qualifier.get(qualifier.size() - 1),
                                        schemasIn(database()).stream()
                                                .map(CatalogKey::name)
                                                .toList())
                                .orElse("Create it first, or check the --root whose catalog this is.")));
    }

    private List<CatalogKey> schemasFor(List<String> name, Span span) {
        return name.size() == 1
                ? schemas()
                : findQualifier(name.subList(0, name.size() - 1), span).stream().toList();
    }

    /** A table or a view. */
    Optional<CatalogKey> find(List<String> name, Span span) {
        // One at a time, so that a temporary object is found without opening the stored catalog.
        for (CatalogKey place : schemasFor(name, span)) {
            Optional<CatalogKey> found = findIn(place, name.get(name.size() - 1), span);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    Optional<CatalogKey> findIn(CatalogKey place, String name, Span span) {
        return choose(relationsIn(place), name, span);
    }

    CatalogKey existing(List<String> name, Span span) {
        return find(name, span).orElseThrow(() -> missing(name, span));
    }

    private ScriptError missing(List<String> name, Span span) {
        List<CatalogKey> places =
                name.size() == 1 ? schemas() : List.of(existingQualifier(name.subList(0, name.size() - 1), span));
        List<String> known = places.stream()
                .flatMap(place -> relationsIn(place).stream())
                .map(CatalogKey::name)
                .toList();
        return new ScriptError(
                span,
                "There is no table " + String.join(".", name) + ".",
                Suggestions.nearest(name.get(name.size() - 1), known)
                        .orElse(
                                "Create it first, or check USE and the --root whose catalog this is. A file's path goes in single quotes."));
    }

    /** The schema in which an object of this name is made. */
    CatalogKey placeFor(List<String> name, boolean isTemporary, Span span) {
        CatalogKey place = name.size() > 1
                ? existingQualifier(name.subList(0, name.size() - 1), span)
                : isTemporary ? CatalogKey.TEMPORARY : schema;
        if (isTemporary && !place.equals(CatalogKey.TEMPORARY)) {
            throw new ScriptError(span, "A temporary object is in no stored schema.", "Give it a name of one part.");
        }
        if (!catalog.has(place)) {
            throw new ScriptError(span, "The schema " + place + " was dropped.", "Choose another with USE.");
        }
        return place;
    }

    /** U-SQL can make names that differ only in case, and then the spelling decides. */
    private static Optional<CatalogKey> choose(List<CatalogKey> keys, String name, Span span) {
        List<CatalogKey> alike =
                keys.stream().filter(key -> key.name().equalsIgnoreCase(name)).toList();
        Optional<CatalogKey> exact =
                alike.stream().filter(key -> key.name().equals(name)).findFirst();
        if (exact.isEmpty() && alike.size() > 1) {
            throw new ScriptError(
                    span,
                    name + " could be " + alike.get(0) + " or " + alike.get(1) + ".",
                    "Spell it in the case of one of them.");
        }
        return exact.or(() -> alike.stream().findFirst());
    }
}
