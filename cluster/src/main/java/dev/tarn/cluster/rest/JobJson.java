package dev.tarn.cluster.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.history.JobRecord;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.JobState;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.RequestJson;
import dev.tarn.cluster.job.Secrets;
import dev.tarn.cluster.service.JobService;
import dev.tarn.core.error.Problem;
import dev.tarn.engine.Compilation;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.JobReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** A job as ADLA's {@code JobInformation}. */
final class JobJson {
    private JobJson() {}

    static ObjectNode summary(JobRecord job) {
        ObjectNode json = Json.object()
                .put("jobId", job.id().toString())
                .put("name", job.name())
                .put("type", job.type())
                .put("submitter", job.submitter())
                .put("priority", job.priority())
                .put("state", job.state().title())
                .put("result", job.result().title())
                .put("submitTime", job.submitTime().toString());
        job.startTime().ifPresent(time -> json.put("startTime", time.toString()).put("grantedAu", job.grantedAu()));
        job.endTime().ifPresent(time -> json.put("endTime", time.toString()).put("cost", job.cost()));
        if (job.parallelism().isPercentage()) {
            json.put("degreeOfParallelismPercent", job.parallelism().percent());
        }
        int au = job.parallelism().isPercentage()
                ? job.grantedAu()
                : job.parallelism().au();
        return au > 0 ? json.put("degreeOfParallelism", au) : json;
    }

    static ObjectNode details(JobService service, UUID id) {
        // In this order, a job that is shown to have ended has its whole report.
        JobRecord job = service.history().get(id);
        JobReport report = service.report(id);
        JobRequest request = service.history().request(id);
        ObjectNode json = summary(job).setAll(RequestJson.write(Secrets.hiddenIn(request)));
        Secrets.namesIn(request)
                .forEach(name -> json.withArrayProperty("hiddenParameters").add(name));
        ArrayNode audit = json.putArray("stateAuditRecords");
        for (JobRecord.Event event : service.history().events(id)) {
            audit.addObject()
                    .put("newState", event.state().title())
                    .put("timeStamp", event.time().toString())
                    .put("details", event.details());
        }
        service.status(id).waitingFor().ifPresent(reason -> {
            json.put("waitingFor", reason);
            var latest = (ObjectNode) audit.get(audit.size() - 1);
            latest.put("details", (latest.path("details").asText() + " " + reason).strip());
        });
        Instant end = job.endTime().orElseGet(Instant::now);
        Instant start = job.startTime().orElse(end);
        json.withObjectProperty("properties")
                .put("totalQueuedTime", StatisticsJson.duration(secondsBetween(job.submitTime(), start)))
                .put("totalCompilationTime", StatisticsJson.duration(secondsBetween(start, end) - report.seconds()))
                .put("totalRunningTime", StatisticsJson.duration(report.seconds()))
                .put("totalPauseTime", StatisticsJson.duration(0))
                .set("statistics", StatisticsJson.of(job, report));
        return withDiagnostics(json, report.diagnostics(), report.seconds() > 0 ? "RUNTIME" : "CSC");
    }

    static ObjectNode built(JobRequest request, Compilation compilation) {
        JobReport.Result result = compilation.succeeded() ? JobReport.Result.SUCCEEDED : JobReport.Result.FAILED;
        ObjectNode json = RequestJson.write(Secrets.hiddenIn(request))
                .put("state", JobState.ENDED.title())
                .put("result", result.title())
                .put("plan", compilation.stages());
        return withDiagnostics(json, compilation.diagnostics(), "CSC");
    }

    private static double secondsBetween(Instant start, Instant end) {
        return Duration.between(start, end).toMillis() / 1e3;
    }

    /** The component is ADLA's name for the compiler or for the runtime. */
    private static ObjectNode withDiagnostics(ObjectNode job, List<Diagnostic> diagnostics, String component) {
        ArrayNode all = job.withObjectProperty("properties").putArray("diagnostics");
        for (Diagnostic diagnostic : diagnostics) {
            ObjectNode json = all.addObject()
                    .put("severity", diagnostic.isError() ? "Error" : "Warning")
                    .put("message", diagnostic.message())
                    .put("resolution", diagnostic.fix());
            diagnostic
                    .place()
                    .ifPresent(place -> json.put("filePath", place.file())
                            .put("lineNumber", place.line())
                            .put("columnNumber", place.column())
                            .put("start", place.start())
                            .put("end", place.end()));
            if (diagnostic.isError()) {
                describe(
                        diagnostic,
                        component,
                        job.withArrayProperty("errorMessage").addObject());
            }
        }
        return job;
    }

    private static void describe(Diagnostic error, String component, ObjectNode json) {
        json.put("errorId", "E_" + component + "_" + error.fault() + "_ERROR")
                .put("severity", "Error")
                .put("source", error.fault() == Problem.Fault.USER ? "User" : "System")
                .put("message", error.message())
                .put("description", error.render())
                .put("resolution", error.fix());
        error.place()
                .ifPresent(place -> json.put("details", place.excerpt())
                        .put("filePath", place.file())
                        .put("lineNumber", place.line())
                        .put("startOffset", place.start())
                        .put("endOffset", place.end()));
    }
}
