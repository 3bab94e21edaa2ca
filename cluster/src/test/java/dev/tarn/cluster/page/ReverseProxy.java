package dev.tarn.cluster.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** Serves a service under {@code /tarn/} on loopback, and loses the answers that a test wants lost. */
final class ReverseProxy implements AutoCloseable {
    private static final String PREFIX = "/tarn";

    /** Is asked once the service has answered a call such as {@code PUT /Jobs/…}, and may take its time. */
    volatile Predicate<String> loses = call -> false;

    private final HttpServer server;
    private final HttpClient client;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    ReverseProxy(URI service, Optional<SSLContext> tls) throws IOException {
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        server = tls.isPresent() ? HttpsServer.create(address, 0) : HttpServer.create(address, 0);
        tls.ifPresent(context -> ((HttpsServer) server).setHttpsConfigurator(new HttpsConfigurator(context)));
        // Only as a client of a proxy does the JDK send another Host than the one that it connects to.
        client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(ProxySelector.of(new InetSocketAddress(service.getHost(), service.getPort())))
                .build();
        server.createContext(PREFIX + "/", this::forward);
        server.setExecutor(threads);
        server.start();
    }

    String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort() + PREFIX;
    }

    private void forward(HttpExchange call) throws IOException {
        String target = call.getRequestURI().toString().substring(PREFIX.length());
        var request = HttpRequest.newBuilder(
                        URI.create("http://" + call.getRequestHeaders().getFirst("Host") + target))
                .method(
                        call.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                call.getRequestBody().readAllBytes()));
        Stream.of("Authorization", "Origin")
                .filter(call.getRequestHeaders()::containsKey)
                .forEach(name -> request.header(name, call.getRequestHeaders().getFirst(name)));
        HttpResponse<byte[]> answer = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
        if (loses.test(call.getRequestMethod() + " " + target)) {
            answer(call, 502, "<html><h1>Bad Gateway</h1></html>".getBytes(UTF_8));
        } else {
            Stream.of("Content-Type", "Content-Disposition")
                    .forEach(name -> answer.headers()
                            .firstValue(name)
                            .ifPresent(value -> call.getResponseHeaders().set(name, value)));
            answer(call, answer.statusCode(), answer.body());
        }
    }

    private static void answer(HttpExchange call, int status, byte[] body) throws IOException {
        try (call) {
            call.sendResponseHeaders(status, 0);
            call.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
