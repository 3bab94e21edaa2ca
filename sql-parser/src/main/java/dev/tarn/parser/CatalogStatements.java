package dev.tarn.parser;

import dev.tarn.parser.grammar.UsqlBaseVisitor;
import dev.tarn.parser.grammar.UsqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds the catalog's statements from the parse tree. */
final class CatalogStatements extends UsqlBaseVisitor<Statement> {
    static final CatalogStatements BUILDER = new CatalogStatements();

    private CatalogStatements() {}

    @Override
    public Statement visitUse(UsqlParser.UseContext use) {
        return new CatalogStatement.Use(
                use.schema == null ? ObjectKind.DATABASE : ObjectKind.SCHEMA, Names.object(use.objectName()));
    }

    @Override
    public Statement visitCreateContainer(UsqlParser.CreateContainerContext create) {
        return new CatalogStatement.CreateContainer(
                ObjectKind.valueOf(create.kind.getText()),
                Names.object(create.objectName()),
                create.ifNotExists() != null);
    }

    @Override
    public Statement visitCreateTable(UsqlParser.CreateTableContext create) {
        List<UsqlParser.TableElementContext> indexes = create.tableElement().stream()
                .filter(element -> element.type() == null)
                .toList();
        return new CatalogStatement.CreateTable(
                Names.object(create.objectName()),
                create.ifNotExists() != null,
                create.tableElement().stream()
                        .filter(element -> element.type() != null)
                        .map(column -> Definitions.column(column.name(), column.type()))
                        .toList(),
                layout(
                        indexes.stream().map(UsqlParser.TableElementContext::sortedColumns),
                        Stream.concat(
                                indexes.stream().map(UsqlParser.TableElementContext::layout),
                                Stream.of(create.layout()))),
                Optional.ofNullable(create.query()).map(Queries::of));
    }

    /** PARTITIONED BY HASH is the older spelling of DISTRIBUTED BY HASH. */
    private static CatalogStatement.Layout layout(
            Stream<UsqlParser.SortedColumnsContext> clustered, Stream<UsqlParser.LayoutContext> layouts) {
        List<Order.Item> partitionedBy = new ArrayList<>();
        List<Order.Item> distributedBy = new ArrayList<>();
        layouts.flatMap(layout -> layout.division().stream()).forEach(division -> {
            boolean partitions = division.partitioned != null && division.scheme().spread == null;
            for (UsqlParser.SortedColumnsContext columns : division.scheme().sortedColumns()) {
                (partitions ? partitionedBy : distributedBy).addAll(Queries.sortItems(columns.sortItem()));
                partitions = false;
            }
        });
        return new CatalogStatement.Layout(
                clustered
                        .flatMap(columns -> Queries.sortItems(columns.sortItem()).stream())
                        .toList(),
                partitionedBy,
                distributedBy);
    }

    @Override
    public Statement visitCreateIndex(UsqlParser.CreateIndexContext create) {
        return new CatalogStatement.CreateIndex(
                Names.object(create.objectName()),
                layout(Stream.of(create.sortedColumns()), Stream.of(create.layout())));
    }

    @Override
    public Statement visitStatistics(UsqlParser.StatisticsContext statistics) {
        return new CatalogStatement.Advice(Names.object(statistics.objectName()));
    }

    @Override
    public Statement visitExternal(UsqlParser.ExternalContext external) {
        return new Unsupported(Names.textOf(external.objectName(0)), Spans.of(external));
    }

    @Override
    public Statement visitDefine(UsqlParser.DefineContext define) {
        UsqlParser.DefinitionContext definition = define.definition();
        return new CatalogStatement.Define(
                ObjectKind.valueOf(definition.kind.getText()),
                Names.object(definition.objectName()),
                definition.ifNotExists() != null,
                define.local != null,
                Definitions.of(definition),
                Names.textOf(define) + ";");
    }

