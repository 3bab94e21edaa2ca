package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.format.LateReadFailure;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.vector.Column;
import java.io.IOException;
import java.util.function.ObjIntConsumer;

/**
 * Reads a column that has one entry for each row. A batch's rows are all in one page, so that they can stay there, and are
 * decoded only if an operator asks for one of them.
 */
final class FlatReader {
    private final ChunkReader chunk;
    private final int present;
    private final Converter converter;
    private final Column column;
    /** For each row, 1 if it has a value and 0 if not. */
    private final int[] presence;
    /** Those of this page that nothing has asked for since the last that were read. */
    private int passedRows;

    FlatReader(ChunkReader chunk, int present, Converter converter, int batchRows) {
        this.chunk = chunk;
        this.present = present;
        this.converter = converter;
        column = converter.column();
        presence = new int[present == 0 ? 0 : batchRows];
    }

    /** At least 1. */
    int rowsInPage() throws IOException {
        if (chunk.isAtPageEnd()) {
            passedRows = 0;
        }
        if (chunk.entriesInPage() == 0) {
            throw ChunkReader.endsEarly();
        }
        return chunk.entriesInPage();
    }

    long bytesPerRow() {
        return chunk.bytesPerRow();
    }

    /** A row whose value does not convert is null, and is reported. */
    void read(int rows, boolean mayPostpone, ObjIntConsumer<Mismatch> mismatches) throws IOException {
        chunk.take(rows);
        passedRows += rows;
        if (mayPostpone && (present == 0 || column.type().nullable()) && chunk.mayBeSkippedFor(column)) {
            column.postpone(() -> decodeLate(rows, mismatches));
        } else {
            decode(rows, mismatches);
        }
    }

    private void decodeLate(int rows, ObjIntConsumer<Mismatch> mismatches) {
        try {
            decode(rows, mismatches);
        } catch (IOException e) {
            throw new LateReadFailure(e);
        } catch (JobFailure e) {
            throw new LateReadFailure(e);
        } catch (Damage e) {
            throw new LateReadFailure(UnreadableFile.damaged(e.getMessage()));
        }
    }

    /** The last so many of the rows that were passed. */
    private void decode(int rows, ObjIntConsumer<Mismatch> mismatches) throws IOException {
        chunk.load();
        for (int left = passedRows - rows; left > 0; ) {
            int count = present == 0 ? left : Math.min(left, presence.length);
            chunk.values().skip(readLevels(count));
            left -= count;
        }
        passedRows = 0;
        int values = readLevels(rows);
        PageValues page = chunk.values();
        boolean isRead = values == rows
                ? page.readAll(column, rows)
                : column.type().nullable() && page.readAll(column, rows, presence, values);
        if (!isRead) {
            convertEach(rows, values < rows, mismatches);
        }
    }

    /** Returns how many of the rows have a value. Unless all do, it sets the {@link #presence}. */
    private int readLevels(int rows) {
        if (chunk.definitions().skipRun(present, rows)) {
            return rows;
        }
        int[] levels = presence;
        chunk.definitions().read(levels, rows);
        // Only a struct's field has more than those two levels.
        for (int row = present == 1 ? rows : 0; row < rows; row++) {
            levels[row] = levels[row] == present ? 1 : 0;
        }
        int values = 0;
        for (int row = 0; row < rows; row++) {
            values += levels[row];
        }
        return values;
    }

    private void convertEach(int rows, boolean hasNulls, ObjIntConsumer<Mismatch> mismatches) {
        PageValues page = chunk.values();
        for (int row = 0; row < rows; row++) {
            try {
                if (hasNulls && presence[row] == 0) {
                    converter.at(row).setNull();
                } else {
                    page.next(converter.at(row));
                }
            } catch (Mismatch mismatch) {
                converter.blank();
                mismatches.accept(mismatch, row);
            }
        }
    }
}
