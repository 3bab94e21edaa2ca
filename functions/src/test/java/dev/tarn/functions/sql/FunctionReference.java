package dev.tarn.functions.sql;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Field;
import dev.tarn.functions.sql.aggregate.Windowing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes SQL's functions as Markdown, with a table for each subject. */
final class FunctionReference {
    private static final String WINDOWS = "Window functions";

    /** By package, in the order of the page. */
    private static final Map<String, String> SUBJECTS = new LinkedHashMap<>();

    static {
        SUBJECTS.put("logic", "Conditions and nulls");
        SUBJECTS.put("number", "Numbers");
        SUBJECTS.put("text", "Text");
        SUBJECTS.put("pattern", "Patterns and regular expressions");
        SUBJECTS.put("time", "Dates and times");
        SUBJECTS.put("nested", "Lists, structs and maps");
        SUBJECTS.put("json", "JSON");
        SUBJECTS.put("blob", "Blobs, hashes and UUIDs");
        SUBJECTS.put("aggregate", "Aggregates");
    }

    private FunctionReference() {}

    /** The overloads of one name that one sentence describes. */
    private record Entry(String name, String doc, List<SqlSignature> overloads) {

        boolean isOperator() {
            return !Character.isLetter(name.charAt(0));
        }

        Stream<String> otherNames() {
            return overloads.stream().flatMap(FunctionReference::namesOf).filter(not(name::equals));
        }

        /** A list of parameters that starts a longer one is shown by brackets in that. */
        Stream<String> calls() {
            List<List<String>> lists = overloads.stream()
                    .map(FunctionReference::parametersOf)
                    .distinct()
                    .toList();
            return lists.stream()
                    .filter(list -> lists.stream()
                            .noneMatch(other -> other.size() > list.size()
                                    && other.subList(0, list.size()).equals(list)))
                    .map(list -> isOperator()
                            ? (list.size() == 1 ? name + list.get(0) : String.join(" " + name + " ", list))
                            : name + "(" + withOptional(list, lists) + ")");
        }
    }

    private static Stream<Entry> entriesOf(String subject, String name) {
        List<SqlSignature> overloads = SqlLibrary.overloadsOf(name).stream()
                .filter(overload -> namesOf(overload).findFirst().equals(Optional.of(name))
                        && subjectOf(overload).equals(subject))
                .toList();
        String usual = overloads.stream()
                .map(overload -> overload.traits().doc())
                .filter(not(String::isEmpty))
                .findFirst()
                .orElse("");
        return overloads.stream()
                .collect(groupingBy(
                        overload -> StringUtils.defaultIfEmpty(overload.traits().doc(), usual),
                        LinkedHashMap::new,
                        toList()))
                .entrySet()
                .stream()
                .map(alike -> new Entry(name, alike.getKey(), alike.getValue()));
    }

    /** The language's page has the operators that need no sentence here. */
    static String render() {

        return Stream.concat(SUBJECTS.values().stream(), Stream.of(WINDOWS))
                .map(subject -> SqlLibrary.names().stream()
                        .sorted()
                        .flatMap(name -> entriesOf(subject, name))
                        .filter(entry -> !entry.doc().isEmpty())
                        .collect(groupingBy(Entry::doc, LinkedHashMap::new, toList()))
                        .values()
                        .stream()
                        .map(FunctionReference::row)
                        .collect(joining(
                                "", "\n## " + subject + "\n\n| Function | Gives | Other names |\n|---|---|---|\n", "")))
                .collect(joining());
    }

    /** Of functions that one sentence describes. */
    private static String row(List<Entry> alike) {
        return Stream.of(
                        code(alike.stream().flatMap(Entry::calls), "<br>"),
                        alike.get(0).doc(),
                        code(alike.stream().flatMap(Entry::otherNames), ", "))
                .map(cell -> cell.replace("|", "\\|"))
                .collect(joining(" | ", "| ", " |\n"));
    }

    private static String code(Stream<String> texts, String separator) {
        return texts.distinct().map(text -> "`" + text + "`").collect(joining(separator));
    }

    private static String withOptional(List<String> longest, List<List<String>> lists) {
        var text = new StringBuilder();
        int open = 0;
        for (int index = 0; index < longest.size(); index++) {
            if (lists.contains(longest.subList(0, index))) {
                text.append('[');
                open++;
            }
            text.append(index == 0 ? "" : ", ").append(longest.get(index));
        }
        return text + "]".repeat(open);
    }

    private static List<String> parametersOf(SqlSignature overload) {
        List<String> names = overload.parameters().stream().map(Field::name).toList();
        return overload.isVariadic()
                ? Stream.concat(names.stream().limit(names.size() - 1L), Stream.of(names.get(names.size() - 1) + "…"))
                        .toList()
                : names;
    }

    private static Stream<String> namesOf(SqlSignature overload) {
        return overload.names().stream().filter(name -> !name.startsWith("$"));
    }

    private static String subjectOf(SqlSignature overload) {
        String inPackage = StringUtils.substringAfterLast(
                overload.method().getDeclaringClass().getPackageName(), ".");
        return List.of(overload.method().getParameterTypes()).contains(Windowing.class)
                ? WINDOWS
                : requireNonNull(SUBJECTS.get(inPackage), () -> "The package " + inPackage + " has no subject.");
    }
}
