package dev.tarn.cluster.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cluster.TestService;
import dev.tarn.cluster.job.Invitation;
import dev.tarn.cluster.security.Token;
import dev.tarn.cluster.service.Pool;
import dev.tarn.cluster.wire.Address;
import dev.tarn.cluster.worker.Machine;
import dev.tarn.cluster.worker.Membership;
import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;

/** A coordinator, and workers that join it over loopback from this process or from their own. */
public final class TestCluster implements AutoCloseable {
    static final Token TOKEN = new Token("the-tests-token");
    /** A system property that only a worker in a process of its own has. */
    static final String OWN_PROCESS = "tarn.workerProcess";

    private static final long HEAP_BYTES = 256 << 20;

    final List<String> log = new CopyOnWriteArrayList<>();
    final Coordinator coordinator;
    private final Path folder;
    private final List<Membership> workers = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();

    TestCluster(Path folder, int ownSlots, Duration timeout, Tuning tuning) {
        this.folder = folder;
        var own = new Machine("The service", ownSlots, HEAP_BYTES, optionsIn(folder));
        coordinator = new Coordinator(
                new Coordinator.Settings(own, new Address("127.0.0.1", 0), TOKEN, Optional.empty(), timeout, tuning),
                log::add);
    }

    /** Its workers are in this process and have a slot each. The coordinator has none. */
    public static TestCluster ofWorkers(Path folder, int workers) {
        var cluster = new TestCluster(folder, 0, Duration.ofSeconds(60), Tuning.DEFAULT);
        IntStream.range(0, workers).forEach(worker -> cluster.addWorker(1));
        return cluster;
    }

    public Pool pool() {
        return coordinator;
    }

    private static JobOptions optionsIn(Path folder) {
        Path home = folder.resolve("home");
        Settings settings = Settings.load(home, folder.resolve("root"), Optional.empty());
        return new JobOptions(folder, settings, Map.of(), 1, folder.resolve("nodes"), home);
    }

    private static Membership worker(Path folder, Invitation invitation, int slots) {
        return new Membership(
                new Membership.Settings(
                        "127.0.0.1",
                        () -> invitation,
                        TOKEN,
                        Optional.empty(),
                        Optional.empty(),
                        0,
                        new Machine("A worker", slots, HEAP_BYTES, optionsIn(folder))),
                line -> {});
    }

    public static void main(String[] arguments) {
        worker(Path.of(arguments[0]), new Invitation(Integer.parseInt(arguments[1]), Long.parseLong(arguments[2])), 1)
                .run();
    }

    void addWorker(int slots) {
        Membership worker = worker(folder, coordinator.invite(), slots);
        workers.add(worker);
        awaitJoining(slots, () -> new Thread(worker::run).start());
    }

    /** With one slot, which it offers through that port. */
    Process addWorkerProcess(int port) {
        var builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-D" + OWN_PROCESS + "=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TestCluster.class.getName(),
                        folder.toString(),
                        Integer.toString(port),
                        Long.toString(coordinator.invite().timeoutSeconds()))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("worker.log").toFile());
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("aws."))
                .forEach(name -> builder.command().add(1, "-D" + name + "=" + System.getProperty(name)));
        awaitJoining(1, () -> processes.add(Uncheck.get(builder::start)));
        return processes.get(processes.size() - 1);
    }

    private void awaitJoining(int slots, Runnable start) {
        int before = coordinator.size();
        start.run();
        awaitSlots(before + slots);
    }

    static void signal(Process process, String name) throws IOException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
    }

    void awaitSlots(int slots) {
        TestService.await(() -> coordinator.size() == slots);
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        workers.forEach(Membership::close);
        coordinator.close();
    }
}
