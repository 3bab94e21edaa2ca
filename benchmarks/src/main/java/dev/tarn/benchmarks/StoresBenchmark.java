package dev.tarn.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "stores",
        description =
                "Runs the headline job from and to S3Proxy, with and without a delay. Run .ci/install-stores first.")
final class StoresBenchmark implements Callable<Integer> {
    private static final String BUCKET = "clicks";

    @Mixin
    private Sizes sizes = new Sizes();

    @Option(names = "--delay", description = "Milliseconds that are added to each request.")
    private int delay = 50;

    @Override
    public Integer call() throws IOException, InterruptedException {
        var query = new HeadlineQuery(ClickLog.standard(sizes.rows, 4), false);
        Path data = query.prepare();
        Path folder = Files.createTempDirectory(Benchmarks.dataFolder(), "stores");
        int port = freePort();
        Process server = startServer(folder, port);
        try (var near = new SlowLink(port, 0);
                var far = new SlowLink(port, delay)) {
            String bucket = "http://127.0.0.1:" + port + "/" + BUCKET;
            send(
                    HttpRequest.newBuilder(URI.create(bucket)).PUT(HttpRequest.BodyPublishers.noBody()),
                    folder.resolve("answer"));
            for (String name : Stream.concat(
                            query.data().viewFiles().stream(),
                            Stream.of(query.data().topicFile()))
                    .toList()) {
                send(
                        HttpRequest.newBuilder(URI.create(bucket + "/" + name))
                                .PUT(HttpRequest.BodyPublishers.ofFile(data.resolve(name))),
                        folder.resolve("answer"));
            }
            Files.writeString(folder.resolve("local.usql"), query.usql());
            Files.writeString(
                    folder.resolve("s3.usql"),
                    query.usql().replaceAll("\"([\\w.]+\\.(gz|tsv))\"", "\"s3://" + BUCKET + "/$1\""));
            compare(query, data, folder, near, far, URI.create(bucket + "/" + query.output()));
        } finally {
            server.destroy();
            server.waitFor();
            PathUtils.deleteDirectory(folder);
        }
        return 0;
    }

    private void compare(HeadlineQuery query, Path data, Path folder, SlowLink near, SlowLink far, URI output)
            throws IOException, InterruptedException {
        Measurement local = tarn(folder, near, "local.usql", "--root", data.toString());
        String expected = query.answerIn(data.resolve(query.output()));
        Files.delete(data.resolve(query.output()));
        // The server's JIT compiler should not slow the first contestant down.
        tarn(folder, near, "s3.usql");
        Map<SlowLink, List<Measurement>> runs = Map.of(near, new ArrayList<>(), far, new ArrayList<>());
        for (int round = 0; round < sizes.runs; round++) {
            for (SlowLink link : List.of(near, far)) {
                send(HttpRequest.newBuilder(output).DELETE(), folder.resolve("answer"));
                requireNonNull(runs.get(link)).add(tarn(folder, link, "s3.usql"));
                if (!query.answerIn(send(HttpRequest.newBuilder(output), folder.resolve("answer")))
                        .equals(expected)) {
                    throw new IllegalStateException("The answer differs from that of local files.");
                }
            }
        }
        Measurement prompt = Measurement.median(requireNonNull(runs.get(near)));
        Measurement delayed = Measurement.median(requireNonNull(runs.get(far)));
        System.out.printf("Equal answers: %s.%n", expected);
        print("Local files", local);
        print("S3", prompt);
        print("S3, " + delay + " ms", delayed);
        System.out.printf(
                "The delay takes %.2f times as long, with %d requests a job.%n",
                delayed.seconds() / prompt.seconds(), far.requests() / sizes.runs);
    }

    private static void print(String name, Measurement run) {
        System.out.printf(
                "%-12s %6.1f s  %6.1f CPU s  %5.2f GB%n", name, run.seconds(), run.cpuSeconds(), run.peakBytes() / 1e9);
    }

    private Measurement tarn(Path folder, SlowLink link, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "env",
                "AWS_ENDPOINT_URL_S3=http://127.0.0.1:" + link.port(),
                "AWS_ACCESS_KEY_ID=dummy",
                "AWS_SECRET_ACCESS_KEY=dummy",
                "AWS_EC2_METADATA_DISABLED=true",
                Benchmarks.checkout().resolve("tarn").toString(),
                "run",
                "--memory",
                sizes.memory));
        command.addAll(List.of(arguments));
        return Measurement.of(folder, command);
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static Process startServer(Path folder, int port) throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("s3.conf"), """
                s3proxy.endpoint=http://127.0.0.1:%d
                s3proxy.authorization=none
                jclouds.provider=filesystem
                jclouds.filesystem.basedir=%s
                """.formatted(port, Files.createDirectory(folder.resolve("buckets"))));
        Path log = folder.resolve("s3.log");
        Process server = new ProcessBuilder(
                        Measurement.java(),
                        "-cp",
                        Benchmarks.checkout().resolve("target/servers/s3proxy") + "/*",
                        "org.gaul.s3proxy.Main",
                        "--properties",
                        "s3.conf")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!Files.readString(log).contains("Started")) {
            if (server.waitFor(100, TimeUnit.MILLISECONDS)) {
                throw new IOException("S3Proxy ended. Has .ci/install-stores been run?\n" + Files.readString(log));
            }
        }
        return server;
    }

    private static Path send(HttpRequest.Builder request, Path answer) throws IOException, InterruptedException {
        Files.deleteIfExists(answer);
        HttpResponse<Path> response = HttpClient.newHttpClient()
                .send(request.version(HttpClient.Version.HTTP_1_1).build(), HttpResponse.BodyHandlers.ofFile(answer));
        if (response.statusCode() >= 300) {
            throw new IOException(response + ": " + Files.readString(answer));
        }
        return answer;
    }
}
