package dev.tarn.benchmarks;

import dev.tarn.cluster.client.ServiceClient;
import dev.tarn.cluster.security.Token;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;

/** {@code tarn serve} with a home of its own, and a client of it. */
final class ServedTarn implements AutoCloseable {
    private static final Pattern LINK = Pattern.compile("Open (\\S+)/#token=(\\w+)");

    /** The serial collector leaves some dead objects in place as filler, except every fourth time. */
    private static final int COLLECTIONS_TO_COMPACT = 4;

    final ServiceClient client;
    private final Process process;
    private final Path home;
    private final String url;
    private final List<Process> workers = new ArrayList<>();
    private long bytesMovedForLastJob;

    ServedTarn(Path home, String... options) throws IOException, InterruptedException {
        this.home = Files.createDirectories(home);
        Path log = home.resolve("log");
        process = start(log, ArrayUtils.insert(0, options, "serve", "--port", "0"));
        Matcher link = LINK.matcher("");
        while (!link.reset(Files.readString(log)).find()) {
            if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
                throw new IOException("The service did not start:\n" + Files.readString(log));
            }
        }
        url = link.group(1);
        client = new ServiceClient(URI.create(url), new Token(link.group(2)), Optional.empty());
    }

    /** With the service's home, and so with its token. */
    private ProcessBuilder command(String... arguments) {
        var builder = new ProcessBuilder(ArrayUtils.insert(
                0, arguments, Benchmarks.checkout().resolve("tarn").toString()));
        builder.environment().remove(Token.VARIABLE);
        builder.environment().put("TARN_HOME", home.toString());
        return builder;
    }

    private Process start(Path log, String... arguments) throws IOException {
        return command(arguments)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** Returns once it has joined with one slot. */
    void addWorker(String memory) throws IOException, InterruptedException {
        Path log = home.resolve("worker" + workers.size());
        Process worker = start(log, "worker", "--join", url, "--slots", "1", "--memory", memory);
        workers.add(worker);
        while (!Files.readString(log).contains("Joined")) {
            if (worker.waitFor(100, TimeUnit.MILLISECONDS)) {
                throw new IOException("The worker did not start:\n" + Files.readString(log));
            }
        }
    }

    /** Its time is that of the client's whole process. */
    Contest.Contestant contestant(Workload workload, int runs) {
        return new Contest.Contestant(workload, runs, folder -> {
            Files.writeString(folder.resolve("job.usql"), workload.usql());
            long before = Measurement.bytesMoved(process);
            Measurement measured = Measurement.of(folder, command("run", "job.usql", "--on", url));
            bytesMovedForLastJob = Measurement.bytesMoved(process) - before;
            return measured;
        });
    }

    /** By the service's own process. For its first job, that includes the classes that it loads. */
    long bytesMovedForLastJob() {
        return bytesMovedForLastJob;
    }

    /** Counting objects collects the garbage first. The last number of the histogram is their total. */
    long liveHeapBytes() throws IOException, InterruptedException {
        String jcmd = Path.of(Measurement.java()).resolveSibling("jcmd").toString();
        List<String> command = List.of(jcmd, String.valueOf(process.pid()), "GC.class_histogram");
        long least = Long.MAX_VALUE;
        for (int collection = 0; collection < COLLECTIONS_TO_COMPACT; collection++) {
            String histogram =
                    Measurement.of(Benchmarks.checkout(), command).output().strip();
            least = Math.min(least, Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)));
        }
        return least;
    }

    long peakBytes() {
        return Measurement.peakBytes(process);
    }

    @Override
    public void close() {
        workers.forEach(Process::destroy);
        process.destroy();
        process.onExit().join();
    }
}
