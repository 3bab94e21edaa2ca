package dev.tarn.cluster.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.core.error.Excerpts;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** What the routes share in reading a call and answering it. */
final class RestCalls {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final long MOST_DISCARDED_BYTES = 256 << 20;

    private RestCalls() {}

    static UUID id(Context call) {
        return uuid(call.pathParam("id"));
    }

    static UUID uuid(String text) {
        if (!UUID_TEXT.matcher(text).matches()) {
            throw Refusal.bad("A job's id is a UUID, which " + Excerpts.quote(text) + " is not.");
        }
        return UUID.fromString(text);
    }

    /** Javalin would drop a value that it cannot decode, and the job would run without it. */
    static void checkQuery(Context call) {
        if (STRAY_PERCENT.matcher(Objects.toString(call.queryString(), "")).find()) {
            throw Refusal.bad("The query has a percent sign that is not an escape. Write it as %25.");
        }
    }

    static Optional<String> query(Context call, String name) {
        return Optional.ofNullable(call.queryParam(name)).filter(value -> !value.isBlank());
    }

    static boolean flag(Context call, String name) {
        return "true".equalsIgnoreCase(call.queryParam(name));
    }

    static Optional<Long> number(Context call, String name, int least) {
        return query(call, name).map(text -> {
            if (!text.matches("\\d{1,18}") || Long.parseLong(text) < least) {
                throw Refusal.bad(
                        name + " must be a whole number from " + least + ", but is " + Excerpts.quote(text) + ".");
            }
            return Long.valueOf(text);
        });
    }

    /** Where a page starts. */
    static int skip(Context call) {
        return (int) Math.min(Integer.MAX_VALUE, number(call, "$skip", 0).orElse(0L));
    }

    /** The size of a page. */
    static int top(Context call, int usual, int most) {
        return (int) Math.min(most, number(call, "$top", 1).orElse((long) usual));
    }

    /** One that says it is too long is refused unread. */
    static byte[] body(Context call) throws IOException {
        if (call.req().getContentLengthLong() <= JobRequest.MOST_BYTES) {
            byte[] body = call.bodyInputStream().readNBytes(JobRequest.MOST_BYTES + 1);
            if (body.length <= JobRequest.MOST_BYTES) {
                return body;
            }
        }
        throw JobRequest.tooLarge();
    }

    static void answer(Context call, JsonNode json) {
        call.contentType("application/json").result(json.toString().getBytes(UTF_8));
    }

    /** Then discards the rest of the body, since a client that sends it all before it listens would only see a reset. */
    static void answerEarly(Context call, JsonNode json) {
        byte[] bytes = json.toString().getBytes(UTF_8);
        call.contentType("application/json").res().setContentLength(bytes.length);
        try {
            call.res().getOutputStream().write(bytes);
            call.res().flushBuffer();
            if (call.header("Expect") == null) {
                IOUtils.skip(call.req().getInputStream(), MOST_DISCARDED_BYTES);
            }
        } catch (IOException e) {
            // The client has gone, perhaps because it has read the answer.
        }
    }

    static void answer(Context call, String type, String text) {
        call.contentType(type + "; charset=utf-8").result(text.getBytes(UTF_8));
    }
}
