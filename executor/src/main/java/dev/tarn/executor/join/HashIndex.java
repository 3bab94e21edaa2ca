package dev.tarn.executor.join;

import dev.tarn.core.bytes.HashSlots;
import dev.tarn.core.bytes.TagFilter;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Positions;
import dev.tarn.executor.hash.Keys;
import org.jspecify.annotations.Nullable;

/** For any keys. Each slot has the row that was last linked with its key. */
final class HashIndex implements JoinIndex {
    private static final int LINKED_AT_ONCE = 1024;
    /** Fewer probes would not repay the making of a filter. */
    private static final int ROWS_PER_PROBE = 4;

    private final Column[] keys;
    private final int rowCount;
    private final HashSlots slots;
    private final int[] nextRow;
    private boolean repeats;
    /** Threads that race only make it a little later, or make equal ones. */
    private int probesWithoutFilter;

    private volatile @Nullable TagFilter filter;

    HashIndex(Column[] keys, int rows) {
        this.keys = keys;
        rowCount = rows;
        slots = new HashSlots(rows);
        nextRow = new int[rows];
    }

    @Override
    public void link(int from, int to) {
        long[] hashes = new long[Math.min(LINKED_AT_ONCE, to - from)];
        int[] scratch = new int[hashes.length];
        for (int first = from; first < to; first += hashes.length) {
            int count = Math.min(hashes.length, to - first);
            Keys.hash(keys, first, count, hashes);
            slots.prefetch(hashes, count, scratch);
            for (int index = 0; index < count; index++) {
                link(first + index, hashes[index]);
            }
        }
    }

    private void link(int row, long hash) {
        int tag = (int) hash;
        for (int index = slots.seek(tag, tag); ; index = slots.seek(index, tag)) {
            int earlier = slots.idAt(index);
            if (earlier != HashSlots.FREE && !Keys.equal(keys, row, keys, earlier)) {
                index++;
            } else if (slots.replace(index, tag, earlier, row)) {
                nextRow[row] = earlier;
                if (earlier != HashSlots.FREE && !repeats) {
                    repeats = true;
                }
                return;
            }
        }
    }

    @Override
    public int find(Column[] probe, int rows, Matches matches) {
        Keys.hash(probe, 0, rows, matches.hashes);
        int count = candidates(rows, matches);
        slots.prefetch(matches.hashes, count, matches.buildRows);
        int found = findByTags(count, matches);
        if (!Keys.allEqual(probe, matches.probeRows, keys, matches.buildRows, found)) {
            found = findByKeys(probe, found, matches);
        }
        matches.wereFew = found < rows / 2;
        return found;
    }

    /** A miss in the table costs a mispredicted branch and often a cache miss, and one in its filter costs neither. */
    private int candidates(int rows, Matches matches) {
        TagFilter tags = matches.wereFew ? filterFor(rows) : null;
        if (tags != null) {
            return tags.keep(matches.hashes, rows, matches.probeRows);
        }
        System.arraycopy(Positions.inOrder(rows), 0, matches.probeRows, 0, rows);
        return rows;
    }

    private @Nullable TagFilter filterFor(int probes) {
        if (filter == null) {
            probesWithoutFilter += probes;
            if (probesWithoutFilter > rowCount / ROWS_PER_PROBE) {
                filter = slots.newFilter();
            }
        }
        return filter;
    }

    private int findByTags(int count, Matches matches) {
        long[] hashes = matches.hashes;
        int[] probeRows = matches.probeRows;
        int[] buildRows = matches.buildRows;
        int found = 0;
        for (int index = 0; index < count; index++) {
            int tag = (int) hashes[index];
            int partner = slots.idAt(slots.seek(tag, tag));
            hashes[found] = tag;
            probeRows[found] = probeRows[index];
            buildRows[found] = partner;
            found += ~partner >>> 31;
        }
        return found;
    }

    /** For the rare batch in which different keys have the same tag. */
    private int findByKeys(Column[] probe, int count, Matches matches) {
        int found = 0;
        for (int candidate = 0; candidate < count; candidate++) {
            int tag = (int) matches.hashes[candidate];
            int row = matches.probeRows[candidate];
            int index = slots.seek(tag, tag);
            while (slots.idAt(index) != HashSlots.FREE && !Keys.equal(probe, row, keys, slots.idAt(index))) {
                index = slots.seek(index + 1, tag);
            }
            matches.probeRows[found] = row;
            matches.buildRows[found] = slots.idAt(index);
            found += slots.idAt(index) == HashSlots.FREE ? 0 : 1;
        }
        return found;
    }

    @Override
    public boolean hasRepeatedKeys() {
        return repeats;
    }

    @Override
    public int next(int row) {
        return nextRow[row];
    }
}
