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

/** {@code tarn serve} with a home of its own, and a client of it. */
final class ServedTarn implements AutoCloseable {
    private static final Pattern LINK = Pattern.compile("Open (\\S+)/#token=(\\w+)");

    /** The serial collector leaves some dead objects in place as filler, except every fourth time. */
    private static final int COLLECTIONS_TO_COMPACT = 4;

    final ServiceClient client;
    private final Process process;

    ServedTarn(Path home, String... options) throws IOException, InterruptedException {
        Path log = Files.createDirectories(home).resolve("log");
        var command =
                new ArrayList<>(List.of(Benchmarks.checkout().resolve("tarn").toString(), "serve", "--port", "0"));
        command.addAll(List.of(options));
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().remove(Token.VARIABLE);
        builder.environment().put("TARN_HOME", home.toString());
        process = builder.start();
        Matcher link = LINK.matcher("");
        while (!link.reset(Files.readString(log)).find()) {
            if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
                throw new IOException("The service did not start:\n" + Files.readString(log));
            }
        }
        client = new ServiceClient(URI.create(link.group(1)), new Token(link.group(2)), Optional.empty());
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
        process.destroy();
        process.onExit().join();
    }
}
