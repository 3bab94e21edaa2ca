package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.executor.batch.Column;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A chunk's distinct values, each converted once. One that does not convert is a fault only in the rows that have it. */
final class Dictionary {
    private final Column values;
    private final int size;
    private final Map<Integer, Mismatch> mismatches = new HashMap<>();
    private final int[] ids;
    private int longest;

    /** The converter writes to the column of values. */
    Dictionary(PageValues page, int size, Column values, Converter converter, int batchRows) {
        this.values = values;
        this.size = size;
        ids = new int[batchRows];
        for (int id = 0; id < size; id++) {
            try {
                page.next(converter.at(id));
            } catch (Mismatch mismatch) {
                converter.blank();
                mismatches.put(id, mismatch);
            }
            longest = Math.max(longest, values.width() == 0 ? values.length(id) : 0);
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
                value.copy(values, id);
            }

            @Override
            public boolean copyTo(Column column, int from, int to) {
                if (!mismatches.isEmpty()) {
                    return false;
                }
                page.read(ids, to - from);
                for (int row = from; row < to; row++) {
                    column.copy(values, Objects.checkIndex(ids[row - from], size), row);
                }
                return true;
            }
        };
    }
}
