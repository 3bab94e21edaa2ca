package dev.tarn.cluster.rest;

import dev.tarn.cluster.job.Refusal;
import dev.tarn.cluster.security.Token;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Comes before every route. The token travels only in a header, which no browser adds by itself, so another web page can
 * do nothing here, even one whose name resolves to this machine.
 */
record Guard(Token token) implements Handler {
    /** The page holds no data. It takes the token from its link, and sends it as any client does. A download has its ticket. */
    private static final Set<String> OPEN_PATHS = Set.of("/health", "/", Downloads.PATH);

    private static final String SCHEME = "Bearer ";

    @Override
    public void handle(Context call) {
        call.header("X-Content-Type-Options", "nosniff")
                .header("X-Frame-Options", "DENY")
                .header("Cache-Control", "no-store");
        String origin = call.header("Origin");
        if (origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(call.header("Host"))) {
            throw new Refusal(Refusal.Reason.FORBIDDEN, "The service takes no calls from other web pages.");
        }
        boolean isOpen = OPEN_PATHS.contains(call.path()) || call.path().startsWith(PageRoutes.FILES_OF_PAGE);
        if (!isOpen && !hasToken(call.header("Authorization"))) {
            call.header("WWW-Authenticate", "Bearer");
            throw new Refusal(
                    Refusal.Reason.UNAUTHORIZED,
                    "The token is missing or wrong. Send the header Authorization: Bearer TOKEN.");
        }
    }

    private boolean hasToken(@Nullable String header) {
        return header != null
                && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                && token.matches(header.substring(SCHEME.length()).strip());
    }
}
