package dev.tarn.executor.join;

import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One vertex's way through the build rows that a batch's rows may match. Each probe row whose key was found has a cursor,
 * which is {@link JoinTable#NO_ROW} once its candidates are used up.
 */
final class Candidates {
    private final JoinTable table;
    private final KeySearch search;
    private final Matches matches;
    private final RangeKeys rangeKeys;
    private final int[] ends;
    private final long[] limits;
    private @Nullable RangeIndex index;

    Candidates(JoinSpec.Side probe, List<Type> schema, JoinTable table, Workspace workspace) {
        this.table = table;
        search = new KeySearch(table, schema, probe.keys(), workspace);
        matches = search.matches();
        rangeKeys = new RangeKeys(probe.bounds(), true, workspace);
        ends = new int[probe.bounds().isEmpty() ? 0 : workspace.batchRows()];
        limits = new long[ends.length];
    }

    /** Returns how many rows have a cursor. */
    int find(Batch probe) {
        int found = search.find(probe, true);
        index = table.rangeIndex();
        if (index != null) {
            seekFirst(index, rangeKeys.of(probe), found);
        }
        return found;
    }

    /** The same for a caller that wants only their {@link #probeRow}. */
    int findAny(Batch probe) {
        return search.find(probe, false);
    }

    private void seekFirst(RangeIndex ranges, long[][] ranks, int found) {
        int[] ids = matches.buildRows;
        for (int cursor = 0; cursor < found; cursor++) {
            int row = probeRow(cursor);
            ends[cursor] = ranges.endOf(ids[cursor], ranks[0][row]);
            limits[cursor] = ranks[ranks.length - 1][row];
            ids[cursor] = ranges.seek(ranges.startOf(ids[cursor]), ends[cursor], limits[cursor]);
        }
    }

    /** If so, each cursor has just one build row, and {@link #addAllTo} takes them all. */
    boolean areSingle() {
        return !table.hasRepeatedKeys();
    }

    void addAllTo(Pairs pairs, int found) {
        pairs.addAll(matches.probeRows, matches.buildRows, found);
    }

    int probeRow(int cursor) {
        return matches.probeRows[cursor];
    }

    boolean hasNext(int cursor) {
        return matches.buildRows[cursor] != JoinTable.NO_ROW;
    }

    /** Returns the build row at the cursor, and moves on. */
    int next(int cursor) {
        int[] positions = matches.buildRows;
        int position = positions[cursor];
        if (index == null) {
            positions[cursor] = table.index().next(position);
            return position;
        }
        positions[cursor] = index.seek(position + 1, ends[cursor], limits[cursor]);
        return index.rowAt(position);
    }
}
