package dev.tarn.planner.sql.statement;

import com.google.common.collect.Streams;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.DatabaseFormat;
import dev.tarn.core.format.DatabaseOutput;
import dev.tarn.core.format.TableName;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.Databases;
import dev.tarn.planner.source.SourceOutput;
import dev.tarn.planner.sql.file.DatabaseTable;
import dev.tarn.planner.sql.file.Relations;
import dev.tarn.planner.sql.query.Relation;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/** The tables of the settings' databases, as in {@code shop.orders}. A schema or a database of the catalog hides a source. */
record SourceTables(ScriptScope scope, ScriptTables tables) {
    /** Empty unless the name is of a source's table. */
    Optional<Relation> read(QualifiedName name) {
        return tableOf(name).map(table -> {
            Span span = name.span();
            DatabaseOutput.Table stored =
                    new Databases(scope.job()).find(table.source(), TableName.of(table.steps()), span);
            if (scope.targets().written(table.source(), stored).isPresent()) {
                throw new ScriptError(
                        span,
                        "This reads what the script writes to " + table
                                + ", which is there only once the script has ended.",
                        "Keep the rows with CREATE TEMP TABLE, or read the table in a script of its own.");
            }
            // One that was not found may still be further along the database's own search path.
            return DatabaseTable.of(
                    table.source(), DatabaseFormat.TABLE, stored.name().toString(), scope, span);
        });
    }

    private Optional<BoundScript.SourceTable> tableOf(QualifiedName name) {
        List<String> parts = name.parts();
        String first = parts.get(0);
        Set<String> sources = scope.job().storage().databases();
        return Stream.concat(
                        Stream.of(first).filter(sources::contains),
                        sources.stream().filter(first::equalsIgnoreCase).sorted())
                .findFirst()
                .filter(source -> parts.size() > 1
                        && scope.names()
                                .findQualifier(new QualifiedName(List.of(first), name.span()))
                                .isEmpty())
                .map(source -> new BoundScript.SourceTable(source, parts.subList(1, parts.size())));
    }

    /** Says whether the statement changes a source's table, and is now bound. */
    boolean bind(SqlParser.StatementContext statement) {
        SqlParser.QualifiedNameContext syntax = Objects.<ParserRuleContext>requireNonNullElse(
                        statement.getRuleContext(SqlParser.ChangedTableContext.class, 0), statement)
                .getRuleContext(SqlParser.QualifiedNameContext.class, 0);
        Optional<BoundScript.SourceTable> table = Optional.ofNullable(syntax)
                .filter(name -> !(statement instanceof SqlParser.CopyContext))
                .flatMap(name -> tableOf(QualifiedName.of(name)));
        if (table.isEmpty()) {
            return false;
        }
        Span span = Spans.of(syntax);
        if (statement instanceof SqlParser.InsertContext insert) {
            insert(insert, outputTo(table.get(), span));
        } else if (statement instanceof SqlParser.CreateTableContext create && isPlain(create)) {
            create(create, outputTo(table.get(), span));
        } else {
            throw new ScriptError(
                    span,
                    table.get() + " is in a source, which takes only INSERT and a plain CREATE TABLE … AS.",
                    "Do this in the database itself, or write CREATE OR REPLACE TABLE " + table.get()
                            + " AS SELECT ….");
        }
        return true;
    }

    private static boolean isPlain(SqlParser.CreateTableContext create) {
        return create.query() != null
                && create.NO() == null
                && Arrays.<ParserRuleContext>asList(create.qualifiedName(), create.columnNames(), create.query())
                        .containsAll(create.getRuleContexts(ParserRuleContext.class));
    }

    private SourceOutput outputTo(BoundScript.SourceTable table, Span span) {
        return new SourceOutput(table.source(), TableName.of(table.steps()), scope.job(), scope.targets(), span);
    }

    private void create(SqlParser.CreateTableContext create, SourceOutput output) {
        var ifTaken = CatalogChanges.IfTaken.of(create.REPLACE(), create.EXISTS());
        if (ifTaken != CatalogChanges.IfTaken.SKIP || !output.exists()) {
            Relation rows = Relations.named(
                    tables.rowsOf(create.query()), Syntax.columnNames(create.columnNames()), Spans.of(create));
            add(output, rows, true, ifTaken == CatalogChanges.IfTaken.REPLACE, create);
        }
    }

    /** The columns that get no value are left to the database, which may have defaults for them. */
    private void insert(SqlParser.InsertContext insert, SourceOutput output) {
        Span span = Spans.of(insert.qualifiedName());
        List<String> listed = Syntax.columnNames(insert.columnNames());
        if (insert.NAME() != null && !listed.isEmpty()) {
            throw new ScriptError(
                    span, "BY NAME takes the names from the query, and not from a list.", "Remove one of them.");
        }
        List<Field> named = listed.isEmpty()
                ? output.columns()
                : listed.stream().map(output::column).toList();
        Relation rows = Optional.of(named)
                .filter(columns -> columns.stream().noneMatch(SourceTables::takesAnyType))
                .flatMap(new Insert(insert, scope, tables)::listedRows)
                .orElseGet(() -> tables.rowsOf(insert.query()));
        List<Field> columns = insert.NAME() == null
                ? named
                : rows.names().subList(0, rows.shown()).stream()
                        .map(output::column)
                        .toList();
        List<Expr> given = Relations.values(rows);
        Insert.checkWidth(given.size(), columns, Spans.of(insert.query()));
        List<Expr> values = Streams.zip(
                        given.stream(),
                        columns.stream(),
                        (value, column) -> takesAnyType(column)
                                ? value
                                : Sites.blame(
                                        span,
                                        () -> scope.binder(span)
                                                .cast(value, column.type().orNull())))
                .toList();
        add(
                output,
                Relations.compute(
                        rows, values, columns.stream().map(Field::name).toList()),
                false,
                insert.OVERWRITE() != null,
                insert);
    }

    private static boolean takesAnyType(Field column) {
        return column.type().kind() == Kind.UNKNOWN;
    }

    private void add(
            SourceOutput output,
            Relation rows,
            boolean creates,
            boolean overwrites,
            SqlParser.StatementContext statement) {
        var format = new Format.Named(
                DatabaseFormat.NAME,
                Map.of(
                        DatabaseOutput.CREATE,
                        Boolean.toString(creates),
                        DatabaseOutput.OVERWRITE,
                        Boolean.toString(overwrites)));
        scope.outputs()
                .add(output.of(
                        rows.plan(), rows.fields(), rows.order(), format.forSql(scope.zone()), Spans.of(statement)));
    }
}
