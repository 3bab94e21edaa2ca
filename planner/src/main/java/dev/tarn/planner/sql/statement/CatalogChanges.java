package dev.tarn.planner.sql.statement;

import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlLexer;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.source.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Carries out the statements that make views and schemas, and that choose, empty and drop objects. */
record CatalogChanges(ScriptScope scope, ScriptTables tables) {
    /** What a CREATE does if its name is taken. */
    enum IfTaken {
        FAIL,
        SKIP,
        REPLACE;

        static IfTaken of(@Nullable TerminalNode orReplace, @Nullable TerminalNode ifNotExists) {
            if (orReplace != null && ifNotExists != null) {
                throw new ScriptError(
                        Spans.of(orReplace),
                        "OR REPLACE and IF NOT EXISTS contradict each other.",
                        "Remove one of them.");
            }
            return orReplace != null ? REPLACE : ifNotExists != null ? SKIP : FAIL;
        }
    }

    /** The key of a new table or view, and what it is to replace. */
    record Vacancy(CatalogKey key, Optional<CatalogKey> replaced) {}

    void bind(SqlParser.StatementContext statement) {
        if (statement instanceof SqlParser.CreateViewContext create) {
            createView(create);
        } else if (statement instanceof SqlParser.CreateSchemaContext create) {
            createSchema(create);
        } else if (statement instanceof SqlParser.DropContext drop) {
            drop(drop);
        } else if (statement instanceof SqlParser.TruncateContext truncate) {
            CatalogKey key = changedTable(truncate.qualifiedName()).key();
            scope.empty(key);
            scope.catalog().loads().forget(key);
        } else {
            use(((SqlParser.UseContext) statement).qualifiedName());
        }
    }

    /** One whose rows a statement changes. */
    Table changedTable(SqlParser.QualifiedNameContext name) {
        Span span = Spans.of(name);
        CatalogKey key = scope.names().existing(QualifiedName.of(name));
        if (key.kind() != ObjectKind.TABLE) {
            throw new ScriptError(span, key + " is a view, and has no rows of its own.", "Name a table.");
        }
        Table table = Table.of(key, scope.catalog());
        table.checkOwnsFiles(span);
        return table;
    }

    /** One that a statement writes rows to. */
    Table filledTable(SqlParser.QualifiedNameContext name) {
        Table table = changedTable(name);
        if (!table.partitionColumns().isEmpty() && !table.makesPartitions()) {
            throw new ScriptError(
                    Spans.of(name),
                    "The table " + table.key() + " has U-SQL's partitions, which SQL cannot add to.",
                    "Change its rows in U-SQL.");
        }
        return table;
    }

    /** Empty if the statement is to do nothing. */
    Optional<Vacancy> vacancy(
            SqlParser.QualifiedNameContext syntax, ObjectKind kind, boolean isTemporary, IfTaken ifTaken) {
        var name = QualifiedName.of(syntax);
        CatalogKey place = scope.names().placeFor(name, isTemporary);
        Optional<CatalogKey> taken = scope.names().findIn(place, name);
        if (taken.isPresent() && ifTaken == IfTaken.SKIP) {
            return Optional.empty();
        }
        taken.filter(old -> ifTaken == IfTaken.FAIL || old.kind() != kind).ifPresent(old -> {
            throw new ScriptError(
                    name.span(),
                    "The " + old.kind().noun() + " " + old + " already exists.",
                    old.kind() == kind
                            ? "Drop it first, or write OR REPLACE or IF NOT EXISTS."
                            : "Drop it first, or choose another name.");
        });
        return Optional.of(new Vacancy(place.child(kind, name.last()), taken));
    }

    private void createView(SqlParser.CreateViewContext create) {
        vacancy(
                        create.qualifiedName(),
                        ObjectKind.VIEW,
                        create.temporary() != null,
                        IfTaken.of(create.REPLACE(), create.EXISTS()))
                .ifPresent(vacancy -> {
                    if (!SessionCatalog.isTemporary(vacancy.key())) {
                        refuseParameters(create.query());
                    }
                    List<String> columns = Syntax.columnNames(create.columnNames());
                    tables.trying(() ->
                            tables.expand(vacancy.key(), create.query(), columns, Spans.of(create.qualifiedName())));
                    vacancy.replaced().ifPresent(scope::drop);
                    tables.defineView(vacancy.key(), create.query(), columns);
                });
    }

