package dev.tarn.executor.join;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.batch.Column;
import dev.tarn.executor.batch.RowCodec;
import dev.tarn.executor.bytes.ByteStrings;
import dev.tarn.executor.bytes.KeyLookup;
import dev.tarn.executor.expr.ExpressionCompiler;
import dev.tarn.executor.expr.RowFilter;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.JoinSpec;
import dev.tarn.executor.plan.Limits;
import dev.tarn.executor.plan.Type;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One vertex's way to pair batches with the rows of a table, and to pad the rows that find no partner. */
final class JoinProbe {
    private final JoinSpec spec;
    private final JoinTable table;
    private final RowCodec keyCodec;
    private final RowCodec buildCodec;
    private final int probeWidth;
    private final @Nullable RowFilter residual;
    private final Workspace workspace;
    private final Consumer<Batch> output;

    private final ByteStrings keys = new ByteStrings();
    private final KeyLookup lookup;
    private final int[] probeRows;
    private final int[] buildRows;
    private final int[] buildStarts;
    private final int[] pairedRows;
    private final int[] selected;
    private final Batch pairs;
    private final Batch passed;
    private final boolean[] probeMatched;
    private final BitSet buildMatched = new BitSet();

    JoinProbe(
            JoinSpec spec,
            List<Type> probeSchema,
            List<Type> schema,
            JoinTable table,
            Workspace workspace,
            Consumer<Batch> output) {
        this.spec = spec;
        this.table = table;
        keyCodec = new RowCodec(probeSchema, spec.probe().keys());
        probeWidth = spec.probe().outputs().size();
        buildCodec = table.rowCodec().movedTo(probeWidth);
        Expr condition = spec.residual();
        residual = condition == null ? null : ExpressionCompiler.filter(condition, workspace.moment());
        this.workspace = workspace;
        this.output = output;
        int rows = workspace.batchRows();
        lookup = table.newLookup(rows);
        probeRows = new int[rows];
        buildRows = new int[rows];
        buildStarts = new int[rows];
        pairedRows = new int[rows];
        selected = new int[rows];
        pairs = workspace.newBatch(schema);
        passed = residual == null ? pairs : workspace.newBatch(schema);
        probeMatched = new boolean[rows];
    }

    /** Gives every matching pair. Returns, until the next call, which rows of a preserved probe side had one. */
    boolean[] match(Batch probe) {
        keys.clear();
        int found = lookup.find(keyCodec.encodeAll(probe, keys));
        int[] foundRows = lookup.rows();
        int[] firstPartners = lookup.ids();
        table.toFirstRows(firstPartners, found);
        Arrays.fill(probeMatched, 0, probe.rows(), false);
        // A probe row adds to the size of a batch only if it can be in several pairs.
        int probeRowBytes = found > 0 && table.hasRepeatedKeys() ? widestOutput(probe) : 0;
        int count = 0;
        for (int index = 0; index < found; index++) {
            for (int partner = firstPartners[index]; partner != JoinTable.NO_ROW; partner = table.next(partner)) {
                probeRows[count] = foundRows[index];
                buildRows[count] = partner;
                if (++count == probeRows.length) {
                    emitPairs(probe, count, probeRowBytes);
                    count = 0;
                }
            }
        }
        emitPairs(probe, count, probeRowBytes);
        return probeMatched;
    }

    private int widestOutput(Batch probe) {
        int bytes = 0;
        for (int index : spec.probe().outputs()) {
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

    private void emitPairs(Batch probe, int count, int probeRowBytes) {
        workspace.checkCancelled();
        locateBuildRows(count);
        byte[] rows = table.rows().array();
        int from = 0;
        while (from < count) {
            pairs.clear();
            int to = from;
            long bytes = 0;
            while (to < count && bytes < Limits.BATCH_BYTES) {
                bytes += probeRowBytes + table.rows().length(buildRows[to]);
                selected[to - from] = buildStarts[to];
                to++;
            }
            buildCodec.decodeAll(rows, selected, pairs, 0, to - from);
            gatherProbe(probe, from, to);
            filterAndEmit(pairs.seal(to - from), from);
            from = to;
        }
    }

    /** Finds and touches the rows in loops of their own, where the cache misses of a large table overlap. */
    private void locateBuildRows(int count) {
        ByteStrings rows = table.rows();
        for (int pair = 0; pair < count; pair++) {
            buildStarts[pair] = rows.start(buildRows[pair]);
        }
        byte[] bytes = rows.array();
        for (int pair = 0; pair < count; pair++) {
            selected[pair] = bytes[buildStarts[pair]];
        }
    }

    private void gatherProbe(Batch probe, int from, int to) {
        System.arraycopy(probeRows, from, pairedRows, 0, to - from);
        for (int index = 0; index < probeWidth; index++) {
            pairs.unfilled(index).defer(probe.source(spec.probe().outputs().get(index)), pairedRows, to - from);
        }
    }

    private void filterAndEmit(Batch candidates, int firstPair) {
        int count = residual == null ? candidates.rows() : residual.select(candidates, selected);
        if (spec.probe().preserved() || spec.build().preserved()) {
            for (int index = 0; index < count; index++) {
                int pair = firstPair + (residual == null ? index : selected[index]);
                probeMatched[probeRows[pair]] = true;
                if (spec.build().preserved()) {
                    buildMatched.set(buildRows[pair]);
                }
            }
        }
        if (count == candidates.rows()) {
            output.accept(candidates);
        } else if (count > 0) {
            output.accept(passed.select(candidates, selected, count));
        }
    }

    /** Gives the probe rows that are not marked, padded. */
    void emitUnmatchedProbe(Batch probe, boolean[] matched) {
        int count = 0;
        for (int row = 0; row < probe.rows(); row++) {
            if (!matched[row]) {
                probeRows[count++] = row;
            }
        }
        if (count > 0) {
            pairs.clear();
            gatherProbe(probe, 0, count);
            emitPadded(probeWidth, pairs.width(), count);
        }
    }

    /** Gives the table's rows that nothing has matched since the last call, padded. */
    void emitUnmatchedBuild() {
        ByteStrings rows = table.rows();
        int row = buildMatched.nextClearBit(0);
        while (row < rows.size()) {
            pairs.clear();
            int count = 0;
            long bytes = 0;
            while (row < rows.size() && count < buildRows.length && bytes < Limits.BATCH_BYTES) {
                buildCodec.decode(rows.array(), rows.start(row), pairs, count++);
                bytes += rows.length(row);
                row = buildMatched.nextClearBit(row + 1);
            }
            emitPadded(0, probeWidth, count);
        }
        buildMatched.clear();
    }

    private void emitPadded(int firstColumn, int endColumn, int count) {
        for (int column = firstColumn; column < endColumn; column++) {
            for (int row = 0; row < count; row++) {
                pairs.column(column).setNull(row);
            }
        }
        output.accept(pairs.seal(count));
    }
}
