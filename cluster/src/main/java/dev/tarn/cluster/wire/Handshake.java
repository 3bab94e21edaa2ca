package dev.tarn.cluster.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.cluster.security.Token;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Each end of a new connection signs both ends' nonces with the token, which itself is never sent. The caller goes first. */
record Handshake(Token token, String version) {
    /** Nodes of one version agree on plans, hashes and the form of rows. */
    static final String THIS_VERSION =
            Objects.requireNonNullElse(Handshake.class.getPackage().getImplementationVersion(), "unpackaged") + "/1";

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String CALLER = "caller";
    private static final String LISTENER = "listener";

    CompletableFuture<Connection> asCaller(Connection connection) {
        String mine = newNonce();
        return connection
                .call(new Message.Hello(version, mine))
                .thenCompose(hello -> {
                    String nonces = mine + " " + ((Message.Hello) hello.message()).nonce();
                    return connection
                            .call(sign(CALLER, nonces))
                            .thenApply(proof -> matches(proof.message(), LISTENER, nonces));
                })
                .thenCompose(proved -> {
                    if (!proved) {
                        return CompletableFuture.failedFuture(new Connection.Refusal("it has another token"));
                    }
                    connection.trust();
                    return CompletableFuture.completedFuture(connection);
                });
    }

    /** {@code admitted} runs before the caller hears that it is. */
    void asListener(Connection connection, Runnable admitted) {
        connection.answerWith((request, notices) -> {
            if (!(request.message() instanceof Message.Hello hello)) {
                return Peer.refuse("the caller has not shown the token");
            }
            if (!version.equals(hello.version())) {
                return Peer.refuse("it runs Tarn " + version + ", and the caller runs " + hello.version());
            }
            String mine = newNonce();
            awaitProof(connection, hello.nonce() + " " + mine, admitted);
            return Peer.answer(new Message.Hello(version, mine));
        });
    }

    private void awaitProof(Connection connection, String nonces, Runnable admitted) {
        connection.answerWith((request, notices) -> {
            if (!matches(request.message(), CALLER, nonces)) {
                return Peer.refuse("it has another token");
            }
            connection.trust();
            admitted.run();
            return Peer.answer(sign(LISTENER, nonces));
        });
    }

    private Message.Proof sign(String role, String nonces) {
        return new Message.Proof(
                new HmacUtils(HmacAlgorithms.HMAC_SHA_256, token.reveal()).hmacHex(role + " " + nonces));
    }

    private boolean matches(Message given, String role, String nonces) {
        return given instanceof Message.Proof proof
                && MessageDigest.isEqual(
                        String.valueOf(proof.signature()).getBytes(UTF_8),
                        sign(role, nonces).signature().getBytes(UTF_8));
    }

    private static String newNonce() {
        byte[] nonce = new byte[16];
        RANDOM.nextBytes(nonce);
        return HexFormat.of().formatHex(nonce);
    }
}
