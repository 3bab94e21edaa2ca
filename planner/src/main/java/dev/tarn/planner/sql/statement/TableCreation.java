package dev.tarn.planner.sql.statement;

import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.source.table.Insertions;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.file.FolderOutput;
import dev.tarn.planner.sql.file.OptionList;
import dev.tarn.planner.sql.file.Relations;
import dev.tarn.planner.sql.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.ParseTree;

/** Carries out a CREATE TABLE. */
record TableCreation(SqlParser.CreateTableContext syntax, ScriptScope scope, ScriptTables tables) {
    void bind() {
        if ((syntax.query() == null) == (syntax.columnDefinitions() == null)) {
            throw new ScriptError(
                    span(), "A table needs either columns with their types, or a query.", "Give it one of them.");
        }
        new CatalogChanges(scope, tables)
                .vacancy(
                        syntax.qualifiedName(),
                        ObjectKind.TABLE,
                        syntax.temporary() != null,
                        CatalogChanges.IfTaken.of(syntax.REPLACE(), syntax.EXISTS()))
                .ifPresent(this::create);
    }

    private Span span() {
        return Spans.of(syntax.qualifiedName());
    }

    private void create(CatalogChanges.Vacancy vacancy) {
        Optional<Relation> query = Optional.ofNullable(syntax.query())
                .map(rows -> Relations.named(tables.rowsOf(rows), Syntax.columnNames(syntax.columnNames()), span()));
        List<TableDefinition.Column> columns = query.map(this::columnsOf).orElseGet(this::declaredColumns);
        OptionList options = Syntax.options("CREATE TABLE", syntax.optionList(), tables, scope);
        List<String> names = columns.stream().map(TableDefinition.Column::name).toList();
        List<Integer> keys = FolderOutput.keysOf(options.take("partitioned_by"), names);
        Optional<ExternalFiles> external = ExternalFiles.takenFrom(options);
        options.finish();

        // Among the catalog's own files, rows that are sorted by a column are passed over as well as those in folders.
        List<String> keyNames = Plan.select(names, keys);
        Table table = Table.of(
                vacancy.key(),
                external.map(files -> new TableDefinition(columns, keyNames, List.of(), 0, true, files.definition()))
                        .orElseGet(() -> new TableDefinition(
                                columns,
                                List.of(),
                                keyNames.stream()
                                        .map(key -> new TableDefinition.SortKey(key, false))
                                        .toList(),
                                0,
                                true,
                                null)));
        Table.checkStorable(table.columns(), span());
        Optional<Relation> rows = query.filter(given -> syntax.NO() == null);
        Optional<Table> replaced = vacancy.replaced().map(old -> Table.of(old, scope.catalog()));
        external.ifPresent(files ->
                rows.ifPresent(given -> scope.outputs().add(files.output(given, keys, replaced, Spans.of(syntax)))));

        vacancy.replaced().ifPresent(scope::drop);
        scope.catalog().define(table.key(), table.definition().toJson());
        if (query.isPresent() || syntax.EXISTS() == null) {
            scope.catalog().claim(table.key());
        }
        rows.ifPresent(given -> scope.insertions()
                .add(Insertions.Insertion.of(
                        new TableView(table, true, span()),
                        given.plan(),
                        Relations.values(given),
                        given.order(),
                        table.key())));
    }

    private List<TableDefinition.Column> columnsOf(Relation rows) {
        for (Field column : rows.fields()) {
            if (hasUnnamedFields(column.type())) {
                throw new ScriptError(
                        span(),
                        "The column '" + column.name() + "' is a struct whose fields have no names.",
                        "Name them, as in {'a': 1, 'b': 2}.");
            }
        }
        return rows.fields().stream()
                .map(column -> new TableDefinition.Column(column.name(), SqlTypes.nameOf(column.type()), 0, false))
                .toList();
    }

    private static boolean hasUnnamedFields(Type type) {
        return type.properties().contains("") || type.arguments().stream().anyMatch(TableCreation::hasUnnamedFields);
    }

    private List<TableDefinition.Column> declaredColumns() {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<TableDefinition.Column> columns = new ArrayList<>();
        for (SqlParser.ColumnDefinitionContext column :
                syntax.columnDefinitions().columnDefinition()) {
            String name = SqlText.name(column.name());
            if (!taken.add(name)) {
                throw new ScriptError(
                        Spans.of(column.name()), "There are two columns named '" + name + "'.", "Rename one of them.");
            }
            String spelled =
                    Syntax.tokensOf(column.type()).map(ParseTree::getText).collect(Collectors.joining(" "));
            Type type = Sites.blame(Spans.of(column.type()), () -> Relations.typed(SqlTypes.parse(spelled)));
            columns.add(new TableDefinition.Column(name, SqlTypes.nameOf(type), 0, column.NOT() != null));
        }
        return columns;
    }
}
