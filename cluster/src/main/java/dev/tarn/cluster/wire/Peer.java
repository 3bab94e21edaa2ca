package dev.tarn.cluster.wire;

import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The other end of a connection, or a node in this process. */
@FunctionalInterface
public interface Peer {
    /**
     * Returns at once. Requests begin in the order in which they were made. The answer fails with an {@link IOException}
     * if the peer refuses or is lost.
     *
     * @param notices told, on any thread, what the peer says before it answers
     */
    CompletableFuture<Frame> call(Frame request, Consumer<Message> notices);

    default CompletableFuture<Frame> call(Message request) {
        return call(new Frame(request), notice -> {});
    }

    /** For a request whose failure a later one will show. */
    default void tell(Message request) {
        var unused = call(request);
    }

    static CompletableFuture<Frame> answer(Message message) {
        return CompletableFuture.completedFuture(new Frame(message));
    }

    static CompletableFuture<Frame> refuse(String reason) {
        return CompletableFuture.failedFuture(new IOException(reason));
    }

    /** Why an answer failed, as part of a sentence. */
    static String reasonOf(Throwable failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }
}
