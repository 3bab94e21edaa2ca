package dev.tarn.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Jobs in columns, one to a line. */
final class JobTable {
    private static final String LINE = "%-36s  %-9s  %-20s  %3s  %8s  %8s  %s%n";

    private JobTable() {}

    static void print(List<JsonNode> jobs, PrintWriter out) {
        out.printf(LINE, "ID", "STATE", "SUBMITTED", "AU", "PRIORITY", "COST", "NAME");
        for (JsonNode job : jobs) {
            out.printf(
                    LINE,
                    job.path("jobId").asText(),
                    job.path(job.has("endTime") ? "result" : "state").asText(),
                    Instant.parse(job.path("submitTime").asText()).truncatedTo(ChronoUnit.SECONDS),
                    job.path(job.has("grantedAu") ? "grantedAu" : "degreeOfParallelism")
                            .asText(),
                    job.path("priority").asText(),
                    job.optional("cost")
                            .map(cost -> Units.decimal(cost.asDouble(), 2))
                            .orElse(""),
                    Terminal.line(job.path("name").asText()));
        }
    }
}
