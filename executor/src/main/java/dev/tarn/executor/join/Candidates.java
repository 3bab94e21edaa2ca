package dev.tarn.executor.join;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.KeyLookup;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One vertex's way through the build rows that a batch's rows may match. Each probe row whose key was found has a cursor,
 * which is {@link JoinTable#NO_ROW} once its candidates are used up.
 */
final class Candidates {
    private final JoinTable table;
    private final RowCodec keyCodec;
    private final ByteStrings keys = new ByteStrings();
    private final KeyLookup lookup;
    private final RangeKeys rangeKeys;
    private final int[] ends;
    private final long[] limits;
    private @Nullable RangeIndex index;

    Candidates(JoinSpec.Side probe, List<Type> schema, JoinTable table, Workspace workspace) {
        this.table = table;
        keyCodec = new RowCodec(schema, probe.keys());
        lookup = table.newLookup(workspace.batchRows());
        rangeKeys = new RangeKeys(probe.bounds(), true, workspace);
        ends = new int[probe.bounds().isEmpty() ? 0 : workspace.batchRows()];
        limits = new long[ends.length];
    }

    /** Returns how many rows have a cursor. */
    int find(Batch probe) {
        keys.clear();
        int found = lookup.find(keyCodec.encodeAll(probe, keys));
        index = table.rangeIndex();
        if (index == null) {
            table.toFirstRows(lookup.ids(), found);
        } else {
            seekFirst(index, rangeKeys.of(probe), found);
        }
        return found;
    }

    private void seekFirst(RangeIndex ranges, long[][] ranks, int found) {
        int[] ids = lookup.ids();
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
        pairs.addAll(lookup.rows(), lookup.ids(), found);
    }

    int probeRow(int cursor) {
        return lookup.rows()[cursor];
    }

    boolean hasNext(int cursor) {
        return lookup.ids()[cursor] != JoinTable.NO_ROW;
    }

    /** Returns the build row at the cursor, and moves on. */
    int next(int cursor) {
        int[] positions = lookup.ids();
        int position = positions[cursor];
        if (index == null) {
            positions[cursor] = table.next(position);
            return position;
        }
        positions[cursor] = index.seek(position + 1, ends[cursor], limits[cursor]);
        return index.rowAt(position);
    }
}
