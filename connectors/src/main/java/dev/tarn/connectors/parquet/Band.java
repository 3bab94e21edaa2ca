package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.type.Limits;
import java.io.IOException;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Some neighbouring columns of a row group. All that a script uses are one band, unless their pages do not fit in memory. */
interface Band {
    /** Long values make for shorter batches. */
    long MOST_BATCH_BYTES = 3L * Limits.BATCH_BYTES;

    interface Mismatches {
        /** The target is a column's place among those of the scan. */
        void add(int target, int row, Mismatch mismatch);

        default ObjIntConsumer<Mismatch> of(int target) {
            return (mismatch, row) -> add(target, row, mismatch);
        }
    }

    /** Returns the most rows that the next batch may have. At least 1. */
    default int startBatch() throws IOException {
        return Integer.MAX_VALUE;
    }

    /** For how many more rows {@link #bytesPerRow} can be trusted. At least 1. */
    int rowsInSight();

    long bytesPerRow();

    /** A row whose value does not convert is null, and is reported. */
    void read(int from, int to, Mismatches mismatches) throws IOException;

    /** What the values of varying width take in its columns' first rows. */
    long varyingBytes(int rows);

    /** Reads the columns that take a whole batch at once, or postpones that until they are asked for. */
    default void endBatch(int rows, boolean mayPostpone, Mismatches mismatches) throws IOException {}

    /** Fills a batch in steps, since the sizes of nested values change from row to row. Returns how many rows it read. */
    static int readBatch(List<Band> bands, int wanted, boolean mayPostpone, Mismatches mismatches) throws IOException {
        int most = wanted;
        for (Band band : bands) {
            most = Math.min(most, band.startBatch());
        }
        int rows = 0;
        while (rows < most && varyingBytes(bands, rows) < MOST_BATCH_BYTES) {
            int step = Math.min(most - rows, rowsInStep(bands));
            for (Band band : bands) {
                band.read(rows, rows + step, mismatches);
            }
            rows += step;
        }
        for (Band band : bands) {
            band.endBatch(rows, mayPostpone, mismatches);
        }
        return rows;
    }

    private static long varyingBytes(List<Band> bands, int rows) {
        long bytes = 0;
        for (Band band : bands) {
            bytes += band.varyingBytes(rows);
        }
        return bytes;
    }

    private static int rowsInStep(List<Band> bands) {
        int inSight = Integer.MAX_VALUE;
        long rowBytes = 0;
        for (Band band : bands) {
            inSight = Math.min(inSight, band.rowsInSight());
            rowBytes += band.bytesPerRow();
        }
        return (int) Math.max(1, Math.min(inSight, Limits.BATCH_BYTES / Math.max(1, rowBytes)));
    }
}
