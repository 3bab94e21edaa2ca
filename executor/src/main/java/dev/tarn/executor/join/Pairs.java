package dev.tarn.executor.join;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ColumnSource;
import dev.tarn.core.vector.Positions;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.expr.RowFilter;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects pairs of a probe row and a build row, makes batches of them, and hands on those that pass the residual. */
final class Pairs {
    private final JoinSpec spec;
    private final JoinTable table;
    private final List<ColumnSource> buildColumns;
    private final int probeWidth;
    private final @Nullable RowFilter residual;
    private final Workspace workspace;
    private final Consumer<Batch> output;

    private final int[] probeRows;
    private final int[] buildRows;
    private final int[] pairedProbeRows;
    private final int[] pairedBuildRows;
    private final int[] selected;
    private final Batch pairs;
    private final Batch passed;
    private final BitSet buildMatched = new BitSet();
    private int count;

    Pairs(JoinSpec spec, List<Type> schema, JoinTable table, Workspace workspace, Consumer<Batch> output) {
        this.spec = spec;
        this.table = table;
        probeWidth = spec.probe().outputs().size();
        buildColumns = table.outputs();
        Expr condition = spec.residual();
        residual = condition == null ? null : ExpressionCompiler.filter(condition, workspace.evaluation());
        this.workspace = workspace;
        this.output = output;
        int rows = workspace.batchRows();
        probeRows = new int[rows];
        buildRows = new int[rows];
        pairedProbeRows = new int[rows];
        pairedBuildRows = new int[rows];
        selected = new int[rows];
        pairs = workspace.newBatch(schema);
        passed = residual == null ? pairs : workspace.newBatch(schema);
    }

    int capacity() {
        return probeRows.length;
    }

    /** Returns whether it is now full, and must be flushed. */
    boolean add(int probeRow, int buildRow) {
        probeRows[count] = probeRow;
        buildRows[count] = buildRow;
        return ++count == probeRows.length;
    }

    /** Only when it is empty. */
    void addAll(int[] newProbeRows, int[] newBuildRows, int added) {
        System.arraycopy(newProbeRows, 0, probeRows, 0, added);
        System.arraycopy(newBuildRows, 0, buildRows, 0, added);
        count = added;
    }

    /** What a probe row adds at most to the size of a batch, which matters only if it can be in several pairs. */
    int widestRow(Batch probe) {
        int bytes = 0;
        for (int index : table.hasRepeatedKeys() ? spec.probe().outputs() : List.<Integer>of()) {
            bytes += probe.unfilled(index).width() == 0 ? widest(probe.column(index), probe.rows()) : 0;
        }
        return bytes;
    }

    private static int widest(Column column, int rows) {
        int widest = 0;
        for (int row = 0; row < rows; row++) {
            widest = Math.max(widest, column.length(row));
        }
        return widest;
    }

    /** Tests the pairs so far, and marks the probe rows of those that pass, unless the join is an inner one. */
    void flush(Batch probe, int probeRowBytes, boolean[] matched) {
        workspace.checkCancelled();
        int from = 0;
        while (from < count) {
            int to = table.rows().batchEnd(buildRows, from, count, probeRowBytes);
            gatherBuild(from, to);
            gatherProbe(probe, from, to);
            test(pairs.seal(to - from), from, matched);
            from = to;
        }
        count = 0;
    }

    private void gatherBuild(int from, int to) {
        System.arraycopy(buildRows, from, pairedBuildRows, 0, to - from);
        for (int index = 0; index < buildColumns.size(); index++) {
            pairs.unfilled(probeWidth + index).defer(buildColumns.get(index), pairedBuildRows, to - from);
        }
    }

    private void gatherProbe(Batch probe, int from, int to) {
        System.arraycopy(probeRows, from, pairedProbeRows, 0, to - from);
        boolean hasEachOnce = to - from == probe.rows() && !table.hasRepeatedKeys();
        int[] rows = hasEachOnce ? Positions.inOrder(probe.rows()) : pairedProbeRows;
        for (int index = 0; index < probeWidth; index++) {
            pairs.unfilled(index).defer(probe.source(spec.probe().outputs().get(index)), rows, to - from);
        }
    }

    private void test(Batch candidates, int firstPair, boolean[] matched) {
        int kept = residual == null ? candidates.rows() : residual.select(candidates, selected);
        boolean marksBuild = spec.type().keepsUnmatchedRight();
        for (int index = 0; spec.type() != JoinType.INNER && index < kept; index++) {
            int pair = firstPair + (residual == null ? index : selected[index]);
            matched[probeRows[pair]] = true;
            if (marksBuild) {
                buildMatched.set(buildRows[pair]);
            }
        }
        if (kept > 0 && spec.type().givesPairs()) {
            output.accept(kept == candidates.rows() ? candidates : passed.select(candidates, selected, kept));
        }
    }

    /** Gives the probe rows that are not marked, padded. */
    void emitUnmatchedProbe(Batch probe, boolean[] matched) {
        int unmatched = 0;
        for (int row = 0; row < probe.rows(); row++) {
            probeRows[unmatched] = row;
            unmatched += matched[row] ? 0 : 1;
        }
        if (unmatched > 0) {
            pairs.clear();
            gatherProbe(probe, 0, unmatched);
            emitPadded(probeWidth, pairs.width(), unmatched);
        }
    }

    /** Gives the table's rows that nothing has matched since the last call, padded. */
    void emitUnmatchedBuild() {
        int row = buildMatched.nextClearBit(0);
        while (row < table.size()) {
            int unmatched = 0;
            for (; row < table.size() && unmatched < buildRows.length; row = buildMatched.nextClearBit(row + 1)) {
                buildRows[unmatched++] = row;
            }
            for (int from = 0, to; from < unmatched; from = to) {
                to = table.rows().batchEnd(buildRows, from, unmatched, 0);
                pairs.clear();
                gatherBuild(from, to);
                emitPadded(0, probeWidth, to - from);
            }
        }
        buildMatched.clear();
    }

    private void emitPadded(int firstColumn, int endColumn, int rows) {
        for (int column = firstColumn; column < endColumn; column++) {
            for (int row = 0; row < rows; row++) {
                pairs.column(column).setNull(row);
            }
        }
        output.accept(pairs.seal(rows));
    }
}
