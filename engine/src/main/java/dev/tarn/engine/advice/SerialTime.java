package dev.tarn.engine.advice;

import dev.tarn.engine.JobReport;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/**
 * The seconds of a job in which at most one thread could work, and which more cores therefore would not shorten. It is a
 * model, read from one run: AUs that share a core advance at one pace, so they end in the order that they would on many.
 *
 * @param planning before the first vertex, and whenever none ran
 * @param lastVertices in which one vertex ran alone
 * @param locks for which one vertex had a broadcast table to itself
 * @param pauses in which the collector stopped every AU. Some fall within the other parts, and count twice.
 * @param commit after the last vertex
 * @param cpuSeconds of the whole process meanwhile
 */
public record SerialTime(
        double planning, double lastVertices, double locks, double pauses, double commit, double cpuSeconds) {

    /** Reads the process's clocks, so no other job may run in it. */
    public static final class Stopwatch {
        private final double pausedBefore = pausedSeconds();
        private final double cpuBefore = cpuSeconds();
        private final long startNanos = System.nanoTime();

        /** For a job that began after this was made, and has just ended. */
        public SerialTime of(JobReport report) {
            double compiling = (System.nanoTime() - startNanos) / 1e9 - report.seconds();
            return SerialTime.of(report, compiling, pausedSeconds() - pausedBefore, cpuSeconds() - cpuBefore);
        }

        private static double pausedSeconds() {
            return ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .mapToDouble(collector -> collector.getCollectionTime() / 1e3)
                    .sum();
        }

        private static double cpuSeconds() {
            return ProcessHandle.current()
                            .info()
                            .totalCpuDuration()
                            .orElse(Duration.ZERO)
                            .toNanos()
                    / 1e9;
        }
    }

    static SerialTime of(JobReport report, double compiling, double pauses, double cpuSeconds) {
        Map<Double, Integer> changes = new TreeMap<>();
        report.stages().stream().flatMap(stage -> stage.vertexTimes().stream()).forEach(turn -> {
            changes.merge(turn.start(), 1, Integer::sum);
            changes.merge(turn.start() + turn.seconds(), -1, Integer::sum);
        });
        double idle = 0;
        double alone = 0;
        double since = 0;
        int running = 0;
        for (Map.Entry<Double, Integer> change : changes.entrySet()) {
            idle += running == 0 ? change.getKey() - since : 0;
            alone += running == 1 ? change.getKey() - since : 0;
            since = change.getKey();
            running += change.getValue();
        }
        double locks = report.stages().stream()
                .mapToDouble(JobReport.StageReport::lockedSeconds)
                .sum();
        return new SerialTime(compiling + idle, alone, locks, pauses, report.seconds() - since, cpuSeconds);
    }

    public double seconds() {
        return planning + lastVertices + locks + pauses + commit;
    }
}
