package dev.tarn.connectors.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tarn.executor.plan.Limits;

final class Jackson {
    static final JsonFactory FACTORY = new JsonFactoryBuilder()
            // Python and DuckDB write NaN and Infinity bare.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.ROW_BYTES)
                    .build())
            .rootValueSeparator("")
            .build();

    private Jackson() {}

    /** What is wrong with the text, without the hints that are meant for programmers. */
    static String reason(JsonProcessingException e) {
        return e.getOriginalMessage()
                .replaceFirst("(?s)(: | \\((start|for|not recognized|enable)|, from `).*", "")
                .replaceAll("\\p{Cc}", "·");
    }
}
