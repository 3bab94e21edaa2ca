package dev.tarn.engine.sql.suite;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes the statements from DuckDB's {@code .test} files. The answers that they expect are not read. */
final class LogicScripts {
    private static final Map<String, List<String>> TYPE_GROUPS = Map.of(
            "<signed>", List.of("tinyint", "hugeint"),
            "<integral>", List.of("tinyint", "ubigint"),
            "<numeric>", List.of("tinyint", "double"),
            "<alltypes>", List.of("tinyint", "varchar"));

    private LogicScripts() {}

    static List<String> statementsOf(String script) {
        return block(script.lines().iterator());
    }

    /** Up to the end of the loop, or of the script. */
    private static List<String> block(Iterator<String> lines) {
        List<String> statements = new ArrayList<>();
        while (lines.hasNext()) {
            List<String> words = List.of(lines.next().strip().split("\\s+", -1));
            switch (words.get(0)) {
                case "statement", "query" -> statements.add(record(lines));
                case "foreach" ->
                    statements.addAll(repeated(block(lines), words.get(1), words.subList(2, words.size())));
                case "loop" -> statements.addAll(repeated(block(lines), words.get(1), List.of(words.get(2))));
                case "endloop" -> {
                    return statements;
                }
                default -> {}
            }
        }
        return statements;
    }

    private static String record(Iterator<String> lines) {
        List<String> record = new ArrayList<>();
        for (String line = lines.next(); !line.isEmpty(); line = lines.hasNext() ? lines.next() : "") {
            record.add(line);
        }
        return record.stream().takeWhile(line -> !line.startsWith("----")).collect(Collectors.joining("\n"));
    }

    /** With the first value and the last. Those between mostly repeat them. */
    private static List<String> repeated(List<String> body, String variables, List<String> values) {
        List<String> all = values.stream()
                .flatMap(value -> TYPE_GROUPS.getOrDefault(value, List.of(value)).stream())
                .toList();
        return Stream.of(all.get(0), all.get(all.size() - 1))
                .distinct()
                .flatMap(value -> body.stream().map(statement -> filled(statement, variables, value)))
                .toList();
    }

    private static String filled(String statement, String variables, String value) {
        String[] names = variables.split(",", -1);
        String[] values = value.split(",", names.length);
        String text = statement;
        for (int index = 0; index < values.length; index++) {
            String mark = "{" + names[index] + "}";
            text = text.replace("$" + mark, values[index]).replace(mark, values[index]);
        }
        return text;
    }
}
