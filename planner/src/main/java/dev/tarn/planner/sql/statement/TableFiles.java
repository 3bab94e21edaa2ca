package dev.tarn.planner.sql.statement;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.ValueRange;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.AggregateRel;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FileSelection;
import dev.tarn.planner.algebra.JoinHint;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.catalog.StoredFile;
import dev.tarn.planner.catalog.StoredRanges;
import dev.tarn.planner.job.BoundScript;
import dev.tarn.planner.source.table.Table;
import dev.tarn.planner.source.table.TableReader;
import dev.tarn.planner.source.table.TableView;
import dev.tarn.planner.sql.translate.MatchCondition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;

/** The files that a table has before one statement, and the outputs that select among them by their numbers. */
final class TableFiles {
    private final ScriptScope scope;
    private final Table table;
    private final TableReader reader;
    private final List<StoredFile> files;
    private final Binder binder;

    TableFiles(TableView view, ScriptScope scope) {
        this.scope = scope;
        table = view.table();
        reader = new TableReader(view, scope.job(), scope.insertions(), scope.cluster());
        files = scope.catalog().filesOf(table.key());
        binder = scope.binder(view.span());
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    /** See {@link TableReader#storedRows}. */
    RelNode rows(List<FileSelection> wanted) {
        return reader.storedRows(files, wanted);
    }

    /** The same, of the rows that are in no file yet. */
    RelNode insertedRows() {
        return reader.storedRows(List.of(), List.of());
    }

    /** Adds an output of the numbers in the first column. */
    BoundScript.Selection select(RelNode numbers, boolean removes) {
        var selection = new BoundScript.Selection(
                scope.outputs().size(),
                table.key(),
                files.stream().map(scope.catalog()::pathOf).toList(),
                removes);
        scope.outputs().add(selection.of(numbers, binder.site()));
        return selection;
    }

    /** Removes those of the partitions whose values these rows have. */
    void removePartitions(RelNode keys) {
        if (!files.isEmpty()) {
            List<Integer> values =
                    IntStream.rangeClosed(1, Algebra.width(keys)).boxed().toList();
            scope.insertions()
                    .remove(select(
                            JoinRel.onGroups(listing(List.of()), values, keys, JoinRelType.SEMI, binder.site()), true));
        }
    }

    /** The table's column that the key's own side is, if need be as a wider integer. */
    static Optional<Integer> columnOf(MatchCondition.Key key) {
        Expr value = key.ofTarget();
        while (value instanceof Expr.Apply cast
                && cast.op() == Op.CAST
                && (cast.type().isLike(cast.operand(0).type())
                        || (cast.type().kind().isIntegral()
                                && cast.type()
                                        .kind()
                                        .covers(cast.operand(0).type().kind())))) {
            value = cast.operand(0);
        }
        return value instanceof Expr.Input column ? Optional.of(column.index()) : Optional.empty();
    }

    /**
     * Selects those in the partitions that the source names, whose ranges overlap those of its rows for that partition. Empty
     * if the keys could rule out none.
     */
    Optional<FileSelection> thatMayMatch(RelNode source, List<MatchCondition.Key> keys) {
        List<Integer> partitionColumns = table.partitionColumns();
        List<MatchCondition.Key> ofPartition = keys.stream()
                .filter(key -> key.ofTarget().inputs().stream().allMatch(partitionColumns::contains))
                .toList();
        List<MatchCondition.Key> ranged = keys.stream()
                .filter(key -> !ofPartition.contains(key)
                        && columnOf(key)
                                .filter(column -> column < table.columns().size()
                                        && ValueRange.suits(table.columns()
                                                .get(column)
                                                .type()
                                                .kind()))
                                .isPresent())
                .toList();
        if (files.size() == 1 || (ofPartition.isEmpty() && ranged.isEmpty())) {
            return Optional.empty();
        }
        RelNode listed =
                listing(ranged.stream().map(key -> columnOf(key).orElseThrow()).toList());
        RelNode wanted = extremesOf(source, ofPartition, ranged);
        List<Expr> ofFile = Algebra.columns(listed);
        Iterator<Expr> ofSource = Algebra.columns(wanted).stream()
                .map(value -> value.remap(column -> column + ofFile.size()))
                .iterator();
        List<Expr> tests = new ArrayList<>();
        for (MatchCondition.Key key : ofPartition) {
            Expr own = key.ofTarget().remap(column -> 1 + partitionColumns.indexOf(column));
            tests.add(binder.call("$is_true", binder.call("=", own, ofSource.next())));
        }
        for (int least = 1 + partitionColumns.size(); least < ofFile.size(); least += 2) {
            Expr overlaps = binder.call(
                    "$and",
                    binder.call(">=", ofFile.get(least + 1), ofSource.next()),
                    binder.call("<=", ofFile.get(least), ofSource.next()));
            tests.add(binder.call("$is_distinct", overlaps, Expr.Constant.of(false)));
        }
        RelNode found = JoinRel.on(listed, wanted, tests, JoinRelType.SEMI, JoinHint.NONE, binder.site());
        return Optional.of(new FileSelection(select(found, false).number(), true));
    }

    /** For each value of the first keys, the least and the greatest of each of the others. */
    private RelNode extremesOf(RelNode source, List<MatchCondition.Key> groups, List<MatchCondition.Key> ranged) {
        List<Expr> values = ranged.stream().map(MatchCondition.Key::ofSource).toList();
        List<AggregateCall> calls = new ArrayList<>();
        for (int index : Plan.leading(values.size())) {
            for (AggregateCall.Function end : List.of(AggregateCall.Function.MIN, AggregateCall.Function.MAX)) {
                calls.add(AggregateCall.of(end, false, values.get(index).type(), index, binder.site()));
            }
        }
        return AggregateRel.group(
                source, groups.stream().map(MatchCondition.Key::ofSource).toList(), values, calls, binder.site());
    }

    /** A row for each file: its number, its partition's values, and both ends of each of these columns, null if unknown. */
    private RelNode listing(List<Integer> ranged) {
        List<Type> types = new ArrayList<>(List.of(Type.INT));
        Plan.select(table.columns(), table.partitionColumns()).forEach(key -> types.add(key.type()));
        Plan.select(table.columns(), ranged)
                .forEach(column ->
                        types.addAll(Collections.nCopies(2, column.type().orNull())));
        List<List<Expr.Constant>> partitions = reader.partitionValuesOf(files);
        List<List<Expr.Constant>> rows = new ArrayList<>();
        for (StoredFile file : files) {
            List<Expr.Constant> row = new ArrayList<>(List.of(Expr.Constant.of(Kind.INT, rows.size())));
            row.addAll(partitions.get(rows.size()));
            for (int column : ranged) {
                Optional<ValueRange> range =
                        table.columnIn(file.generation(), column).flatMap(StoredRanges.of(file)::of);
                Type type = types.get(row.size());
                row.add(range.map(known -> known.least().as(type)).orElse(Expr.Constant.nullOf(type)));
                row.add(range.map(known -> known.greatest().as(type)).orElse(Expr.Constant.nullOf(type)));
            }
            rows.add(row);
        }
        return new ValuesRel(scope.cluster(), types, rows, binder.site());
    }
}
