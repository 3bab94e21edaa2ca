package dev.tarn.cluster.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.browse.FileBrowser;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.cluster.security.Token;
import dev.tarn.cluster.service.JobService;
import dev.tarn.core.error.JobFailure;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** Listens, guards every route, and gives every failure ADLA's shape. */
public final class RestServer implements AutoCloseable {
    private final Address address;
    private final Javalin javalin;

    /** With port 0, the system picks one. */
    public record Address(String host, int port, Optional<SSLContext> tls) {}

    public RestServer(JobService service, Address address, Token token, Consumer<String> log) {
        this.address = address;
        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.router.caseInsensitiveRoutes = true;
            config.http.prefer405over404 = true;
            // Compressing a download would take a core from the jobs.
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.addConnector(this::connector);
            config.routes.before(new Guard(token)).before(RestCalls::checkQuery);
            new AdlaRoutes(service).addTo(config.routes);
            var downloads = new Downloads();
            downloads.addTo(config.routes);
            new JobRoutes(service, downloads).addTo(config.routes);
            new RowRoutes(service, downloads).addTo(config.routes);
            new PageRoutes(service, new FileBrowser(service.jobOptions())).addTo(config.routes);
            new ServiceRoutes(service).addTo(config.routes);
            explainFailures(config.routes, log);
        });
        try {
            javalin.start();
        } catch (JavalinException e) {
            throw JobFailure.user(
                    "Cannot listen on " + address.host() + ":" + address.port() + " ("
                            + ExceptionUtils.getRootCauseMessage(e) + ").",
                    "Choose another --port or --host.");
        }
    }

    private ServerConnector connector(Server server, HttpConfiguration http) {
        http.setSendServerVersion(false);
        // Clients check the name in the certificate. Jetty's own check would also refuse a probe by IP address.
        address.tls().ifPresent(context -> http.addCustomizer(new SecureRequestCustomizer(false)));
        var connector = new ServerConnector(
                server, address.tls().map(RestServer::factoryOf).orElse(null), new HttpConnectionFactory(http));
        connector.setHost(address.host());
        connector.setPort(address.port());
        return connector;
    }

    private static SslContextFactory.Server factoryOf(SSLContext context) {
        var factory = new SslContextFactory.Server();
        factory.setSslContext(context);
        return factory;
    }

    private static void explainFailures(RoutesConfig routes, Consumer<String> log) {
        routes.exception(
                Refusal.class,
                (refusal, call) -> fail(call, refusal.reason().status, refusal.reason().code, refusal.getMessage()));
        routes.exception(
                HttpResponseException.class,
                (unrouted, call) -> fail(
                        call,
                        unrouted.getStatus(),
                        HttpStatus.forStatus(unrouted.getStatus()).getMessage().replace(" ", ""),
                        "The service has no " + call.method() + " " + call.path()
                                + ". GET /openapi.json lists what it has."));
        routes.exception(Exception.class, (failure, call) -> {
            log.accept(call.method() + " " + call.path() + " failed: " + ExceptionUtils.getStackTrace(failure));
            fail(
                    call,
                    500,
                    "InternalServerError",
                    failure instanceof JobFailure
                            ? failure.getMessage()
                            : "Tarn itself failed. Its log has the details.");
        });
    }

    private static void fail(Context call, int status, String code, @Nullable String message) {
        ObjectNode body = Json.object();
        body.putObject("error").put("code", code).put("message", message);
        RestCalls.answerEarly(call.status(status), body);
    }

    public URI url() {
        String host = address.host().contains(":") ? "[" + address.host() + "]" : address.host();
        return URI.create((address.tls().isPresent() ? "https://" : "http://") + host + ":" + javalin.port());
    }

    /** Such as {@code GET /Jobs/{id}}. */
    List<String> routes() {
        return javalin.unsafe.internalRouter.allHttpHandlers().stream()
                .map(route -> route.endpoint)
                .filter(endpoint -> endpoint.method.isHttpMethod())
                .map(endpoint ->
                        endpoint.method + " " + endpoint.path.replace('<', '{').replace('>', '}'))
                .toList();
    }

    @Override
    public void close() {
        javalin.stop();
    }
}
