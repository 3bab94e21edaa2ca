package dev.tarn.executor.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a vertex found in its files. For a split, none of it counts unless {@code firstRow} is its predecessor's {@code
 * nextRow}.
 *
 * @param file the name of the last file that it read, which holds any bad rows
 * @param firstRow the offset at which the vertex took the first row to start
 * @param nextRow the offset of the first row that it left to the next split
 * @param lines the line breaks between the two, or the rows in a format that has no lines
 * @param failedLine the one whose row made an expression or user code fail, or -1
 * @param bytesSkipped stored bytes that the script has no use for, and that were not read
 * @param checksums those of its stretch, if it has read one to the end
 * @param lastCells from a survey, the next window as far as it is known
 */
public record ScanReport(
        String file,
        long firstRow,
        long nextRow,
        long lines,
        List<BadRow> badRows,
        long failedLine,
        long rowsDropped,
        long valuesNulled,
        long bytesSkipped,
        Doubts doubts,
        @Nullable Checksums checksums,
        String lastCells) {
    public ScanReport {
        badRows = List.copyOf(badRows);
    }
}
