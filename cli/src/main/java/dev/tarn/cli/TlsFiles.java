package dev.tarn.cli;

import dev.tarn.cluster.security.Tls;
import dev.tarn.cluster.wire.Network;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A node's own certificate. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TlsFiles {
    @Option(
            names = "--tls-cert",
            required = true,
            paramLabel = "FILE",
            description = "Serves TLS with this PEM certificate chain.")
    Path certificate;

    @Option(names = "--tls-key", required = true, paramLabel = "FILE", description = "The certificate's private key.")
    Path key;

    SSLContext serving() {
        return Tls.serving(certificate, key);
    }

    /** Other nodes are known by {@code authority}, or else by the JDK's own list. */
    Network.Secured amongNodes(@Nullable Path authority) {
        return new Network.Secured(serving(), authority == null ? Tls.trustingTheUsual() : Tls.trusting(authority));
    }
}
