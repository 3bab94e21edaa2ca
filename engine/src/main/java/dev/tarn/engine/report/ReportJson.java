package dev.tarn.engine.report;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.error.Problem;
import dev.tarn.engine.Diagnostic;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.QueryResult;
import dev.tarn.engine.advice.Advice;
import dev.tarn.engine.advice.SerialTime;
import dev.tarn.engine.config.Prices;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a report with its totals and its advice, and reads it back. */
public final class ReportJson {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private ReportJson() {}

    public static ObjectNode write(JobReport report, Optional<SerialTime> serial) {
        ObjectNode json = write(report);
        serial.ifPresent(
                time -> json.set("serial", JSON.<ObjectNode>valueToTree(time).put("seconds", time.seconds())));
        return json;
    }

    public static ObjectNode write(JobReport report) {
        ObjectNode json = JSON.createObjectNode()
                .put("result", report.result().title())
                .put("au", report.au())
                .put("cores", report.cores())
                .put("remote", report.remote())
                .put("seconds", report.seconds())
                .put("auSecondsBilled", report.auSecondsBilled())
                .put("auSecondsMissed", report.auSecondsMissed())
                .put("auSecondsUsed", report.auSecondsUsed())
                .put("cost", report.cost())
                .put("idleCost", report.idleCost())
                .put("currency", report.prices().currency())
                .put("pricePerAuHour", report.prices().perAuHour())
                .put("pricePerJob", report.prices().perJob())
                .put("rowsRead", report.rowsRead())
                .put("bytesRead", report.bytesRead())
                .put("filesRead", report.filesRead())
                .put("rowsRejected", report.rowsRejected())
                .put("valuesNulled", report.valuesNulled())
                .put("linesLeftOut", report.linesLeftOut())
                .put("rowsIgnored", report.rowsIgnored())
                .put(
                        "rowsWritten",
                        report.outputs().stream()
                                .mapToLong(JobReport.Output::rows)
                                .sum())
                .put(
                        "bytesWritten",
                        report.outputs().stream()
                                .mapToLong(JobReport.Output::bytes)
                                .sum())
                .put("bytesSpilled", report.bytesSpilled());
        Advice.on(report).ifPresent(advice -> json.set("advice", JSON.valueToTree(advice)));
        json.set(
                "outputs",
                JSON.valueToTree(report.outputs().stream().map(OutputJson::of).toList()));
        json.set("results", JSON.valueToTree(report.results()));
        json.set("rejects", JSON.valueToTree(report.rejects()));
        json.set("ignored", JSON.valueToTree(report.ignored()));
        json.set("errors", diagnostics(report, true));
        json.set("warnings", diagnostics(report, false));
        json.set("stages", JSON.valueToTree(report.stages()));
        return json;
    }

    public static JobReport read(JsonNode json) {
        return new JobReport(
                JobReport.Result.of(json.path("result").asText()),
                json.path("au").asInt(),
                json.path("cores").asInt(),
                json.path("remote").asBoolean(),
                json.path("seconds").asDouble(),
                json.path("auSecondsMissed").asDouble(),
                new Prices(
                        json.path("currency").asText(),
                        json.path("pricePerAuHour").asDouble(),
                        json.path("pricePerJob").asDouble()),
                json.path("rowsRead").asLong(),
                json.path("rowsRejected").asLong(),
                json.path("valuesNulled").asLong(),
                json.path("linesLeftOut").asLong(),
                json.path("bytesRead").asLong(),
                json.path("filesRead").asLong(),
                json.path("bytesSpilled").asLong(),
                stages(json),
                each(json, "outputs", OutputJson.class)
                        .map(OutputJson::toOutput)
                        .toList(),
                each(json, "results", QueryResult.class).toList(),
                each(json, "rejects", JobReport.Rejects.class).toList(),
                each(json, "ignored", JobReport.Ignored.class).toList(),
                Stream.concat(diagnostics(json, "warnings", false), diagnostics(json, "errors", true))
                        .toList());
    }

    /** A report of release 0.1.0 names no lines or operators, and each of its stages waited for the one before. */
    private static List<JobReport.StageReport> stages(JsonNode report) {
        List<JobReport.StageReport> stages = new ArrayList<>();
        for (JsonNode stored : report.path("stages")) {
            ObjectNode stage = stored.deepCopy();
            if (!stage.has("awaits")) {
                ArrayNode awaits = stage.putArray("awaits");
                stages.stream().skip(Math.max(0, stages.size() - 1)).forEach(before -> awaits.add(before.number()));
                stage.putArray("lines");
                stage.putArray("operators");
            }
            stages.add(JSON.convertValue(stage, JobReport.StageReport.class));
        }
        return List.copyOf(stages);
    }

    private static <T> Stream<T> each(JsonNode json, String field, Class<T> type) {
        return json.path(field).valueStream().map(item -> JSON.convertValue(item, type));
    }

    private record OutputJson(String path, long rows, long bytes, List<String> files, long olderPartitions) {
        static OutputJson of(JobReport.Output output) {
            return new OutputJson(
                    output.location(), output.rows(), output.bytes(), output.files(), output.olderPartitions());
        }

        JobReport.Output toOutput() {
            return new JobReport.Output(path, rows, bytes, files, olderPartitions);
        }
    }

    private static ArrayNode diagnostics(JobReport report, boolean errors) {
        ArrayNode list = JSON.createArrayNode();
        for (Diagnostic diagnostic : report.diagnostics()) {
            if (diagnostic.isError() == errors) {
                ObjectNode json = list.addObject()
                        .put("message", diagnostic.message())
                        .put("fix", diagnostic.fix())
                        .put("fault", diagnostic.fault().name());
                diagnostic.place().map(JSON::<ObjectNode>valueToTree).ifPresent(json::setAll);
            }
        }
        return list;
    }

    private static Stream<Diagnostic> diagnostics(JsonNode report, String field, boolean errors) {
        return report.path(field)
                .valueStream()
                .map(json -> new Diagnostic(
                        errors,
                        Problem.Fault.valueOf(json.path("fault").asText()),
                        json.has("line")
                                ? Optional.of(JSON.convertValue(json, Diagnostic.Place.class))
                                : Optional.empty(),
                        json.path("message").asText(),
                        json.path("fix").asText()));
    }
}
