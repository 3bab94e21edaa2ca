package dev.tarn.executor.join;

import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.batch.RowCodec;
import dev.tarn.executor.bytes.ByteStrings;
import dev.tarn.executor.bytes.Capacities;
import dev.tarn.executor.bytes.KeyLookup;
import dev.tarn.executor.bytes.KeyTable;
import dev.tarn.executor.plan.JoinSpec;
import dev.tarn.executor.plan.Type;
import java.util.Arrays;
import java.util.List;

/** The build side's rows, found by key. Once it is built, any threads may probe it at once. */
public final class JoinTable {
    static final int NO_ROW = -1;

    private final RowCodec keyCodec;
    private final RowCodec rowCodec;
    private final KeyTable keys;
    private final ByteStrings rows;
    private final ByteStrings batchKeys = new ByteStrings();
    private int[] batchIds = new int[0];
    private long[] slotScratch = new long[0];

    // Until some key repeats, a key's id is its row's, and a probe saves the two cache misses of these chains.
    private boolean repeats;
    private int[] latestRowOfKey = new int[0];
    private int[] earlierRow = new int[0];

    public JoinTable(List<Type> schema, JoinSpec.Side side, int expectedRows, int expectedBytes) {
        keyCodec = new RowCodec(schema, side.keys());
        rowCodec = new RowCodec(schema, side.outputs());
        keys = keyCodec.newKeyTable(expectedRows);
        rows = new ByteStrings(expectedRows, expectedBytes);
    }

    /** What a table takes at most, if its rows took {@code encodedBytes} in a shuffle. */
    public static long sizeFor(long rows, long encodedBytes) {
        int offsetsAndChains = 4 * Integer.BYTES;
        long slots = KeyTable.slotsFor((int) Math.min(rows, 1 << 29));
        return encodedBytes + encodedBytes / 2 + rows * offsetsAndChains + slots * (Long.BYTES + 1);
    }

    public void add(Batch batch) {
        int firstRow = rows.size();
        batchIds = Capacities.atLeast(batchIds, batch.rows());
        slotScratch = Capacities.atLeast(slotScratch, batch.rows());
        batchKeys.clear();
        keys.addAll(keyCodec.encodeAll(batch, batchKeys), batchIds, slotScratch);
        rowCodec.encodeAll(batch, rows);
        if (keys.size() < rows.size()) {
            chain(firstRow, batch.rows());
        }
    }

    private void chain(int firstRow, int count) {
        // Both hold a row's number plus one, so that new elements stand for no row.
        latestRowOfKey = Capacities.atLeast(latestRowOfKey, keys.size());
        earlierRow = Capacities.atLeast(earlierRow, rows.size());
        if (!repeats) {
            repeats = true;
            for (int row = 0; row < firstRow; row++) {
                latestRowOfKey[row] = row + 1;
            }
        }
        for (int index = 0; index < count; index++) {
            earlierRow[firstRow + index] = latestRowOfKey[batchIds[index]];
            latestRowOfKey[batchIds[index]] = firstRow + index + 1;
        }
    }

    /** For a table that is complete and will be probed for long. */
    public void seal() {
        keys.seal();
    }

    KeyLookup newLookup(int batchRows) {
        return new KeyLookup(keys, batchRows);
    }

    /** Turns the ids of keys into a row for each. */
    void toFirstRows(int[] ids, int count) {
        for (int index = 0; repeats && index < count; index++) {
            ids[index] = latestRowOfKey[ids[index]] - 1;
        }
    }

    /** The next row with the same key, or {@link #NO_ROW}. */
    int next(int row) {
        return repeats ? earlierRow[row] - 1 : NO_ROW;
    }

    boolean hasRepeatedKeys() {
        return repeats;
    }

    ByteStrings rows() {
        return rows;
    }

    RowCodec rowCodec() {
        return rowCodec;
    }

    long liveBytes() {
        return keys.liveBytes() + rows.liveBytes() + (repeats ? (long) (keys.size() + rows.size()) * Integer.BYTES : 0);
    }

    void clear() {
        if (repeats) {
            Arrays.fill(latestRowOfKey, 0, keys.size(), 0);
            Arrays.fill(earlierRow, 0, rows.size(), 0);
            repeats = false;
        }
        keys.clear();
        rows.clear();
    }
}
