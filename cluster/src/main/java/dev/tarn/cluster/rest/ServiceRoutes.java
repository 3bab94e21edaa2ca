package dev.tarn.cluster.rest;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.service.JobService;
import io.javalin.config.RoutesConfig;

/** The routes that are about no one job. */
record ServiceRoutes(JobService service) {
    void addTo(RoutesConfig routes) {
        routes.get("/health", call -> RestCalls.answer(call, Json.object().put("status", "ok")));
        routes.get("/metrics", call -> RestCalls.answer(call, "text/plain; version=0.0.4", Metrics.of(service)));
        routes.get(
                "/openapi.json",
                call -> call.contentType("application/json")
                        .result(requireNonNull(ServiceRoutes.class.getResourceAsStream("openapi.json"))));
        routes.post("/Pool/Invitation", call -> RestCalls.answer(call, Json.of(service.invite())));
        routes.get("/Pool", call -> {
            var pool = (ObjectNode) Json.of(service.load());
            RestCalls.answer(
                    call,
                    pool.put(
                            "currency", service.jobOptions().settings().prices().currency()));
        });
    }
}
