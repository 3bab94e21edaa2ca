package dev.tarn.engine;

import java.util.List;
import java.util.Map;

/**
 * What a job's view shows beyond its report. The maps go by the locations that the report gives.
 *
 * @param stages those that have started, and those that are planned
 * @param previews of each output's file, or of its first few, and of each rejects file
 * @param reasons for each rejects file, the commonest first
 * @param versions of the files as the job published them. One is missing if its store did not answer.
 */
public record JobDetails(
        List<StageOutline> stages,
        Map<String, Preview> previews,
        Map<String, List<Reason>> reasons,
        Map<String, String> versions) {
    public static final JobDetails NONE = new JobDetails(List.of(), Map.of(), Map.of(), Map.of());

    /** How many rows were rejected for one reason. The column is empty if the whole row was at fault. */
    public record Reason(String column, String reason, long rows) {}
}
