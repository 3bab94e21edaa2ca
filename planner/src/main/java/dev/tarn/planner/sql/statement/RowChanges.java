package dev.tarn.planner.sql.statement;

import com.google.common.collect.Iterables;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.parser.Span;
import dev.tarn.parser.Spans;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.parser.sql.SqlText;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FileSelection;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.RexFactory;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.query.ChangedTable;
import dev.tarn.planner.sql.query.Relation;
import dev.tarn.planner.sql.translate.MatchCondition;
import dev.tarn.planner.sql.translate.Matching;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Carries out a DELETE, an UPDATE or a MERGE by copy-on-write. It judges the table's rows twice: first by the few columns that
 * decide, to find the files that hold a changed row, and then whole and in only those files, to write them anew.
 */
final class RowChanges {
    private final ScriptScope scope;
    private final Span span;
    private final TableView view;
    private final Table table;
    private final TableFiles files;
    private final List<Integer> storedAt = new ArrayList<>();

    /** The whole table, for which each pass puts the part that it needs. */
    private final RelNode target;

    private final Matching matching;

    private RowChanges(
            SqlParser.StatementContext syntax,
            SqlParser.ChangedTableContext named,
            ScriptScope scope,
            ScriptTables tables,
            Table table) {
        this.scope = scope;
        this.table = table;
        span = Spans.of(named.qualifiedName());
        view = new TableView(table, true, span);
        files = new TableFiles(view, scope);
        List<String> names = new ArrayList<>(table.definition().names());
        // A value that only passes through must not be rounded by way of SQL's type.
        for (Field shown : view.columns()) {
            boolean isConverted =
                    !shown.type().isLike(table.columns().get(storedAt.size()).type());
            storedAt.add(isConverted ? names.size() : storedAt.size());
            if (isConverted) {
                names.add("$stored " + shown.name());
            }
        }
        names.add("$file");
        target = asTarget(files.rows(List.of()));
        String name = named.name() == null ? table.key().name() : SqlText.name(named.name());
        var rows = new Relation(target, names, table.columns().size(), List.of());
        matching = Sites.blame(
                span,
                () -> tables.compiler(syntax).matching(syntax, new ChangedTable(name, rows, storedAt, view::stored)));
    }

    static void bind(SqlParser.StatementContext syntax, ScriptScope scope, ScriptTables tables) {
        SqlParser.ChangedTableContext named = syntax.getRuleContext(SqlParser.ChangedTableContext.class, 0);
        Table table = new CatalogChanges(scope, tables).filledTable(named.qualifiedName());
        if (syntax instanceof SqlParser.DeleteContext all && all.WHERE() == null && all.USING() == null) {
            scope.empty(table.key());
        } else {
            new RowChanges(syntax, named, scope, tables, table).bind();
        }
    }

    private RelNode asTarget(RelNode storedRows) {
        List<Expr> stored = Algebra.columns(storedRows);
        List<Expr> values = new ArrayList<>(view.shown(stored));
        for (int column : Plan.leading(storedAt.size())) {
            if (storedAt.get(column) != column) {
                values.add(stored.get(column));
            }
        }
        values.add(Iterables.getLast(stored));
        return Algebra.compute(storedRows, values);
    }

    private RelNode judged(RelNode part) {
        return new LeafSubstitution(target, part).apply(matching.judged());
    }

    private void bind() {
        // Two passes would draw different random numbers. A temporary table's files are settled before the job runs.
        boolean inOnePass = files.isEmpty()
                || SessionCatalog.isTemporary(table.key())
                || LeafSubstitution.variesAbove(target, matching.judged());
        RelNode firstPass = inOnePass ? matching.judged() : judged(candidates());
        var found = new Matches(firstPass, matching, Algebra.width(target) - 1, scope.binder(span));
        List<RelNode> newRows = new ArrayList<>();
        if (matching.inserts()) {
            newRows.add(matching.inserted(found.unmatchedSource()));
            guardAgainstOtherInserts();
        }
        if (matching.changesRows()) {
            found.checkOfPartners(table).ifPresent(scope.outputs()::add);
            Optional<BoundScript.Selection> touched =
                    inOnePass ? Optional.empty() : Optional.of(files.select(found.filesWithChanges(), true));
            newRows.add(0, matching.survivors(touched.map(this::secondPass).orElse(firstPass)));
            // Only now, since the subqueries of the new values read the table as it was.
            touched.ifPresent(scope.insertions()::remove);
            scope.insertions().discard(table.key());
            if (inOnePass && !files.isEmpty()) {
                scope.catalog().empty(table.key());
            }
        }
        insert(newRows);
    }

    /** Holds at least the rows that are matched or changed. */
    private RelNode candidates() {
        if (matching.changesUnmatchedRows()) {
            return asTarget(files.rows(List.of()));
        }
        MatchCondition condition = matching.condition();
        RelNode rows = asTarget(files.rows(
                matching.source().flatMap(source -> files.thatMayMatch(source, condition.keys())).stream()
                        .toList()));
        return Algebra.filter(rows, RexFactory.of(rows).values(condition.filters()));
    }

    /** Over the files that hold a changed row, and the rows that the script has inserted. */
    private RelNode secondPass(BoundScript.Selection touched) {
        boolean leavesNoRowOfThem = matching.isPlainDelete()
                && table.partitionColumns().containsAll(matching.condition().columnsRead());
        RelNode rows = leavesNoRowOfThem
                ? files.insertedRows()
                : files.rows(List.of(new FileSelection(touched.number(), true)));
        return judged(asTarget(rows));
    }

    /** Two jobs could each find a key missing, and each add it. If the keys name the partition, others' are no matter. */
    private void guardAgainstOtherInserts() {
        List<Integer> keys = matching.condition().keys().stream()
                .flatMap(key -> TableFiles.columnOf(key).stream())
                .toList();
        if (table.makesPartitions() && keys.containsAll(table.partitionColumns())) {
            scope.insertions().guardPartitionsOf(table.key());
        } else {
            scope.catalog().guard(table.key());
        }
    }

    private void insert(List<RelNode> parts) {
        if (parts.isEmpty()) {
            return;
        }
        RelDataType row = RelTypes.of(scope.cluster())
                .rowOf(table.columns().stream()
                        .map(column -> column.type().orNull())
                        .toList());
        List<RelNode> alike =
                parts.stream().map(part -> Algebra.convert(part, row)).toList();
        RelNode rows = alike.size() == 1 ? alike.get(0) : Algebra.union(alike);
        scope.insertions().add(scope.insertion(view, rows, Algebra.columns(rows), List.of()));
    }
}
