package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.executor.batch.Column;
import dev.tarn.executor.bytes.ByteStrings;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A chunk's distinct values, each converted once. One that does not convert is a fault only in the rows that have it. */
final class Dictionary {
    private final int size;
    private final boolean varying;

    // One of these has the values. They are on the heap, which is what the pool measures.
    private final long[] bits;
    private final ByteStrings strings;

    private final BitSet nulls = new BitSet();
    private final Map<Integer, Mismatch> mismatches = new HashMap<>();
    private final int[] ids;
    private int longest;

    /** The converter writes to a column of one row. */
    Dictionary(PageValues page, int pageBytes, int size, Converter converter, RowGroupSource group) {
        this.size = size;
        Column value = converter.column();
        varying = value.width() == 0;
        int expectedBytes = varying ? pageBytes : 0;
        group.memory().hold((long) size * Long.BYTES + expectedBytes);
        bits = new long[varying ? 0 : size];
        strings = new ByteStrings(varying ? size : 0, expectedBytes);
        ids = new int[group.workspace().batchRows()];
        for (int id = 0; id < size; id++) {
            try {
                page.next(converter.at(0));
            } catch (Mismatch mismatch) {
                converter.blank();
                mismatches.put(id, mismatch);
            }
            nulls.set(id, value.isNull(0));
            if (varying) {
                value.appendTo(strings.bytes(), 0);
                strings.end();
            } else {
                bits[id] = value.getBits(0);
            }
            longest = Math.max(longest, varying ? value.length(0) : value.width());
        }
        group.memory().hold(strings.array().length - expectedBytes);
    }

    private void copy(int id, Column column, int row) {
        if (nulls.get(id)) {
            column.setNull(row);
        } else if (varying) {
            column.setBytes(row, strings.array(), strings.start(id), strings.length(id));
        } else {
            column.setBits(row, bits[id]);
        }
    }

    int longestValue() {
        return longest;
    }

    PageValues valuesOf(RunDecoder page) {
        return new PageValues() {
            @Override
            public void next(Converter value) {
                int id = Objects.checkIndex(page.next(), size);
                Mismatch mismatch = mismatches.isEmpty() ? null : mismatches.get(id);
                if (mismatch != null) {
                    throw mismatch;
                }
                copy(id, value.column(), value.row());
            }

            @Override
            public boolean copyTo(Column column, int from, int to) {
                // A value that did not convert is null too.
                if (!nulls.isEmpty()) {
                    return false;
                }
                page.read(ids, to - from);
                // Both arrays have exactly the dictionary's size, so an id past it is caught as damage.
                if (varying) {
                    column.pick(from, to, strings, longest, ids);
                } else {
                    column.pick(from, to, bits, ids);
                }
                return true;
            }
        };
    }
}
