package dev.tarn.engine.sql.suite;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Takes the statements from Spark's {@code .sql} files, and respells the literals and declarations that DuckDB cannot read. */
final class SparkScripts {
    private static final List<Map.Entry<String, String>> SPELLINGS = List.of(
            Map.entry("(?m)^\\s*--.*$", ""),
            Map.entry("\"([^\"'\\n]*)\"", "'$1'"),
            Map.entry("`", "\""),
            // The columns of VALUES count from 1 in Spark.
            Map.entry("\\bcol1\\b", "col0"),
            Map.entry("\\bcol2\\b", "col1"),
            Map.entry("\\bcol3\\b", "col2"),
            Map.entry("\\b(\\d+)Y\\b", "$1::TINYINT"),
            Map.entry("\\b(\\d+)S\\b", "$1::SMALLINT"),
            Map.entry("\\b(\\d+)L\\b", "$1::BIGINT"),
            Map.entry("\\b([\\d.]+)D\\b", "$1::DOUBLE"),
            Map.entry("\\b([\\d.]+(E\\d+)?)BD\\b", "$1::DECIMAL"),
            Map.entry(
                    "(?i)\\b(float|double|int|bigint|smallint|tinyint|string|boolean|date)\\(([^()]*)\\)",
                    "CAST($2 AS $1)"),
            Map.entry("(?i)\\btimestamp_seconds\\(", "to_timestamp("),
            Map.entry("(?i)\\barray\\(([^()]*)\\)", "[$1]"),
            Map.entry("(?i)\\busing (parquet|csv|json|orc)\\b", ""),
            Map.entry("(?i)\\b(global )?temp(orary)? view\\b", "VIEW"));

    private SparkScripts() {}

    static List<String> statementsOf(String script) {
        String text = script;
        for (Map.Entry<String, String> spelling : SPELLINGS) {
            text = text.replaceAll(spelling.getKey(), spelling.getValue());
        }
        return Stream.of(text.split(";\\s*(--.*)?(\\n|$)", -1))
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toList();
    }
}
