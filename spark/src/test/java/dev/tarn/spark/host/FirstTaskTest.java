package dev.tarn.spark.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.Sandbox;
import dev.tarn.spark.port.Cluster;
import dev.tarn.spark.port.RerunRefused;
import dev.tarn.spark.port.Round;
import dev.tarn.spark.port.RoundTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job's first task, on a cluster that takes it and never has an executor to run it. */
class FirstTaskTest {
    private final Sandbox sandbox;
    private final Idle cluster = new Idle();
    private final JobReport report;

    FirstTaskTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        sandbox.write("in.csv", "1\n2\n1\n");
        var settings = new SparkEngine.SettingsFiles(folder.toString(), folder.toString(), null);
        report = sandbox.run(new SparkEngine(cluster, cluster.size(), settings, Tuning.DEFAULT).engine(), 2, """
                @r = EXTRACT id int FROM "in.csv" USING Extractors.Csv();
                OUTPUT (SELECT id, COUNT(*) AS n FROM @r GROUP BY id) TO "out.csv" USING Outputters.Csv();""");
    }

    @Test
    void theWaitForAnExecutorBeginsWithTheTask() {
        assertThat(cluster.waitingSince).isAfterOrEqualTo(cluster.mappedAt);
        assertThat(Sandbox.messages(report.diagnostics())).contains("Spark has given the job no executor");
    }

    @Test
    void aRerunThatFailsDoesNotPassForOneWithoutRows() throws IOException {
        var executor = new ExecutorSide();
        var task = new Rerun(cluster.description, cluster.common, sandbox.spill(), new ArrayDeque<>());
        try {
            assertThat(executor.run(task)).toIterable().anyMatch(record -> record.getKey() != RoundOrder.REPORTS);
            Files.delete(sandbox.root().resolve("in.csv"));
            assertThatThrownBy(() -> executor.run(task)).isInstanceOf(RerunRefused.class);
        } finally {
            task.cleanUps().forEach(Runnable::run);
        }
    }

    private static final class Idle implements Cluster, Round {
        byte[] description = {};
        byte[][][] common = {};
        Instant mappedAt = Instant.MAX;
        Instant waitingSince = Instant.MIN;

        @Override
        public Size size() {
            return new Size(2, 1, 1 << 30);
        }

        @Override
        public double slotSecondsMissed() {
            return 0;
        }

        @Override
        public boolean isStarved(Instant since) {
            waitingSince = since;
            return true;
        }

        @Override
        public Copy broadcast(byte[][][] value) {
            common = value;
            return () -> {};
        }

        @Override
        public Round map(List<byte[]> descriptions, int partitions, List<Copy> copies, List<Round> inputs) {
            description = descriptions.get(0);
            mappedAt = Instant.now();
            return this;
        }

        @Override
        public long number() {
            return 0;
        }

        @Override
        public CompletableFuture<List<byte[][]>> start(int partition) {
            return new CompletableFuture<>();
        }

        @Override
        public List<byte[]> takeHints() {
            return List.of();
        }

        @Override
        public CompletableFuture<List<byte[][]>> collect(int[] partitions, Set<Long> tags) {
            return new CompletableFuture<>();
        }

        @Override
        public void free() {}

        @Override
        public void close() {}
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Rerun(byte[] description, byte[][][] common, Path folder, Deque<Runnable> cleanUps)
            implements RoundTask {
        @Override
        public long round() {
            return 0;
        }

        @Override
        public byte[][][] copy(int index) {
            return common;
        }

        @Override
        public Supplier<Optional<byte[]>> read(int input, int partition) {
            return Optional::empty;
        }

        @Override
        public boolean isRerun() {
            return true;
        }

        @Override
        public boolean isKilled() {
            return false;
        }

        @Override
        public void hint(byte[] hint) {}

        @Override
        public void finallyRun(Runnable cleanUp) {
            cleanUps.push(cleanUp);
        }
    }
}
