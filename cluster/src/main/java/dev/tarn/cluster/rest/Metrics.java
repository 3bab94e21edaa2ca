package dev.tarn.cluster.rest;

import dev.tarn.cluster.service.JobService;
import dev.tarn.cluster.service.Totals;
import dev.tarn.engine.JobReport;
import java.util.EnumSet;

/** The service in Prometheus's text format. */
final class Metrics {
    private final StringBuilder text = new StringBuilder();

    private Metrics() {}

    static String of(JobService service) {
        var metrics = new Metrics();
        JobService.Load load = service.load();
        metrics.add("aus", "AUs in the pool.", load.aus());
        metrics.add("aus_in_use", "AUs that running jobs hold.", load.ausInUse());
        metrics.add("jobs_running", "Jobs that hold AUs.", load.jobsRunning());
        metrics.add("jobs_queued", "Jobs that wait for AUs.", load.jobsQueued());
        Runtime runtime = Runtime.getRuntime();
        metrics.add("heap_bytes", "Heap in use, garbage included.", runtime.totalMemory() - runtime.freeMemory());

        Totals totals = service.totals();
        metrics.describe("jobs_ended_total", "Jobs that have ended.");
        for (JobReport.Result result : EnumSet.complementOf(EnumSet.of(JobReport.Result.NONE))) {
            metrics.sample(
                    "jobs_ended_total{result=\"" + result.title() + "\"}",
                    totals.jobs().getOrDefault(result, 0L));
        }
        metrics.add("billed_au_seconds_total", "AU-seconds that ended jobs paid for.", totals.auSecondsBilled());
        metrics.add("used_au_seconds_total", "AU-seconds that ended jobs used.", totals.auSecondsUsed());
        metrics.add("cost_total", "The bills of ended jobs, in the currency of the settings.", totals.cost());
        metrics.add("read_bytes_total", "Input that ended jobs read, as it is stored.", totals.bytesRead());
        metrics.add("spilled_bytes_total", "What ended jobs wrote to scratch files.", totals.bytesSpilled());
        return metrics.text.toString();
    }

    private void add(String name, String help, Number value) {
        describe(name, help);
        sample(name, value);
    }

    private void describe(String name, String help) {
        text.append("# HELP tarn_%1$s %2$s\n# TYPE tarn_%1$s %3$s\n"
                .formatted(name, help, name.endsWith("_total") ? "counter" : "gauge"));
    }

    private void sample(String name, Number value) {
        text.append("tarn_").append(name).append(' ').append(value).append('\n');
    }
}
