package dev.tarn.core.lake;

import dev.tarn.core.file.FileListing;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.plan.Plan;
import java.util.List;

/**
 * One version of a table, as scans.
 *
 * @param shown the table's columns in order, among the plan's
 */
public record LakeTable(Plan.Extract plan, List<Integer> shown, FileListing files, List<EqualityDeletes> deletes) {
    /**
     * Each of its rows deletes those that have the same keys and a lower sequence number. Null equals null.
     *
     * @param plan gives the keys, and then the sequence number
     * @param keys among the table's columns, as {@code sequence} is
     */
    public record EqualityDeletes(Plan.Extract plan, List<InputFile> files, List<Integer> keys, int sequence) {}
}
