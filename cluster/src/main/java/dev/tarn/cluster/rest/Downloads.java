package dev.tarn.cluster.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.cluster.page.Download;
import dev.tarn.core.error.JobFailure;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** Streams files. A browser's own download cannot carry the token, so it gets a link that works once. */
final class Downloads {
    static final String PATH = "/Download";

    private static final Duration LINK_LIFE = Duration.ofMinutes(1);
    private static final int MOST_LINKS = 100;

    /** Jetty takes this status as an order to drop the connection. */
    private static final int ABORT = -1;

    private final Map<String, Download> byTicket = CacheBuilder.newBuilder()
            .expireAfterWrite(LINK_LIFE)
            .maximumSize(MOST_LINKS)
            .<String, Download>build()
            .asMap();

    void addTo(RoutesConfig routes) {
        routes.get(
                PATH,
                call -> send(
                        call,
                        RestCalls.query(call, "ticket")
                                .map(byTicket::remove)
                                .orElseThrow(() -> new Refusal(
                                        Refusal.Reason.UNAUTHORIZED,
                                        "The link has been used, or is too old. Ask for another."))));
    }

    /** With the file, or with a link to it if the call asks for that. */
    void answer(Context call, Download download) throws IOException {
        if (RestCalls.flag(call, "link")) {
            String ticket = UUID.randomUUID().toString();
            byTicket.put(ticket, download);
            RestCalls.answer(call, Json.object().put("link", PATH.substring(1) + "?ticket=" + ticket));
        } else {
            send(call, download);
        }
    }

    private static void send(Context call, Download download) throws IOException {
        call.contentType(download.mediaType()).header("Content-Disposition", attachment(download.name()));
        try {
            download.writer().accept(call.res().getOutputStream());
        } catch (IOException | JobFailure failure) {
            if (call.res().isCommitted()) {
                // If the answer ended as usual, a part of the file would pass for all of it.
                call.res().sendError(ABORT);
                return;
            }
            call.res().resetBuffer();
            call.removeHeader("Content-Disposition");
            throw new Refusal(Refusal.Reason.NOT_FOUND, "Cannot read " + download.name() + ": " + failure.getMessage());
        }
    }

    /** As RFC 6266 has it. The plain name is for curl, which reads no other. */
    private static String attachment(String name) {
        return "attachment; filename=\"" + name.replaceAll("[^\\w.=-]", "_") + "\"; filename*=UTF-8''"
                + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
