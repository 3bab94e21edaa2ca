package dev.tarn.engine.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.store.ObjectStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * One bucket of Google Cloud Storage over HTTP: objects by the JSON API, and multipart uploads by the XML API. Google's
 * own fake replaces the SDK's transport, so no proxy can stand before it, and it has no multipart uploads.
 */
public final class GoogleFake implements AutoCloseable {
    private static final Pattern OBJECTS = Pattern.compile("(?:/download)?/storage/v1/b/([^/]+)/o(?:/(.+))?");
    private static final int PAGE_SIZE = 1000;
    private static final int SMALLEST_PART = 5 << 20;

    public final NavigableMap<String, Stored> objects = new ConcurrentSkipListMap<>();
    public final Map<String, Upload> uploads = new ConcurrentHashMap<>();
    final Set<String> gzipEncoded = ConcurrentHashMap.newKeySet();
    private final AtomicLong counter = new AtomicLong();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
    private final String bucket;

    public record Stored(Bytes content, long generation, Map<String, String> metadata) {}

    public record Upload(String key, Map<String, String> metadata, Map<String, byte[]> partsByTag) {}

    private record Answer(int status, Bytes body) {
        Answer(int status, byte[] body) {
            this(status, new Bytes().append(body));
        }

        static Answer of(int status, String body) {
            return new Answer(status, body.getBytes(UTF_8));
        }

        static Answer json(Object value) throws IOException {
            return new Answer(200, new ObjectMapper().writeValueAsBytes(value));
        }
    }

