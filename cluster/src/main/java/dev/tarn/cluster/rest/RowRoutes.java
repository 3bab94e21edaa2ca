package dev.tarn.cluster.rest;

import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.cluster.page.Download;
import dev.tarn.cluster.page.PublishedFiles;
import dev.tarn.cluster.service.JobService;
import dev.tarn.cluster.service.KeptResult;
import dev.tarn.connectors.output.RowSampler;
import dev.tarn.core.file.InputFile;
import dev.tarn.engine.JobReport;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** The rows that a job has left: in its outputs, its rejects files and the results of its queries. */
record RowRoutes(JobService service, Downloads downloads) {
    private static final String REPLACED_HEADER = "Tarn-Replaced";
    private static final int MOST_ROWS = 1000;

    void addTo(RoutesConfig routes) {
        routes.get("/Jobs/{id}/Preview", call -> {
            PublishedFiles files = filesOf(call);
            RestCalls.answer(call, Json.of(files.firstRows(chosen(call, files))));
        });
        routes.get("/Jobs/{id}/Output", call -> downloads.answer(call, output(call)));
        routes.get("/Jobs/{id}/Rejects", this::rejects);
        routes.get("/Jobs/{id}/Result", this::downloadResult);
        routes.get("/Jobs/{id}/Result/Preview", call -> {
            KeptResult kept = resultOf(call);
            int top = RestCalls.top(call, kept.result().isPlan() ? MOST_ROWS : RowSampler.ROWS, MOST_ROWS);
            RestCalls.answer(call, Json.of(kept.rows(RestCalls.skip(call), top)));
        });
    }

    private Download output(Context call) throws IOException {
        PublishedFiles files = filesOf(call);
        String location = chosen(call, files);
        if (RestCalls.flag(call, "all")) {
            return files.zip(location);
        }
        InputFile file = RestCalls.flag(call, "asWritten") ? files.asWritten(location) : files.asItIsNow(location);
        call.header(REPLACED_HEADER, String.valueOf(files.isReplaced(file)));
        return files.download(file);
    }

    private void rejects(Context call) {
        String location = RestCalls.query(call, "path")
                .or(() -> service.report(RestCalls.id(call)).rejects().stream()
                        .map(JobReport.Rejects::path)
                        .findFirst())
                .orElseThrow(() -> new Refusal(Refusal.Reason.NOT_FOUND, "The job has published no rejects file."));
        Optional<String> column = Optional.ofNullable(call.queryParam("column"));
        Optional<String> reason = RestCalls.query(call, "reason");
        RestCalls.answer(
                call,
                Json.of(filesOf(call)
                        .rejected(
                                location,
                                row -> column.map(row.column()::equals).orElse(true)
                                        && reason.map(row.reason()::equals).orElse(true),
                                RestCalls.skip(call),
                                RestCalls.top(call, RowSampler.ROWS, MOST_ROWS))));
    }

    private KeptResult resultOf(Context call) {
        long query = RestCalls.number(call, "query", 0).orElse(1L);
        return service.result(RestCalls.id(call), (int) Math.min(Integer.MAX_VALUE, query));
    }

    private void downloadResult(Context call) throws IOException {
        KeptResult kept = resultOf(call);
        // A link must not be given for rows that have gone.
        kept.open().close();
        downloads.answer(
                call,
                Download.of(
                        String.valueOf(kept.file().getFileName()), kept.format().mediaType(), kept::open));
    }

    private PublishedFiles filesOf(Context call) {
        UUID id = RestCalls.id(call);
        Instant ended = service.history().get(id).endTime().orElseGet(Instant::now);
        return new PublishedFiles(service.report(id), service.details(id), ended, service.jobOptions());
    }

    private static String chosen(Context call, PublishedFiles files) {
        return RestCalls.query(call, "path").orElseGet(files::first);
    }
}