    @Override
    public Statement visitCreateAssembly(UsqlParser.CreateAssemblyContext create) {
        return new CatalogStatement.CreateAssembly(
                Names.object(create.objectName()),
                create.ifNotExists() != null,
                Stream.concat(
                                Stream.of(create.expression()),
                                create.assemblyFile().stream().map(file -> file.expression(0)))
                        .map(Expressions::of)
                        .toList());
    }

    @Override
    public Statement visitDrop(UsqlParser.DropContext drop) {
        ObjectName last = Names.object(drop.objectName(drop.objectName().size() - 1));
        return switch (drop.droppable().getStart().getText()) {
            case "STATISTICS", "INDEX" -> new CatalogStatement.Advice(last);
            case "EXTERNAL", "CREDENTIAL", "DATA" -> new Unsupported(last.toString(), Spans.of(drop));
            default ->
                new CatalogStatement.Drop(
                        ObjectKind.valueOf(drop.droppable().getText()),
                        Names.object(drop.objectName(0)),
                        drop.ifExists() != null);
        };
    }

    @Override
    public Statement visitAlter(UsqlParser.AlterContext alter) {
        ObjectName table = Names.object(alter.objectName());
        UsqlParser.AlterationContext change = alter.alteration();
        if (change.partitions() != null) {
            return new CatalogStatement.ChangePartitions(
                    table,
                    change.add != null,
                    change.ifExists() != null || change.ifNotExists() != null,
                    Sources.rows(change.partitions().row()));
        }
        if (change.columns() != null) {
            return new CatalogStatement.AddColumns(table, Definitions.columns(change.columns()));
        }
        return change.names() == null
                ? new CatalogStatement.Rebuild(table)
                : new CatalogStatement.DropColumns(table, Names.list(change.names()));
    }

    @Override
    public Statement visitRename(UsqlParser.RenameContext rename) {
        return new CatalogStatement.Rename(Names.object(rename.objectName(0)), Names.object(rename.objectName(1)));
    }

    @Override
    public Statement visitLeave(UsqlParser.LeaveContext leave) {
        return new CatalogStatement.Return();
    }

    @Override
    public Statement visitTruncate(UsqlParser.TruncateContext truncate) {
        return new CatalogStatement.Truncate(
                Names.object(truncate.objectName()),
                truncate.partitions() == null
                        ? List.of()
                        : Sources.rows(truncate.partitions().row()));
    }

    @Override
    public Statement visitInsert(UsqlParser.InsertContext insert) {
        return new CatalogStatement.Insert(
                Names.object(insert.objectName()),
                Names.list(insert.names()),
                Optional.ofNullable(insert.placement())
                        .map(placement -> new CatalogStatement.Placement(
                                placement.byValue != null,
                                placement.row() == null
                                        ? List.of()
                                        : Expressions.list(placement.row().expressions()))),
                insert.values() == null
                        ? List.of()
                        : Sources.rows(insert.values().row()),
                Optional.ofNullable(insert.query()).map(Queries::of));
    }

    @Override
    public Statement visitImportPackage(UsqlParser.ImportPackageContext statement) {
        return new CatalogStatement.Import(
                Queries.stored(statement.objectName(), statement.callArguments()), Names.optional(statement.name()));
    }

    @Override
    public Statement visitExport(UsqlParser.ExportContext export) {
        if (export.objectName() != null) {
            return Statements.reference(export.objectName(), export.system != null);
        }
        return new CatalogStatement.Export(new Statement.Declare(
                Names.of(export.VARIABLE().getSymbol()),
                Statement.Mode.PLAIN,
                Names.optionalType(export.type()),
                Expressions.of(export.expression())));
    }

    @Override
    public Statement visitDeploy(UsqlParser.DeployContext deploy) {
        return new Statement.Deploy(Expressions.list(deploy.expressions()));
    }

    @Override
    public Statement visitCall(UsqlParser.CallContext call) {
        return new CatalogStatement.Call(
                call.VARIABLE().stream()
                        .map(variable -> Names.of(variable.getSymbol()))
                        .toList(),
                Queries.stored(call.objectName(), call.callArguments()));
    }
}
