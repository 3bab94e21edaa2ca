package dev.tarn.connectors.samples;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

public final class JsonFunctions {
    private JsonFunctions() {}

    /** The values that the paths select, each under its own path. With no path, those directly inside. */
    public static Map<String, @Nullable String> JsonTuple(@Nullable String json, String... paths)
            throws JsonProcessingException {
        Map<String, JsonNode> selected = new LinkedHashMap<>();
        JsonNode root = Tokens.MAPPER
                .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(json == null || json.isEmpty() ? "{}" : json);
        for (String path : paths.length == 0 ? List.of("") : Arrays.asList(paths)) {
            selected.putAll(path == null || path.isEmpty() ? childrenOf(root) : Tokens.select(root, path));
        }
        Map<String, @Nullable String> texts = new HashMap<>();
        for (Map.Entry<String, JsonNode> value : selected.entrySet()) {
            texts.put(value.getKey(), Tokens.textOf(value.getValue()));
        }
        return texts;
    }

    private static Map<String, JsonNode> childrenOf(JsonNode root) {
        Map<String, JsonNode> children = new LinkedHashMap<>();
        root.properties()
                .forEach(field ->
                        children.put(Tokens.stepOf(field.getKey()).replaceFirst("^\\.", ""), field.getValue()));
        IntStream.range(0, root.isArray() ? root.size() : 0)
                .forEach(index -> children.put("[" + index + "]", root.get(index)));
        return children;
    }
}
