package dev.tarn.cluster.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.cluster.job.Refusal;
import dev.tarn.cluster.page.Download;
import dev.tarn.cluster.page.Profile;
import dev.tarn.cluster.service.JobService;
import dev.tarn.connectors.output.RowSampler;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Preview;
import dev.tarn.engine.report.ReportJson;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** What Tarn tells of a job's run beyond ADLA's API. */
record JobRoutes(JobService service, Downloads downloads) {
    void addTo(RoutesConfig routes) {
        routes.get(
                "/Jobs/{id}/Status",
                call -> RestCalls.answer(
                        call, service.status(RestCalls.id(call)).toJson()));
        routes.get(
                "/Jobs/{id}/Report",
                call -> RestCalls.answer(call, ReportJson.write(service.report(RestCalls.id(call)))));
        routes.get(
                "/Jobs/{id}/Details",
                call -> RestCalls.answer(call, Profile.shown(service.details(RestCalls.id(call)))));
        routes.get("/Jobs/{id}/Plan", call -> RestCalls.answer(call, "text/plain", service.plan(RestCalls.id(call))));
        routes.get("/Jobs/{id}/Profile", this::profile);
    }

    private void profile(Context call) throws IOException {
        UUID id = RestCalls.id(call);
        var job = JobJson.details(service, id);
        JobReport report = service.report(id);
        var profile = new Profile(job, report, service.plan(id), service.details(id), resultsOf(id, report));
        downloads.answer(
                call,
                new Download(
                        id + ".html",
                        "text/html; charset=utf-8",
                        out -> out.write(profile.toHtml().getBytes(UTF_8))));
    }

    private Map<Integer, Preview> resultsOf(UUID id, JobReport report) throws IOException {
        Map<Integer, Preview> results = new HashMap<>();
        for (int query = 1; query <= report.results().size(); query++) {
            try {
                results.put(query, service.result(id, query).rows(0, RowSampler.ROWS));
            } catch (Refusal goneOrNotCsv) {
                // The view says that it lacks them.
            }
        }
        return results;
    }
}
