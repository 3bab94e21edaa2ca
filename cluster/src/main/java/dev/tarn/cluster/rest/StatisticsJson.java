package dev.tarn.cluster.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.history.JobRecord;
import dev.tarn.cluster.job.Json;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.VertexTime;
import dev.tarn.engine.host.SlotLog;
import java.time.Duration;
import java.time.Instant;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** A report's stages as ADLA's {@code JobStatistics}. */
final class StatisticsJson {
    private StatisticsJson() {}

    static ObjectNode of(JobRecord job, JobReport report) {
        ObjectNode json = Json.object()
                .put("lastUpdateTimeUtc", job.endTime().orElseGet(Instant::now).toString());
        job.endTime().ifPresent(time -> json.put("finalizingTimeUtc", time.toString()));
        json.putArray("stages")
                .addAll(report.stages().stream().map(StatisticsJson::stage).toList());
        return json;
    }

    private static ObjectNode stage(JobReport.StageReport stage) {
        long running = attempts(stage, SlotLog.State.RUNNING).count();
        LongSummaryStatistics bytes = attempts(stage, SlotLog.State.FINISHED)
                .mapToLong(VertexTime::bytes)
                .summaryStatistics();
        return Json.object()
                .put("stageName", stage.name())
                .put("totalCount", stage.vertices())
                .put(
                        "scheduledCount",
                        stage.vertices()
                                - stage.vertexTimes().stream()
                                        .map(VertexTime::vertex)
                                        .distinct()
                                        .count())
                .put("runningCount", running)
                .put("succeededCount", stage.verticesDone())
                .put("failedCount", attempts(stage, SlotLog.State.FAILED).count())
                .put("totalProgress", 100 * stage.verticesDone() / Math.max(1, stage.vertices()))
                .put("dataToRead", stage.bytesToRead())
                .put("dataRead", stage.bytesRead())
                .put("dataWritten", stage.bytesWritten())
                .put("tempDataWritten", stage.bytesSpilled())
                .put("minVertexDataRead", bytes.getCount() == 0 ? 0 : bytes.getMin())
                .put("maxVertexDataRead", bytes.getCount() == 0 ? 0 : bytes.getMax())
                .put("totalSucceededTime", totalTime(stage, SlotLog.State.FINISHED))
                .put("totalFailedTime", totalTime(stage, SlotLog.State.FAILED));
    }

    private static Stream<VertexTime> attempts(JobReport.StageReport stage, SlotLog.State state) {
        return stage.vertexTimes().stream().filter(time -> !time.helper() && time.state() == state);
    }

    private static String totalTime(JobReport.StageReport stage, SlotLog.State state) {
        return duration(attempts(stage, state).mapToDouble(VertexTime::seconds).sum());
    }

    /** In ISO 8601. */
    static String duration(double seconds) {
        return Duration.ofMillis(Math.max(0, Math.round(seconds * 1e3))).toString();
    }
}
