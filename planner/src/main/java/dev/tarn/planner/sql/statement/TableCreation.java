package dev.tarn.planner.sql.statement;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.parser.ObjectKind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.source.table.Insertions;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TablePartition;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.file.FolderOutput;
import dev.tarn.planner.sql.file.Option;
import dev.tarn.planner.sql.file.OptionList;
import dev.tarn.planner.sql.file.Relations;
import dev.tarn.planner.sql.query.Relation;
import java.util.List;
import java.util.Optional;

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
        List<Integer> keys = FolderOutput.keysOf(partitioning(options), names);
        Optional<ExternalFiles> external = ExternalFiles.takenFrom(options);
        options.finish();

        Table plain = Table.of(
                vacancy.key(),
                new TableDefinition(
                        columns,
                        Plan.select(names, keys),
                        List.of(),
                        0,
                        true,
                        external.map(ExternalFiles::definition).orElse(null)));
        Table table = Table.of(vacancy.key(), plain.definition().withChecks(checksOf(plain)));
        Table.checkStorable(table.columns(), span());
        if (table.makesPartitions()) {
            checkPartitioning(table);
        }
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
                        table.key(),
                        scope.job())));
    }

    /** PARTITIONED BY and Athena's option mean the same. */
    private Optional<Option> partitioning(OptionList options) {
        Optional<Option> option = options.take("partitioned_by");
        if (syntax.partitioning() == null) {
            return option;
        }
        if (option.isPresent()) {
            throw option.orElseThrow().wrong("says what PARTITIONED BY already does", "Remove one of them.");
        }
        Expr.Constant names =
                Boxing.constantOf(Syntax.columnNames(syntax.partitioning().columnNames()), Type.listOf(Type.STRING));
        return Optional.of(new Option("PARTITIONED BY", names, Spans.of(syntax.partitioning()), scope));
    }

    private void checkPartitioning(Table table) {
        if (SessionCatalog.isTemporary(table.key())) {
            throw new ScriptError(
                    span(), "A temporary table has no partitions.", "Leave out the partitioning, or TEMP.");
        }
        for (Field key : Plan.select(table.columns(), table.partitionColumns())) {
            if (!TablePartition.canBeByInSql(key.type())) {
                throw new ScriptError(
                        span(),
                        "A table cannot be partitioned by '" + key.name() + "', which is a "
                                + SqlTypes.nameOf(key.type()) + ".",
                        "Use a column of dates, strings or exact numbers.");
            }
        }
    }

    private List<TableDefinition.Check> checksOf(Table table) {
        List<SqlParser.CheckContext> checks = ColumnDefinitions.checksIn(syntax);
        if (table.isExternal() && !checks.isEmpty()) {
            throw new ScriptError(
                    Spans.of(checks.get(0)),
                    "Anyone may write an external table's files, so a CHECK could not hold.",
                    "Test its rows with ASSERT.");
        }
        return checks.stream()
                .map(check -> ColumnDefinitions.check(check, table, scope))
                .toList();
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
        List<SqlParser.ColumnDefinitionContext> columns =
                syntax.columnDefinitions().columnDefinition();
        if (columns.isEmpty()) {
            throw new ScriptError(span(), "A table needs a column.", "Give it one, with its type.");
        }
        return ColumnDefinitions.added(List.of(), columns, 0);
    }
}
