package dev.tarn.cli;

import dev.tarn.cluster.client.ServiceClient;
import dev.tarn.cluster.security.Tls;
import dev.tarn.cluster.security.Token;
import dev.tarn.engine.config.UserFolders;
import dev.tarn.executor.error.JobFailure;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The arguments that name a service. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServiceArguments {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--on",
            paramLabel = "URL",
            description = "A Tarn service, such as http://127.0.0.1:" + ServeCommand.DEFAULT_PORT + ".")
    private @Nullable String on;

    @Option(names = "--tls-ca", paramLabel = "FILE", description = "A PEM certificate by which to trust the service.")
    private @Nullable Path certificate;

    boolean isGiven() {
        return on != null;
    }

    /** Without {@code --on}, for what {@code tarn serve} starts by default. */
    ServiceClient client() {
        URI url = url(on == null ? "http://127.0.0.1:" + ServeCommand.DEFAULT_PORT : on);
        // This machine's own token must not go to another.
        Token token = Token.fromEnvironment()
                .or(() ->
                        LOOPBACK.matcher(url.getHost()).matches() ? Token.keptIn(UserFolders.home()) : Optional.empty())
                .orElseThrow(() -> JobFailure.user(
                        "There is no token for " + url + ".",
                        "Set " + Token.VARIABLE + " to the one in the link that tarn serve printed."));
        return new ServiceClient(url, token, Optional.ofNullable(certificate).map(Tls::trusting));
    }

    /** The link that the service prints will do, less what follows its #. */
    private URI url(String text) {
        try {
            return HttpRequest.newBuilder(URI.create(text.replaceFirst("[#?].*", "")))
                    .build()
                    .uri();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(
                    command.commandLine(),
                    "--on must be an address such as http://127.0.0.1:" + ServeCommand.DEFAULT_PORT + ".");
        }
    }
}
