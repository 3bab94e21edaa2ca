package dev.tarn.cluster.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.history.JobQuery;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.service.JobService;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.UUID;

/** ADLA's job API, version 2016-11-01. */
record AdlaRoutes(JobService service) {
    void addTo(RoutesConfig routes) {
        routes.get("/Jobs", this::list);
        routes.post("/Jobs", call -> submit(call, UUID.randomUUID(), Submissions.read(call)));
        routes.put("/Jobs/{id}", call -> submit(call, RestCalls.id(call), Submissions.read(call)));
        routes.get("/Jobs/{id}", call -> RestCalls.answer(call, JobJson.details(service, RestCalls.id(call))));
        routes.post("/Jobs/{id}/CancelJob", call -> service.cancel(RestCalls.id(call)));
        routes.get("/Jobs/{id}/GetStatistics", this::statistics);
        routes.post("/BuildJob", this::build);
    }

    private void submit(Context call, UUID id, JobRequest request) {
        boolean isKnown = service.history().find(id).isPresent();
        service.submit(id, request);
        call.header("Location", "/Jobs/" + id).header(JobRequest.RESUBMITTED_HEADER, String.valueOf(isKnown));
        RestCalls.answer(call, JobJson.details(service, id));
    }

    private void statistics(Context call) {
        UUID id = RestCalls.id(call);
        RestCalls.answer(call, StatisticsJson.of(service.history().get(id), service.report(id)));
    }

    private void build(Context call) throws IOException {
        JobRequest request = Submissions.read(call);
        RestCalls.answer(call, JobJson.built(request, service.build(request)));
    }

    private void list(Context call) {
        var options = new ListOptions(call);
        JobQuery query = options.query(service.history().lastSequence());
        ObjectNode page = Json.object();
        ArrayNode jobs = page.putArray("value");
        service.history().list(query).forEach(job -> jobs.add(options.select(JobJson.summary(job))));
        long count = service.history().count(query);
        if (options.wantsCount()) {
            page.put("count", count);
        }
        if ((long) query.skip() + query.top() < count) {
            page.put("nextLink", options.linkAfter(query));
        }
        RestCalls.answer(call, page);
    }
}
