package dev.tarn.cluster.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cluster.job.JobRequest;
import dev.tarn.cluster.job.Json;
import dev.tarn.cluster.job.Refusal;
import dev.tarn.cluster.job.RequestJson;
import dev.tarn.cluster.job.Secrets;
import dev.tarn.core.error.Excerpts;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;

/** Reads a job from a call: ADLA's JSON, or a bare script whose options are in the query. */
final class Submissions {
    private static final String PARAMETER = "param.";
    private static final Map<String, String> NUMBERS =
            Map.of("au", "degreeOfParallelism", "priority", "priority", "maxCost", "maxCost");

    private static final Map<String, String> TEXTS =
            Map.of("name", "name", "submitter", "submitter", "language", "type", "format", "resultFormat");

    private Submissions() {}

    static JobRequest read(Context call) throws IOException {
        byte[] body = RestCalls.body(call);
        String text = decode(body);
        // No script starts with a brace, and curl calls whatever it sends a form.
        boolean isJson = text.stripLeading().startsWith("{");
        JobRequest request = RequestJson.read(isJson ? Json.parse(body) : withOptions(text, call.queryParamMap()));
        Secrets.checkNoneIsHiddenIn(request);
        return request;
    }

    private static String decode(byte[] body) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString().replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw Refusal.bad("The body is not UTF-8 text. Save the script as UTF-8.");
        }
    }

    private static JsonNode withOptions(String script, Map<String, List<String>> query) {
        ObjectNode json = Json.object();
        json.putObject("properties").put("script", script);
        query.forEach((key, values) -> {
            String value = values.isEmpty() ? "" : values.get(values.size() - 1);
            if (key.startsWith(PARAMETER)) {
                json.withObjectProperty("parameters").put(key.substring(PARAMETER.length()), value);
            } else if (NUMBERS.containsKey(key)) {
                json.set(NUMBERS.get(key), number(key, value));
            } else if (TEXTS.containsKey(key)) {
                json.put(TEXTS.get(key), value);
            } else if (!key.equals("api-version")) {
                throw Refusal.bad(
                        Excerpts.quote(key)
                                + " is not an option. Use name, submitter, language, format, au, priority, maxCost or param.NAME.");
            }
        });
        return json;
    }

    private static JsonNode number(String key, String value) {
        if (!value.matches("(0|[1-9]\\d{0,17})(\\.\\d{1,17})?")) {
            throw Refusal.bad(key + " must be a number above 0, but is " + Excerpts.quote(value) + ".");
        }
        return Json.parse(value.getBytes(UTF_8));
    }
}
