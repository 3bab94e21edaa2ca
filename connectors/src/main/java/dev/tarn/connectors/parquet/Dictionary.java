package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Codes;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ColumnSource;
import dev.tarn.core.vector.ColumnStore;
import dev.tarn.core.vector.ScaledLongs;
import java.util.HashMap;
import java.util.Map;

/**
 * A chunk's distinct values, each converted once, and one more that stands for null. One that does not convert is a fault
 * only in the rows that have it. Strings stay in their page.
 */
final class Dictionary implements ColumnSource {
    private final int size;
    private final Column values;
    private final Map<Integer, Mismatch> mismatches = new HashMap<>();
    /** The values once more, if they are decimals that can be held so. */
    private final ScaledLongs scaled = new ScaledLongs();

    private final boolean isScaled;
    private final ColumnSource withoutNull = new WithoutNull();
    private final int[] ids;
    private int longest;
    /** Until then, null is not among its values, and no function that would fail on it meets it. */
    private boolean hasMetNull;

    Dictionary(PageValues page, int size, Type type, RowGroupSource group) {
        this.size = size;
        group.memory().hold((size + 1L) * ColumnStore.BYTES_PER_ROW);
        values = new Column(type, size + 1, group.memory()::hold);
        ids = new int[group.workspace().batchRows()];
        if (page.readAll(values, size)) {
            values.filled();
        } else {
            convertEach(page, new Converter(values, group.format(), group.workspace()));
        }
        for (int id = 0; id < (values.width() == 0 ? size : 0); id++) {
            longest = Math.max(longest, values.length(id));
        }
        isScaled = type.kind() == Kind.DECIMAL && scaled.decode(values, size);
        group.memory().hold((long) scaled.count() * Long.BYTES);
    }

    private void convertEach(PageValues page, Converter converter) {
        for (int id = 0; id < size; id++) {
            try {
                page.next(converter.at(id));
            } catch (Mismatch mismatch) {
                converter.blank();
                mismatches.put(id, mismatch);
            }
        }
    }

    @Override
    public void copyTo(Column target, int[] positions, int count) {
        target.gather(values, positions, count);
        int nullId = size;
        int signs = 0;
        for (int row = 0; row < count; row++) {
            signs |= nullId - 1 - positions[row];
        }
        if (signs < 0) {
            boolean[] nulls = target.nullsToSet();
            for (int row = 0; row < count; row++) {
                nulls[row] = positions[row] == nullId;
            }
        }
    }

    @Override
    public boolean hasCodes() {
        return true;
    }

    @Override
    public Codes codes(int[] positions, int count) {
        return new Codes(this, size + 1, positions);
    }

    /** For rows that are known to have values. */
    private final class WithoutNull implements ColumnSource {
        @Override
        public void copyTo(Column target, int[] positions, int count) {
            target.gather(values, positions, count);
        }

        @Override
        public boolean copyTo(ScaledLongs target, int[] positions, int count) {
            return isScaled && scaled.copyTo(target, positions, count);
        }

        @Override
        public boolean mayHaveNulls() {
            return false;
        }

        @Override
        public boolean hasCodes() {
            return true;
        }

        @Override
        public Codes codes(int[] positions, int count) {
            return hasMetNull ? Dictionary.this.codes(positions, count) : new Codes(this, size, positions);
        }
    }

    /** Checks them at once, since damage must show while the file is being read. */
    private void readIds(RunDecoder page, int count) {
        int[] all = ids;
        page.read(all, count);
        int last = size - 1;
        int beyond = 0;
        for (int index = 0; index < count; index++) {
            beyond |= all[index] | (last - all[index]);
        }
        Damage.unless(beyond >= 0, "a value is not in its dictionary");
    }

    /** Puts each row's id in place of its presence. */
    private void spreadIds(int[] presence, int rows) {
        int[] dense = ids;
        int nullId = size;
        for (int row = 0, next = 0; row < rows; row++) {
            int present = presence[row];
            presence[row] = nullId + ((dense[next] - nullId) & -present);
            next += present;
        }
    }

    int longestValue() {
        return longest;
    }

    PageValues valuesOf(RunDecoder page) {
        return new PageValues() {
            @Override
            public void next(Converter value) {
                int id = page.next();
                Damage.unless(id >= 0 && id < size, "a value is not in its dictionary");
                Mismatch mismatch = mismatches.isEmpty() ? null : mismatches.get(id);
                if (mismatch != null) {
                    throw mismatch;
                }
                value.column().copy(values, id, value.row());
            }

            @Override
            public void skip(int count) {
                page.skip(count);
            }

            @Override
            public boolean readAll(Column column, int rows) {
                // A value that did not convert is null too.
                if (values.hasNulls()) {
                    return false;
                }
                readIds(page, rows);
                column.defer(withoutNull, ids, rows);
                return true;
            }

            @Override
            public boolean readAll(Column column, int rows, int[] presence, int count) {
                if (values.hasNulls()) {
                    return false;
                }
                readIds(page, count);
                hasMetNull = true;
                spreadIds(presence, rows);
                column.defer(Dictionary.this, presence, rows);
                return true;
            }
        };
    }
}