    public GoogleFake(String bucket) throws IOException {
        this.bucket = bucket;
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                Answer answer = answer(exchange);
                exchange.sendResponseHeaders(
                        answer.status(),
                        answer.body().length() == 0 ? -1 : answer.body().length());
                exchange.getResponseBody()
                        .write(answer.body().array(), 0, answer.body().length());
            }
        });
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    void put(String key, byte[] content, Map<String, String> metadata) {
        objects.put(key, new Stored(new Bytes().append(content), counter.incrementAndGet(), metadata));
    }

    private Answer answer(HttpExchange exchange) throws IOException {
        Map<String, String> query = new HashMap<>();
        for (String pair : Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "")
                .split("&", -1)) {
            query.put(pair.replaceFirst("=.*", ""), URLDecoder.decode(pair.replaceFirst("[^=]*=?", ""), UTF_8));
        }
        String path = exchange.getRequestURI().getPath();
        Matcher json = OBJECTS.matcher(path);
        if (!(json.matches() ? json.group(1) : path.split("/", -1)[1]).equals(bucket)) {
            return Answer.of(404, "");
        }
        if (!json.matches()) {
            return upload(exchange, path.substring(bucket.length() + 2), query);
        }
        return json.group(2) == null ? list(query) : object(exchange, json.group(2), query);
    }

    private Answer object(HttpExchange exchange, String key, Map<String, String> query) throws IOException {
        Stored object = objects.get(key);
        if (object == null) {
            return Answer.of(404, "");
        }
        if (exchange.getRequestMethod().equals("DELETE")) {
            objects.remove(key);
            return Answer.of(204, "");
        }
        if (!"media".equals(query.get("alt"))) {
            return Answer.json(describe(key, object));
        }
        String generation = Long.toString(object.generation());
        if (!query.getOrDefault("ifGenerationMatch", generation).equals(generation)) {
            return Answer.of(412, "");
        }
        if (gzipEncoded.contains(key)) {
            // For a client that does not accept gzip, Google unpacks the object and ignores the range.
            if (!String.valueOf(exchange.getRequestHeaders().getFirst("Accept-Encoding"))
                    .contains("gzip")) {
                try (var content = new GZIPInputStream(new ByteArrayInputStream(
                        object.content().array(), 0, object.content().length()))) {
                    return new Answer(200, content.readAllBytes());
                }
            }
            exchange.getResponseHeaders().add("Content-Encoding", "gzip");
        }
        String[] range = exchange.getRequestHeaders()
                .getFirst("Range")
                .substring("bytes=".length())
                .split("-", -1);
        int from = Integer.parseInt(range[0]);
        int to = Math.min(object.content().length(), Integer.parseInt(range[1]) + 1);
        exchange.getResponseHeaders().add("x-goog-generation", generation);
        exchange.getResponseHeaders()
                .add(
                        "Content-Range",
                        "bytes " + from + "-" + (to - 1) + "/"
                                + object.content().length());
        return new Answer(206, Arrays.copyOfRange(object.content().array(), from, to));
    }

    private Map<String, Object> describe(String key, Stored object) {
        String time = "2024-01-01T00:00:00.000Z";
        return Map.of(
                "bucket",
                bucket,
                "name",
                key,
                "size",
                Integer.toString(object.content().length()),
                "generation",
                Long.toString(object.generation()),
                "timeCreated",
                time,
                "updated",
                time,
                "metadata",
                object.metadata());
    }

    private Answer list(Map<String, String> query) throws IOException {
        String prefix = query.getOrDefault("prefix", "");
        List<String> names = objects.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> query.containsKey("delimiter")
                        ? prefix + key.substring(prefix.length()).replaceFirst("/.*", "/")
                        : key)
                .distinct()
                .filter(name -> name.compareTo(query.getOrDefault("pageToken", "")) > 0)
                .toList();
        List<String> page = names.subList(0, Math.min(names.size(), PAGE_SIZE));
        Map<String, Object> answer = new HashMap<>();
        answer.put("prefixes", page.stream().filter(name -> name.endsWith("/")).toList());
        answer.put(
                "items",
                page.stream()
                        .filter(name -> !name.endsWith("/"))
                        .map(key -> describe(key, objects.get(key)))
                        .toList());
        if (names.size() > PAGE_SIZE) {
            answer.put("nextPageToken", page.get(PAGE_SIZE - 1));
        }
        return Answer.json(answer);
    }

    private Answer upload(HttpExchange exchange, String key, Map<String, String> query) throws IOException {
        String id = query.getOrDefault("uploadId", Long.toString(counter.incrementAndGet()));
        if (query.containsKey("uploads")) {
            uploads.put(
                    id,
                    new Upload(
                            key,
                            Map.of(
                                    ObjectStore.MARK,
                                    exchange.getRequestHeaders().getFirst("x-goog-meta-" + ObjectStore.MARK)),
                            new ConcurrentHashMap<>()));
            return Answer.of(
                    200,
                    "<InitiateMultipartUploadResult><UploadId>" + id + "</UploadId></InitiateMultipartUploadResult>");
        }
        byte[] body = exchange.getRequestBody().readAllBytes();
        Upload upload = exchange.getRequestMethod().equals("PUT") ? uploads.get(id) : uploads.remove(id);
        if (upload == null || !upload.key().equals(key)) {
            return Answer.of(404, "<Error><Code>NoSuchUpload</Code></Error>");
        }
        if (exchange.getRequestMethod().equals("PUT")) {
            String tag = "tag" + counter.incrementAndGet();
            upload.partsByTag().put(tag, body);
            exchange.getResponseHeaders().add("ETag", '"' + tag + '"');
            return Answer.of(200, "");
        }
        return exchange.getRequestMethod().equals("DELETE")
                ? Answer.of(204, "")
                : complete(upload, new String(body, UTF_8));
    }

    private Answer complete(Upload upload, String request) {
        List<byte[]> parts = Pattern.compile("tag\\d+")
                .matcher(request)
                .results()
                .map(tag -> upload.partsByTag().get(tag.group()))
                .toList();
        if (parts.contains(null)) {
            return Answer.of(400, "<Error><Code>InvalidPart</Code></Error>");
        }
        if (parts.subList(0, parts.size() - 1).stream().anyMatch(part -> part.length < SMALLEST_PART)) {
            return Answer.of(400, "<Error><Code>InvalidArgument</Code></Error>");
        }
        var content = new ByteArrayOutputStream();
        parts.forEach(content::writeBytes);
        put(upload.key(), content.toByteArray(), upload.metadata());
        return Answer.of(200, "<CompleteMultipartUploadResult><ETag>whole</ETag></CompleteMultipartUploadResult>");
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }
}
