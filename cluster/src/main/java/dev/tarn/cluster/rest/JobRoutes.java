package dev.tarn.cluster.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.cluster.page.Profile;
import dev.tarn.cluster.page.PublishedFiles;
import dev.tarn.cluster.service.JobService;
import dev.tarn.cluster.service.KeptResult;
import dev.tarn.core.error.Excerpts;
import dev.tarn.engine.QueryResult;
import dev.tarn.engine.report.ReportJson;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.UUID;

/** What Tarn tells of a job beyond ADLA's API. */
record JobRoutes(JobService service) {
    private static final int PLAN_ROWS = 1000;

    void addTo(RoutesConfig routes) {
        routes.get(
                "/Jobs/{id}/Status",
                call -> RestCalls.answer(
                        call, service.status(RestCalls.id(call)).toJson()));
        routes.get(
                "/Jobs/{id}/Report",
                call -> RestCalls.answer(call, ReportJson.write(service.report(RestCalls.id(call)))));
        routes.get("/Jobs/{id}/Plan", call -> RestCalls.answer(call, "text/plain", service.plan(RestCalls.id(call))));
        routes.get("/Jobs/{id}/Profile", this::profile);
        routes.get("/Jobs/{id}/Preview", call -> {
            PublishedFiles files = filesOf(call);
            RestCalls.answer(call, Json.of(files.preview(chosen(call, files))));
        });
        routes.get("/Jobs/{id}/Output", this::download);
        routes.get("/Jobs/{id}/Result", this::downloadResult);
        routes.get("/Jobs/{id}/Result/Preview", this::previewResult);
    }

    private KeptResult resultOf(Context call) {
        String query = RestCalls.query(call, "query").orElse("1");
        if (!query.matches("[0-9]{1,9}")) {
            throw Refusal.bad("query must be a number from 1, but is " + Excerpts.quote(query) + ".");
        }
        return service.result(RestCalls.id(call), Integer.parseInt(query));
    }

    private void downloadResult(Context call) throws IOException {
        KeptResult kept = resultOf(call);
        call.result(kept.open())
                .contentType(kept.format().mediaType())
                .header(
                        "Content-Disposition",
                        attachment(String.valueOf(kept.file().getFileName())));
    }

    private void previewResult(Context call) throws IOException {
        KeptResult kept = resultOf(call);
        List<String> names =
                kept.result().columns().stream().map(QueryResult.Column::name).toList();
        int rows = kept.result().isPlan() ? PLAN_ROWS : PublishedFiles.PREVIEW_ROWS;
        RestCalls.answer(call, Json.of(new PublishedFiles.Preview(names, kept.firstRows(rows))));
    }

    private void profile(Context call) {
        UUID id = RestCalls.id(call);
        JobRequest request = service.history().request(id);
        var profile = new Profile(request.name(), request.script(), service.report(id), service.plan(id));
        RestCalls.answer(
                call.header("Content-Disposition", attachment(id + ".html")),
                "text/html",
                profile.toHtml(service.jobOptions()));
    }

    private void download(Context call) {
        PublishedFiles files = filesOf(call);
        String location = chosen(call, files);
        call.result(files.open(location))
                .contentType("application/octet-stream")
                .header("Content-Disposition", attachment(location.substring(location.lastIndexOf('/') + 1)));
    }

    private PublishedFiles filesOf(Context call) {
        return new PublishedFiles(service.report(RestCalls.id(call)), service.jobOptions());
    }

    private static String chosen(Context call, PublishedFiles files) {
        return RestCalls.query(call, "path")
                .or(() -> files.locations().findFirst())
                .orElseThrow(() -> new Refusal(Refusal.Reason.NOT_FOUND, "The job has published no file."));
    }

    /** As RFC 6266 has it. The plain name is for curl, which reads no other. */
    private static String attachment(String name) {
        return "attachment; filename=\"" + name.replaceAll("[^\\w.=-]", "_") + "\"; filename*=UTF-8''"
                + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
