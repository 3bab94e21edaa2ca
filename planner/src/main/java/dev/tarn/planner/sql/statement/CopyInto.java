package dev.tarn.planner.sql.statement;

import dev.tarn.core.plan.Plan;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.file.FileSources;
import dev.tarn.planner.sql.file.LoadedColumns;
import dev.tarn.planner.sql.file.NewFiles;
import dev.tarn.planner.sql.file.OptionList;
import dev.tarn.planner.sql.file.Relations;
import dev.tarn.planner.sql.file.SqlPaths;
import java.util.List;

/** Carries out a COPY INTO, which inserts the rows of those files that the table has not loaded before. */
record CopyInto(SqlParser.CopyIntoContext syntax, ScriptScope scope, ScriptTables tables) {
    void bind() {
        Span span = Spans.of(syntax.qualifiedName());
        Table table = new CatalogChanges(scope, tables).filledTable(syntax.qualifiedName());
        if (SessionCatalog.isTemporary(table.key())) {
            throw new ScriptError(
                    span,
                    "A temporary table would forget which files it has loaded.",
                    "Use a stored table, or write INSERT INTO " + table.key().name() + " FROM 'path'.");
        }
        var view = new TableView(table, true, span);
        List<String> listed = Syntax.columnNames(syntax.columnNames());
        OptionList options = Syntax.options("COPY INTO", syntax.optionList(), tables, scope);
        boolean ignoresExtra = options.flag("ignore_extra_columns", false);
        Span place = Spans.of(syntax.path);
        var paths = new SqlPaths(scope, place);
        NewFiles files =
                NewFiles.takenFrom(options, Syntax.text("path", syntax.path, tables, scope), table.key(), paths);
        List<String> names = table.definition().names();
        var wanted = new LoadedColumns(
                Plan.select(view.columns(), Insert.targets(listed, table, span)),
                names,
                !listed.isEmpty(),
                ignoresExtra);
        FileSources.loading(files, wanted, options, paths).ifPresent(rows -> {
            List<Integer> given = Plan.leading(rows.shown()).stream()
                    .filter(column -> names.stream().anyMatch(rows.names().get(column)::equalsIgnoreCase))
                    .toList();
            scope.insertions()
                    .add(Insert.of(
                            rows,
                            Plan.select(Relations.values(rows), given),
                            Insert.targets(Plan.select(rows.names(), given), table, place),
                            view,
                            scope));
        });
        files.record();
    }
}
