package dev.tarn.cluster.job;

/** The service will not do what was asked. The message says why, to the caller. */
public final class Refusal extends RuntimeException {
    /** Each has the HTTP status and the code by which callers know it. */
    public enum Reason {
        BAD_REQUEST(400, "BadRequest"),
        UNAUTHORIZED(401, "Unauthorized"),
        FORBIDDEN(403, "Forbidden"),
        NOT_FOUND(404, "NotFound"),
        CONFLICT(409, "Conflict"),
        TOO_LARGE(413, "RequestTooLarge"),
        BUSY(429, "TooManyRequests");

        public final int status;
        public final String code;

        Reason(int status, String code) {
            this.status = status;
            this.code = code;
        }
    }

    private final Reason reason;

    public Refusal(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public static Refusal bad(String message) {
        return new Refusal(Reason.BAD_REQUEST, message);
    }

    public Reason reason() {
        return reason;
    }
}
