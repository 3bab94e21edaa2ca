package dev.tarn.planner.usql.scope;

import dev.tarn.parser.CatalogStatement;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ObjectName;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.catalog.Catalog;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The database and schema that names without their own are in, and the objects that names lead to. */
public record Namespace(Catalog catalog, CatalogKey schema) {
    static Namespace of(Catalog catalog) {
        return new Namespace(catalog, CatalogKey.MASTER.child(ObjectKind.SCHEMA, CatalogKey.DEFAULT_SCHEMA));
    }

    /** That of a stored object's own definition. */
    Namespace around(CatalogKey object) {
        return new Namespace(catalog, object.parent().orElseThrow());
    }

    public Namespace using(CatalogStatement.Use use) {
        CatalogKey key = existing(use.name(), use.kind());
        return new Namespace(
                catalog,
                use.kind() == ObjectKind.SCHEMA ? key : key.child(ObjectKind.SCHEMA, CatalogKey.DEFAULT_SCHEMA));
    }

    CatalogKey keyOf(ObjectName name, ObjectKind kind) {
        int depth = switch (kind) {
            case DATABASE -> 1;
            case SCHEMA, ASSEMBLY -> 2;
            default -> 3;
        };
        if (name.parts().size() > depth || name.last().startsWith("@")) {
            throw new ScriptError(
                    name.span(),
                    name + " cannot name a stored " + kind.noun() + ".",
                    name.isLocal()
                            ? "Remove the @."
                            : "Its name has at most " + depth + " parts. Tarn has no other accounts.");
        }
        return new CatalogKey(
                kind,
                Stream.concat(
                                schema.path().stream()
                                        .limit(depth - name.parts().size()),
                                name.parts().stream().map(part -> part.isEmpty() ? CatalogKey.DEFAULT_SCHEMA : part))
                        .toList());
    }

    /** The object of the first of these kinds that has the name. */
    public Optional<CatalogKey> find(ObjectName name, ObjectKind... kinds) {
        return Stream.of(kinds)
                .map(kind -> keyOf(name, kind))
                .filter(catalog::has)
                .findFirst();
    }

    public CatalogKey existing(ObjectName name, ObjectKind... kinds) {
        return find(name, kinds).orElseThrow(() -> missing(keyOf(name, kinds[0]), name.span()));
    }

    /** Names the outermost part that is not there. */
    private ScriptError missing(CatalogKey key, Span span) {
        Optional<CatalogKey> parent = key.parent();
        if (parent.isPresent() && !catalog.has(parent.orElseThrow())) {
            return missing(parent.orElseThrow(), span);
        }
        List<CatalogKey> siblings = catalog.childrenOf(parent);
        Optional<String> otherKind = siblings.stream()
                .filter(sibling -> sibling.path().equals(key.path()))
                .map(sibling -> "That is the name of a " + sibling.kind().noun() + ".")
                .findFirst();
        return new ScriptError(
                span,
                "There is no " + key.kind().noun() + " " + key + ".",
                otherKind
                        .or(() -> Suggestions.nearest(
                                key.name(),
                                siblings.stream().map(CatalogKey::name).toList()))
                        .orElse("Create it first, or check USE and the --root whose catalog this is."));
    }

    /** The key for a new object. Empty if it exists and the script allows that. */
    public Optional<CatalogKey> vacant(ObjectName name, ObjectKind kind, boolean ifNotExists) {
        CatalogKey key = keyOf(name, kind);
        key.parent().filter(parent -> !catalog.has(parent)).ifPresent(parent -> {
            throw missing(parent, name.span());
        });
        // A query names tables and views in the same way.
        Optional<CatalogKey> taken = kind == ObjectKind.TABLE || kind == ObjectKind.VIEW
                ? find(name, ObjectKind.TABLE, ObjectKind.VIEW)
                : find(name, kind);
        if (taken.isPresent() && !(ifNotExists && taken.orElseThrow().kind() == kind)) {
            throw new ScriptError(
                    name.span(),
                    "The " + taken.orElseThrow().kind().noun() + " " + key + " already exists.",
                    "Drop it first, or write IF NOT EXISTS.");
        }
        return taken.isPresent() ? Optional.empty() : Optional.of(key);
    }
}
