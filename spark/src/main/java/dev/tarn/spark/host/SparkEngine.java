package dev.tarn.spark.host;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.config.Settings;
import dev.tarn.engine.host.Host;
import dev.tarn.engine.host.Hosts;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.planner.physical.Capacity;
import dev.tarn.spark.port.Cluster;
import dev.tarn.spark.port.Clusters;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Spark application that runs Tarn's jobs. It pays for no more of its AUs than its executors have cores. */
public record SparkEngine(Cluster cluster, Cluster.Size size, SettingsFiles settings, Tuning tuning)
        implements Hosts, AutoCloseable {
    /** The driver only compiles and commits. */
    private static final long DRIVER_BYTES = 128 << 20;

    /** Where executors find the settings of stores and databases. Each takes the secrets from its own environment. */
    public record SettingsFiles(
            String home, String root, @Nullable String config) {
        public static SettingsFiles of(JobOptions options, Optional<Path> config) {
            return new SettingsFiles(
                    absolute(options.home()),
                    absolute(options.root()),
                    config.map(SettingsFiles::absolute).orElse(null));
        }

        private static String absolute(Path path) {
            return path.toAbsolutePath().toString();
        }

        Settings load() {
            return Settings.load(
                    Path.of(home), Path.of(root), Optional.ofNullable(config).map(Path::of));
        }
    }

    /** Whether {@code --on} names Spark. The word {@code spark} alone means the master that {@code spark-submit} was given. */
    public static boolean isMaster(String on) {
        return on.matches("spark(://.+)?|local(\\[.*])?");
    }

    public static SparkEngine connect(String on, Optional<Integer> au, JobOptions options, Optional<Path> config) {
        Clusters.Connector connector = Clusters.connector()
                .orElseThrow(() -> JobFailure.user(
                        "This process was started without Spark.",
                        "Start it with the tarn launcher, or with spark-submit."));
        try {
            Cluster cluster =
                    connector.connect(Optional.of(on).filter(master -> !master.equals("spark")), au, options.spill());
            return new SparkEngine(cluster, cluster.size(), SettingsFiles.of(options, config), Tuning.DEFAULT);
        } catch (IOException e) {
            throw JobFailure.io(
                    "start the job on " + on,
                    e,
                    "Check the address, and that Spark has a free core and spark.executor.memory to give.");
        }
    }

    public int au() {
        return size.slots();
    }

    public Engine engine() {
        return new Engine(DRIVER_BYTES, this);
    }

    RoundOrder.Setup setup() {
        return new RoundOrder.Setup(budget().poolBytes(), settings);
    }

    /** The other half of an executor's heap is Spark's. */
    MemoryBudget budget() {
        return MemoryBudget.ofHeap(size.executorHeapBytes() / 2);
    }

    @Override
    public Capacity capacity(int au) {
        return budget().capacity(size.slotsPerExecutor(), tuning).spreadOver(au);
    }

    @Override
    public Host open(int au, Host.Services services) {
        return new SparkHost(this, services);
    }

    @Override
    public void close() {
        cluster.close();
    }
}
