package dev.tarn.cluster.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.report.ReportJson;

/** A job's view as one file, which needs no service. */
public record Profile(String name, String script, JobReport report, String plan) {
    /** It holds the first rows of each output, which are found with the job's options. */
    public String toHtml(JobOptions options) {
        ObjectNode job = Json.object().put("name", name).put("script", script).put("plan", plan);
        job.set("report", ReportJson.write(report));
        ObjectNode previews = job.putObject("previews");
        var files = new PublishedFiles(report, options);
        files.firstOfEach().forEach(location -> {
            try {
                previews.set(location, Json.of(files.preview(location)));
            } catch (Refusal refusal) {
                previews.putObject(location).put("error", refusal.getMessage());
            }
        });
        return Page.saved(job);
    }
}
