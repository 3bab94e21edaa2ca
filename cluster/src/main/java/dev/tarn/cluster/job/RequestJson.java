package dev.tarn.cluster.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.error.Excerpts;
import dev.tarn.engine.CodeBehind;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.Language;
import dev.tarn.engine.ResultFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A request in the form of ADLA's {@code CreateJobParameters}, with Tarn's additions. */
public final class RequestJson {

    private static final int LONGEST_NAME = 1024;

    private RequestJson() {}

    /** The job's {@code type}. */
    public static String typeOf(Language language) {
        return language == Language.SQL ? "Sql" : "USql";
    }

    public static ObjectNode write(JobRequest request) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("name", request.name())
                .put("type", typeOf(request.language()))
                .put("submitter", request.submitter())
                .put("priority", request.priority());
        if (request.parallelism().isPercentage()) {
            json.put("degreeOfParallelismPercent", request.parallelism().percent());
        } else {
            json.put("degreeOfParallelism", request.parallelism().au());
        }
        if (request.maxCost() != JobOptions.NO_LIMIT) {
            json.put("maxCost", request.maxCost());
        }
        if (request.language() == Language.SQL) {
            json.put("resultFormat", request.resultFormat().title());
        }
        new TreeMap<>(request.parameters()).forEach(json.withObjectProperty("parameters")::put);
        request.related()
                .forEach((label, value) -> json.withObjectProperty("related").put(label, value));
        ObjectNode properties = json.putObject("properties")
                .put("type", typeOf(request.language()))
                .put("script", request.script());
        request.codeBehind().java().ifPresent(java -> properties.put("codeBehind", java));
        request.codeBehind().csharp().ifPresent(csharp -> properties.put("csharpCodeBehind", csharp));
        return json;
    }

    /** Throws a {@link Refusal} that names the field which is wrong. Fields that it does not know are passed over. */
    public static JobRequest read(JsonNode json) {
        Language language = language(json);
        var codeBehind = new CodeBehind(text(json, "properties.codeBehind"), text(json, "properties.csharpCodeBehind"));
        if (language == Language.SQL && !codeBehind.equals(CodeBehind.NONE)) {
            throw Refusal.bad("A SQL script can have no properties.codeBehind or properties.csharpCodeBehind.");
        }
        ResultFormat format = resultFormat(json);
        return new JobRequest(
                label(json, "name").orElse("job"),
                label(json, "submitter").orElse("unknown"),
                language,
                text(json, "properties.script")
                        .filter(script -> !script.isBlank())
                        .orElseThrow(() -> Refusal.bad("The request has no script. In JSON, it is properties.script.")),
                codeBehind,
                // U-SQL has no results, so its request is the same whatever this field says.
                language == Language.SQL ? format : ResultFormat.CSV,
                texts(json, "parameters"),
                parallelism(json),
                positive(json, "priority").orElse(JobRequest.DEFAULT_PRIORITY),
                get(json, "maxCost", cost -> cost.isNumber() && cost.asDouble() > 0, "a number above 0")
                        .map(JsonNode::asDouble)
                        .orElse(JobOptions.NO_LIMIT),
                texts(json, "related"));
    }

    /** Of a request, or of a job as the service shows it. */
    public static ResultFormat resultFormat(JsonNode json) {
        return choice(json, "resultFormat", ResultFormat.values(), ResultFormat::title)
                .orElse(ResultFormat.CSV);
    }

    private static Language language(JsonNode json) {
        List<Language> named = Stream.of("type", "properties.type")
                .flatMap(field -> choice(json, field, Language.values(), RequestJson::typeOf).stream())
                .distinct()
                .toList();
        if (named.size() > 1) {
            throw Refusal.bad("type and properties.type name different languages.");
        }
        return named.isEmpty() ? Language.USQL : named.get(0);
    }

    /** Case does not matter. */
    private static <T> Optional<T> choice(JsonNode json, String field, T[] choices, Function<T, String> title) {
        Function<JsonNode, Optional<T>> lookUp = value -> Stream.of(choices)
                .filter(each -> title.apply(each).equalsIgnoreCase(value.asText()))
                .findFirst();
        String expected = Stream.of(choices).map(title).collect(Collectors.joining("\" or \"", "\"", "\""));
        return get(json, field, value -> lookUp.apply(value).isPresent(), expected)
                .flatMap(lookUp);
    }

    private static Parallelism parallelism(JsonNode json) {
        Optional<Parallelism> count = positive(json, "degreeOfParallelism").map(Parallelism::of);
        Optional<Parallelism> percentage = get(
                        json,
                        "degreeOfParallelismPercent",
                        value -> value.isNumber() && value.asDouble() > 0 && value.asDouble() <= 100,
                        "a number above 0, and at most 100")
                .map(value -> new Parallelism(0, value.asDouble()));
        if (count.isPresent() && percentage.isPresent()) {
            throw Refusal.bad("Give degreeOfParallelism or degreeOfParallelismPercent, not both.");
        }
        return count.or(() -> percentage).orElse(Parallelism.of(1));
    }

    private static Optional<Integer> positive(JsonNode json, String field) {
        return get(json, field, value -> value.isInt() && value.asInt() > 0, "a whole number above 0")
                .map(JsonNode::asInt);
    }

    private static Optional<String> label(JsonNode json, String field) {
        Predicate<JsonNode> fits = value -> value.isTextual() && value.asText().length() <= LONGEST_NAME;
        return get(json, field, fits, "text of at most " + LONGEST_NAME + " characters")
                .map(JsonNode::asText)
                .filter(text -> !text.isBlank());
    }

    private static Optional<String> text(JsonNode json, String field) {
        return get(json, field, JsonNode::isTextual, "text").map(JsonNode::asText);
    }

    private static Map<String, String> texts(JsonNode json, String field) {
        Predicate<JsonNode> isFlat =
                value -> value.isObject() && value.valueStream().allMatch(JsonNode::isValueNode);
        Map<String, String> texts = new HashMap<>();
        get(json, field, isFlat, "an object of names and plain values")
                .ifPresent(object -> object.forEachEntry(
                        (name, value) -> texts.put(name.replaceFirst("^[@$]", ""), value.asText(""))));
        return texts;
    }

    private static Optional<JsonNode> get(JsonNode json, String field, Predicate<JsonNode> isValid, String expected) {
        JsonNode value = json.at("/" + field.replace('.', '/'));
        if (value.isMissingNode() || value.isNull()) {
            return Optional.empty();
        }
        if (!isValid.test(value)) {
            throw Refusal.bad(field + " must be " + expected + ", but is "
                    + Excerpts.quote(value.isValueNode() ? value.asText() : value.toString()) + ".");
        }
        return Optional.of(value);
    }
}
