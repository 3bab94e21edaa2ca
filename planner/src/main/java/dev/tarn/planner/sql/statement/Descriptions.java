package dev.tarn.planner.sql.statement;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.Span;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.catalog.CatalogKey;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of DESCRIBE, SUMMARIZE and SHOW TABLES, with DuckDB's columns. */
record Descriptions(ScriptScope scope, ScriptTables tables, Span span) {
    private static final Type TEXTS = Type.listOf(Type.STRING);

    private Relation subject(SqlParser.@Nullable QueryContext query, SqlParser.@Nullable TablePrimaryContext table) {
        return query != null
                ? tables.rowsOf(query)
                : tables.typed(tables.compiler(requireNonNull(table)).compile(table), span);
    }

    Relation describe(SqlParser.DescribeContext describe) {
        List<Field> columns = tables.trying(() -> subject(describe.query(), describe.tablePrimary()))
                .fields();
        Optional<Table> table = Optional.ofNullable(describe.tablePrimary())
                .filter(SqlParser.NamedTableContext.class::isInstance)
                .flatMap(named ->
                        scope.names().find(QualifiedName.of(((SqlParser.NamedTableContext) named).qualifiedName())))
                .filter(key -> key.kind() == ObjectKind.TABLE)
                .map(key -> Table.of(key, scope.catalog()));
        Expr.Constant none = Expr.Constant.nullOf(Type.STRING);
        List<List<Expr.Constant>> rows = new ArrayList<>();
        for (Field column : columns) {
            boolean allowsNull =
                    table.map(found -> found.allowsNull(rows.size())).orElse(true);
            rows.add(List.of(
                    Expr.Constant.of(column.name()),
                    Expr.Constant.of(SqlTypes.nameOf(column.type())),
                    Expr.Constant.of(allowsNull ? "YES" : "NO"),
                    none,
                    none,
                    none));
        }
        return listing(
                List.of("column_name", "column_type", "null", "key", "default", "extra"),
                Collections.nCopies(6, Type.STRING),
                rows);
    }

    Relation summarize(SqlParser.SummarizeContext summarize) {
        return new ColumnSummary(subject(summarize.query(), summarize.tablePrimary())).compile(scope, span);
    }

    /** Those that a name of one part finds. */
    Relation visibleTables() {
        SearchPath names = scope.names();
        return listing(
                List.of("name"),
                List.of(Type.STRING),
                names.schemas().stream()
                        .flatMap(schema -> names.relationsIn(schema).stream())
                        .map(CatalogKey::name)
                        .sorted(String.CASE_INSENSITIVE_ORDER)
                        .map(name -> List.of(Expr.Constant.of(name)))
                        .toList());
    }

    /** A view's columns are null, since only its files could tell them. */
    Relation allTables() {
        SearchPath names = scope.names();
        Stream<CatalogKey> stored = names.databases().stream().flatMap(database -> names.schemasIn(database).stream());
        return listing(
                List.of("database", "schema", "name", "column_names", "column_types", "temporary"),
                List.of(Type.STRING, Type.STRING, Type.STRING, TEXTS, TEXTS, Type.BOOL),
                Stream.concat(stored, Stream.of(CatalogKey.TEMPORARY))
                        .flatMap(schema -> names.relationsIn(schema).stream())
                        .sorted(Comparator.comparing(CatalogKey::toString))
                        .map(this::rowOf)
                        .toList());
    }

    private List<Expr.Constant> rowOf(CatalogKey key) {
        boolean isTemporary = SessionCatalog.isTemporary(key);
        Optional<List<Field>> columns = Optional.of(key)
                .filter(table -> table.kind() == ObjectKind.TABLE)
                .map(table -> new TableView(Table.of(table, scope.catalog()), true, span).columns());
        Function<Function<Field, String>, Expr.Constant> listed = text -> Boxing.constantOf(
                columns.map(all -> all.stream().map(text).toList()).orElse(null), TEXTS);
        return List.of(
                Expr.Constant.of(isTemporary ? "temp" : key.path().get(0)),
                Expr.Constant.of(isTemporary ? "main" : key.path().get(1)),
                Expr.Constant.of(key.name()),
                listed.apply(Field::name),
                listed.apply(column -> SqlTypes.nameOf(column.type())),
                Expr.Constant.of(isTemporary));
    }

    private Relation listing(List<String> names, List<Type> types, List<List<Expr.Constant>> rows) {
        return new Relation(new ValuesRel(scope.cluster(), types, rows, Sites.of(span)), names);
    }
}
