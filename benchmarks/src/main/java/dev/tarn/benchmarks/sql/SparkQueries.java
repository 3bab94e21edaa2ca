package dev.tarn.benchmarks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URL;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** The texts of TPC's queries in Spark's tests, which the build unpacks. */
final class SparkQueries {
    private SparkQueries() {}

    /** Some have two variants. */
    static Map<String, String> of(String suite, int count) throws IOException {
        Map<String, String> queries = new LinkedHashMap<>();
        for (int number = 1; number <= count; number++) {
            for (String name : List.of("q" + number, "q" + number + "a", "q" + number + "b")) {
                URL text = SparkQueries.class.getResource("/" + suite + "/" + name + ".sql");
                if (text != null) {
                    queries.put(name, IOUtils.toString(text, UTF_8));
                }
            }
        }
        return queries;
    }
}
