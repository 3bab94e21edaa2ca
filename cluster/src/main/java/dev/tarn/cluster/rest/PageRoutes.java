package dev.tarn.cluster.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.browse.FileBrowser;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.page.Page;
import dev.tarn.cluster.page.PageFiles;
import dev.tarn.cluster.service.JobService;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;

/** The page, and what its editor asks before there is a job. */
record PageRoutes(JobService service, FileBrowser browser) {
    static final String FILES_OF_PAGE = "/page/";

    private static final int USUAL_ENTRIES = 100;
    private static final int MOST_ENTRIES = 1000;

    void addTo(RoutesConfig routes) {
        routes.get("/", call -> RestCalls.answer(call, "text/html", Page.live()));
        routes.get(FILES_OF_PAGE + "<file>", call -> {
            String file = call.pathParam("file");
            call.result(PageFiles.open(file).orElseThrow(NotFoundResponse::new))
                    .contentType(PageFiles.mediaTypeOf(file));
        });
        routes.get("/Files", this::browse);
        routes.post("/Parameters", call -> RestCalls.answer(call, Json.of(service.parameters(Submissions.read(call)))));
    }

    private void browse(Context call) throws InterruptedException {
        FileBrowser.Found found = browser.at(
                RestCalls.query(call, "path").orElse(""),
                new FileBrowser.Page(
                        RestCalls.query(call, "name").orElse(""),
                        RestCalls.skip(call),
                        RestCalls.top(call, USUAL_ENTRIES, MOST_ENTRIES)));
        ObjectNode json = Json.object()
                .put("parent", found.parent())
                .put("isFolder", found.isFolder())
                .put("count", found.count())
                .put("sql", found.sql())
                .put("usql", found.usql());
        json.set("entries", Json.of(found.entries()));
        json.set("messages", Json.of(found.messages()));
        found.preview().ifPresent(rows -> json.set("preview", Json.of(rows)));
        RestCalls.answer(call, json);
    }
}