    private static void refuseParameters(SqlParser.QueryContext query) {
        Syntax.tokensOf(query)
                .filter(token -> token.getSymbol().getType() == SqlLexer.PARAMETER)
                .findFirst()
                .ifPresent(parameter -> {
                    throw new ScriptError(
                            Spans.of(parameter),
                            "A stored view outlasts this job, so it cannot use its parameters.",
                            "Write CREATE TEMP VIEW.");
                });
    }

    private Optional<CatalogKey> findContainer(ObjectKind kind, QualifiedName name) {
        if (name.parts().size() > (kind == ObjectKind.DATABASE ? 1 : 2)) {
            throw new ScriptError(
                    name.span(),
                    "This name has too many parts for a " + kind.noun() + ".",
                    "A full name is database.schema.table.");
        }
        return kind == ObjectKind.DATABASE
                ? scope.names().findDatabase(name)
                : scope.names().findSchema(name);
    }

    private static ObjectKind kindOf(Token word) {
        return ObjectKind.valueOf(word.getText().toUpperCase(Locale.ROOT));
    }

    private void createSchema(SqlParser.CreateSchemaContext create) {
        ObjectKind kind = kindOf(create.kind);
        var name = QualifiedName.of(create.qualifiedName());
        Optional<CatalogKey> taken = findContainer(kind, name);
        if (taken.isEmpty()) {
            scope.catalog()
                    .define(
                            kind == ObjectKind.DATABASE
                                    ? new CatalogKey(kind, name.parts())
                                    : databaseFor(name).child(kind, name.last()),
                            "");
        } else if (create.EXISTS() == null) {
            throw new ScriptError(
                    name.span(),
                    "The " + kind.noun() + " " + taken.orElseThrow() + " already exists.",
                    "Write IF NOT EXISTS.");
        }
    }

    private CatalogKey databaseFor(QualifiedName schema) {
        QualifiedName name = schema.qualifier()
                .orElseGet(() -> new QualifiedName(scope.names().database().path(), schema.span()));
        return scope.names().findDatabase(name).orElseThrow(() -> missing(ObjectKind.DATABASE, name));
    }

    private static ScriptError missing(ObjectKind kind, QualifiedName name) {
        return new ScriptError(
                name.span(),
                "There is no " + kind.noun() + " " + name + ".",
                "Check its name, and the --root whose catalog this is.");
    }

    private void drop(SqlParser.DropContext drop) {
        ObjectKind kind = kindOf(drop.kind);
        var name = QualifiedName.of(drop.qualifiedName());
        Span span = name.span();
        boolean isContainer = kind == ObjectKind.SCHEMA || kind == ObjectKind.DATABASE;
        Optional<CatalogKey> found =
                isContainer ? findContainer(kind, name) : scope.names().find(name);
        if (found.isEmpty() && drop.EXISTS() != null) {
            return;
        }
        CatalogKey key =
                kind == ObjectKind.TABLE ? scope.names().existing(name) : found.orElseThrow(() -> missing(kind, name));
        if (key.kind() != kind) {
            throw new ScriptError(span, key + " is a " + key.kind().noun() + ".", "Write DROP " + key.kind() + ".");
        }
        if (key.isBuiltIn()) {
            throw new ScriptError(
                    span, "The " + kind.noun() + " " + key + " is built in.", "Drop what is inside it instead.");
        }
        if (isContainer && drop.CASCADE() == null && !isEmpty(key)) {
            throw new ScriptError(
                    span,
                    "The " + kind.noun() + " " + key + " is not empty.",
                    "Drop what is inside it first, or add CASCADE.");
        }
        scope.drop(key);
    }

    private boolean isEmpty(CatalogKey container) {
        return scope.catalog().childrenOf(Optional.of(container)).isEmpty()
                && (container.kind() == ObjectKind.SCHEMA || isEmpty(SearchPath.firstSchemaOf(container)));
    }

    private void use(SqlParser.QualifiedNameContext name) {
        CatalogKey schema = scope.names().existingQualifier(QualifiedName.of(name));
        if (schema.equals(CatalogKey.TEMPORARY)) {
            throw new ScriptError(Spans.of(name), "Temporary objects are always found first.", "Name a stored schema.");
        }
        scope.use(schema);
    }
}
