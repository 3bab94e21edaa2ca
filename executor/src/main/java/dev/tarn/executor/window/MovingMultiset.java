package dev.tarn.executor.window;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Keeps the different values of a frame in memory, in the order of a key, with how often each comes. Nulls are left out. */
abstract sealed class MovingMultiset extends MovingFunction permits MovingDistincts, MovingPercentile {
    private static final int BYTES_PER_ITEM = 112;

    final NavigableMap<byte[], Item> items = new TreeMap<>(Arrays::compareUnsigned);
    private final int valueColumn;
    private final int keyColumn;
    private final ValueCodec codec;
    private final RowCursor[] entering;
    private final RowCursor[] leaving;
    private final Reservation reservation;
    private final Bytes scratch = new Bytes();
    private long liveBytes;

    static final class Item {
        private final byte[] value;
        long count;

        private Item(byte[] value) {
            this.value = value;
        }
    }

    /** The call's first column has the values, and its last has their keys. */
    MovingMultiset(WindowCall call, WindowInput input) {
        super(call, input);
        valueColumn = call.columns().get(0);
        keyColumn = call.columns().get(call.columns().size() - 1);
        codec = new ValueCodec(input.schema().get(valueColumn));
        entering = new RowCursor[frame.spans()];
        leaving = new RowCursor[frame.spans()];
        Arrays.setAll(entering, span -> input.newCursor());
        Arrays.setAll(leaving, span -> input.newCursor());
        reservation = input.workspace().newReservation();
    }

    /** The item's count has just changed by one, either way. */
    abstract void counted(byte[] key, Item item, int change);

    @Override
    final void add(int span, long from, long to) {
        for (long row = from; row < to; row++) {
            count(entering[span], row, 1);
        }
    }

    @Override
    final void remove(int span, long from, long to) {
        for (long row = from; row < to; row++) {
            count(leaving[span], row, -1);
        }
    }

    private void count(RowCursor rows, long row, int change) {
        Column value = rows.at(row, valueColumn);
        if (value.isNull(0)) {
            return;
        }
        Column keys = rows.at(row, keyColumn);
        Bytes bytes = keys.width() == 0
                ? keys.appendTo(scratch.clear(), 0)
                : scratch.clear().appendWord(keys.getBits(0), Long.BYTES);
        byte[] key = Arrays.copyOf(bytes.array(), bytes.length());
        Item item = items.get(key);
        if (item == null) {
            codec.append(value, 0, scratch.clear());
            item = new Item(Arrays.copyOf(scratch.array(), scratch.length() + Words.SLACK));
            items.put(key, item);
            liveBytes += BYTES_PER_ITEM + key.length + item.value.length;
            reservation.coverGrowing(liveBytes);
        }
        item.count += change;
        if (item.count == 0) {
            items.remove(key);
            liveBytes -= BYTES_PER_ITEM + key.length + item.value.length;
        }
        counted(key, item, change);
    }

    /** To the column's first row. */
    final Column decode(Item item, Column target) {
        target.clear();
        codec.decode(item.value, 0, target, 0);
        return target;
    }
}
