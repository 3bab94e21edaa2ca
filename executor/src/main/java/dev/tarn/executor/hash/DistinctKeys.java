package dev.tarn.executor.hash;

import dev.tarn.core.bytes.HashSlots;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Positions;
import dev.tarn.core.vector.RowStore;
import java.util.List;

/**
 * Numbers distinct keys from 0, a batch at a time. It first takes equal tags for equal keys, then checks that for the whole
 * batch, and mends the rare rows for which it was wrong.
 */
public final class DistinctKeys {
    private final RowStore keys;
    private final HashSlots slots = new HashSlots(0);
    private final long[] hashes;
    private final int[] newRows;

    public DistinctKeys(List<Type> types, int batchRows) {
        keys = new RowStore(types, 0);
        hashes = new long[batchRows];
        newRows = new int[batchRows];
    }

    /** By their ids. */
    public RowStore keys() {
        return keys;
    }

    public long liveBytes() {
        return keys.liveBytes() + (long) keys.size() * HashSlots.BYTES_PER_KEY;
    }

    public void clear() {
        keys.clear();
        slots.clear();
    }

    /** Puts each row's id in {@code ids}, adding the keys that are new. */
    public void addAll(Column[] batch, int rows, int[] ids) {
        slots.makeRoom(keys.size() + rows);
        Keys.hash(batch, 0, rows, hashes);
        slots.prefetch(hashes, rows, ids);
        int added = numberByTags(rows, ids);
        keys.append(batch, newRows, added);
        if (added < rows && !Keys.allEqual(batch, Positions.inOrder(rows), keys.columns(), ids, rows)) {
            for (int row = 0; row < rows; row++) {
                if (!Keys.equal(batch, row, keys.columns(), ids[row])) {
                    ids[row] = add(batch, row);
                }
            }
        }
    }

    private int numberByTags(int rows, int[] ids) {
        int added = 0;
        int known = keys.size();
        for (int row = 0; row < rows; row++) {
            int tag = (int) hashes[row];
            int index = slots.seek(tag, tag);
            int id = slots.idAt(index);
            if (id == HashSlots.FREE) {
                id = known + added;
                slots.set(index, tag, id);
                newRows[added++] = row;
            }
            ids[row] = id;
        }
        return added;
    }

    private int add(Column[] batch, int row) {
        int tag = (int) hashes[row];
        int index = slots.seek(tag, tag);
        while (slots.idAt(index) != HashSlots.FREE && !Keys.equal(batch, row, keys.columns(), slots.idAt(index))) {
            index = slots.seek(index + 1, tag);
        }
        if (slots.idAt(index) == HashSlots.FREE) {
            slots.set(index, tag, keys.size());
            keys.append(batch, new int[] {row}, 1);
        }
        return slots.idAt(index);
    }
}
