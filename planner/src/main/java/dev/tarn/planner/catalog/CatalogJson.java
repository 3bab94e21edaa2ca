package dev.tarn.planner.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import java.util.Arrays;
import java.util.List;

/** The parts of the catalog that have structure of their own. */
public final class CatalogJson {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private CatalogJson() {}

    public static String write(Object value) {
        return MAPPER.valueToTree(value).toString();
    }

    public static List<String> readStrings(String json) {
        return Arrays.asList(read(json, String[].class));
    }

    static <T> T read(String json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw damaged(json);
        }
    }

    static JobFailure damaged(String json) {
        return JobFailure.system(
                "The catalog is damaged: it holds " + Excerpts.quote(json) + ".", "Restore .tarn from a backup.");
    }
}
