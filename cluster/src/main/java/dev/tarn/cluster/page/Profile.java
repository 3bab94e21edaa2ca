package dev.tarn.cluster.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.RequestJson;
import dev.tarn.cluster.job.Secrets;
import dev.tarn.engine.Job;
import dev.tarn.engine.JobDetails;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Language;
import dev.tarn.engine.Preview;
import dev.tarn.engine.report.ReportJson;
import java.time.Instant;
import java.util.Map;

/**
 * A job's view as one file, which needs no service.
 *
 * @param job as the service gives it
 * @param results the first rows of its queries, which count from 1
 */
public record Profile(JsonNode job, JobReport report, String plan, JobDetails details, Map<Integer, Preview> results) {
    /** Of a job that has just ended outside any service. */
    public static Profile ofLocal(
            String name, String script, Language language, Map<String, String> parameters, Job job, JobReport report) {
        ObjectNode json = Json.object()
                .put("name", name)
                .put("type", RequestJson.typeOf(language))
                .put("endTime", Instant.now().toString());
        parameters.forEach((key, value) -> json.withObjectProperty("parameters").put(key, Secrets.hiddenIn(value)));
        json.putObject("properties").put("script", script);
        return new Profile(json, report, job.plan(), job.details(report), Map.of());
    }

    /** Leaves out the versions, which only the service has a use for. */
    public static JsonNode shown(JobDetails details) {
        return ((ObjectNode) Json.of(details)).without("versions");
    }

    public String toHtml() {
        ObjectNode data = Json.object().put("plan", plan);
        data.set("job", job);
        data.set("report", ReportJson.write(report));
        data.set("details", shown(details));
        data.set("results", Json.of(results));
        return Page.saved(data);
    }
}
