package dev.tarn.planner.sql.statement;

import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlLexer;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.catalog.SqlView;
import dev.tarn.planner.source.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Carries out the statements that make views and schemas, and that choose, empty and drop objects. */
record Definitions(ScriptScope scope, ScriptTables tables) {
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
            scope.catalog().empty(key);
            scope.insertions().discard(key);
        } else {
            use(((SqlParser.UseContext) statement).qualifiedName());
        }
    }

    /** One whose rows a statement changes. */
    Table changedTable(SqlParser.QualifiedNameContext name) {
        Span span = Spans.of(name);
        CatalogKey key = scope.names().existing(SqlText.parts(name), span);
        if (key.kind() != ObjectKind.TABLE) {
            throw new ScriptError(span, key + " is a view, and has no rows of its own.", "Name a table.");
        }
        Table table = Table.of(key, scope.catalog());
        table.checkOwnsFiles(span);
        return table;
    }

    /** Empty if the statement is to do nothing. */
    Optional<Vacancy> vacancy(
            SqlParser.QualifiedNameContext syntax, ObjectKind kind, boolean isTemporary, IfTaken ifTaken) {
        Span span = Spans.of(syntax);
        List<String> name = SqlText.parts(syntax);
        CatalogKey place = scope.names().placeFor(name, isTemporary, span);
        Optional<CatalogKey> taken = scope.names().findIn(place, name.get(name.size() - 1), span);
        if (taken.isPresent() && ifTaken == IfTaken.SKIP) {
            return Optional.empty();
        }
        taken.filter(old -> ifTaken == IfTaken.FAIL || old.kind() != kind).ifPresent(old -> {
            throw new ScriptError(
                    span,
                    "The " + old.kind().noun() + " " + old + " already exists.",
                    old.kind() == kind
                            ? "Drop it first, or write OR REPLACE or IF NOT EXISTS."
                            : "Drop it first, or choose another name.");
        });
        return Optional.of(new Vacancy(place.child(kind, name.get(name.size() - 1)), taken));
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
                    var view = new SqlView(Syntax.columnNames(create.columnNames()), SqlText.source(create.query()));
                    tables.trying(() -> tables.expand(
                            vacancy.key(), create.query(), view.columns(), Spans.of(create.qualifiedName())));
                    vacancy.replaced().ifPresent(scope::drop);
                    scope.catalog().define(vacancy.key(), view.toJson());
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

    private Optional<CatalogKey> findContainer(ObjectKind kind, List<String> name, Span span) {
        if (name.size() > (kind == ObjectKind.DATABASE ? 1 : 2)) {
            throw new ScriptError(
                    span,
                    "This name has too many parts for a " + kind.noun() + ".",
                    "A full name is database.schema.table.");
        }
        return kind == ObjectKind.DATABASE
                ? scope.names().findDatabase(name.get(0), span)
                : scope.names().findSchema(name, span);
    }

    private static ObjectKind kindOf(Token word) {
        return ObjectKind.valueOf(word.getText().toUpperCase(Locale.ROOT));
    }

    private void createSchema(SqlParser.CreateSchemaContext create) {
        ObjectKind kind = kindOf(create.kind);
        Span span = Spans.of(create.qualifiedName());
        List<String> name = SqlText.parts(create.qualifiedName());
        Optional<CatalogKey> taken = findContainer(kind, name, span);
        if (taken.isPresent() && create.EXISTS() == null) {
            throw new ScriptError(
                    span,
                    "The " + kind.noun() + " " + taken.orElseThrow() + " already exists.",
                    "Write IF NOT EXISTS.");
        }
        if (taken.isEmpty()) {
            scope.catalog()
                    .define(
                            kind == ObjectKind.DATABASE
                                    ? new CatalogKey(kind, name)
                                    : databaseFor(name, span).child(kind, name.get(name.size() - 1)),
                            "");
        }
    }

    private CatalogKey databaseFor(List<String> schema, Span span) {
        String name = schema.size() == 1 ? scope.names().schema().path().get(0) : schema.get(0);
        return scope.names()
                .findDatabase(name, span)
                .orElseThrow(() -> missing(ObjectKind.DATABASE, List.of(name), span));
    }

    private static ScriptError missing(ObjectKind kind, List<String> name, Span span) {
        return new ScriptError(
                span,
                "There is no " + kind.noun() + " " + String.join(".", name) + ".",
                "Check its name, and the --root whose catalog this is.");
    }

    private void drop(SqlParser.DropContext drop) {
        ObjectKind kind = kindOf(drop.kind);
        Span span = Spans.of(drop.qualifiedName());
        List<String> name = SqlText.parts(drop.qualifiedName());
        boolean isContainer = kind == ObjectKind.SCHEMA || kind == ObjectKind.DATABASE;
        Optional<CatalogKey> found =
                isContainer ? findContainer(kind, name, span) : scope.names().find(name, span);
        if (found.isEmpty() && drop.EXISTS() != null) {
            return;
        }
        CatalogKey key = kind == ObjectKind.TABLE
                ? scope.names().existing(name, span)
                : found.orElseThrow(() -> missing(kind, name, span));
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
        CatalogKey schema = scope.names().existingQualifier(SqlText.parts(name), Spans.of(name));
        if (schema.equals(CatalogKey.TEMPORARY)) {
            throw new ScriptError(Spans.of(name), "Temporary objects are always found first.", "Name a stored schema.");
        }
        scope.use(schema);
    }
}
