package dev.tarn.cluster.service;

import dev.tarn.engine.JobReport;
import java.util.HashMap;
import java.util.Map;

/** Over the jobs that have ended since the service started. */
public record Totals(
        Map<JobReport.Result, Long> jobs,
        double auSecondsBilled,
        double auSecondsUsed,
        double cost,
        long bytesRead,
        long bytesSpilled) {
    static final Totals NONE = new Totals(Map.of(), 0, 0, 0, 0, 0);

    Totals plus(JobReport report) {
        var counts = new HashMap<>(jobs);
        counts.merge(report.result(), 1L, Long::sum);
        return new Totals(
                Map.copyOf(counts),
                auSecondsBilled + report.auSecondsBilled(),
                auSecondsUsed + report.auSecondsUsed(),
                cost + report.cost(),
                bytesRead + report.bytesRead(),
                bytesSpilled + report.bytesSpilled());
    }
}
