package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code tarn serve} in a process of its own, with the home that this JVM has, so that commands here find its token. */
final class ServiceProcess implements AutoCloseable {
    private static final Pattern LINK = Pattern.compile("Open (http://127\\.0\\.0\\.1:\\d+)/#token=(\\w+)");

    final String url;
    final String token;
    private final Process process;

    ServiceProcess(Path root, String port, int slots) throws IOException {
        process = tarn(
                        "serve",
                        "--root",
                        root.toString(),
                        "--spill",
                        root.resolve("spill").toString(),
                        "--slots",
                        Integer.toString(slots),
                        "--port",
                        port)
                .start();
        var output = new StringBuilder();
        Optional<Matcher> link = process.inputReader(UTF_8)
                .lines()
                .peek(output::append)
                .map(LINK::matcher)
                .filter(Matcher::matches)
                .findFirst();
        url = link.orElseThrow(() -> new IOException(output.toString())).group(1);
        token = link.orElseThrow().group(2);
    }

    static ProcessBuilder tarn(String... arguments) {
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        builder.command().addAll(List.of(arguments));
        return builder.redirectErrorStream(true);
    }

    String port() {
        return String.valueOf(URI.create(url).getPort());
    }

    /** As {@code kill -9} does. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
