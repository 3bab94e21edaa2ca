package dev.tarn.engine.peek;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.text.Delimiters;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TableOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Connector;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.type.Field;
import dev.tarn.planner.usql.scope.Identifiers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells an inferred schema as an EXTRACT, with its reasons and its warnings as comments. */
record ExtractText(String path, List<Field> virtual, InferredSchema schema, String cultureOfSettings) {
    String render(List<String> notes) {
        Stream<Field> stored = schema.columns().stream()
                .filter(column ->
                        virtual.stream().noneMatch(field -> field.name().equalsIgnoreCase(column.name())))
                .map(column -> new Field(column.name(), column.narrowest()));
        return notes.stream()
                        .flatMap(String::lines)
                        .map(line -> "// " + line.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ") + "\n")
                        .collect(Collectors.joining())
                + Stream.concat(stored, virtual.stream())
                        .map(field -> Identifiers.spell(field.name()) + " " + field.type())
                        .collect(Collectors.joining(",\n            ", "@rows =\n    EXTRACT ", "\n"))
                + "    FROM " + literal(path) + "\n"
                + "    USING Extractors." + extractor() + "(" + String.join(", ", arguments()) + ");\n";
    }

    private String extractor() {
        if (schema.format() instanceof Format.Named named) {
            return named.name();
        }
        String delimiter = ((TextFormat) schema.format()).delimiter();
        return delimiter.equals("\t")
                ? "Tsv"
                : delimiter.equals(",") || schema.reading().header() == ReadOptions.Header.WITH_ANY_DELIMITER
                        ? "Csv"
                        : "Text";
    }

    /** Only those that differ from their defaults. */
    private List<String> arguments() {
        Map<String, String> arguments = new LinkedHashMap<>();
        if (schema.format() instanceof Format.Named named) {
            Map<String, Connector.Parameter> parameters =
                    Connectors.input(named).parameters();
            new TreeMap<>(named.arguments())
                    .forEach((name, value) -> arguments.put(
                            name, parameters.get(name) == Connector.Parameter.TEXT ? literal(value) : value));
        } else {
            addText((TextFormat) schema.format(), arguments);
        }
        arguments.remove("culture", literal(TextFormat.cultureUnder(cultureOfSettings)));
        TableOptions table = schema.reading().table();
        arguments.put("skipLines", list(table.skipLines()));
        arguments.put("footer", literal(table.footer()));
        arguments.put("padShortRows", flag(table.padShortRows()));
        arguments.put(
                "missingColumns",
                schema.reading().missingColumns() == ReadOptions.MissingColumns.ERROR ? "" : literal("null"));
        arguments.put(
                "columnNulls",
                list(schema.columns().stream()
                        .flatMap(
                                column -> table.nullsOf(column.name()).stream().map(text -> column.name() + "=" + text))
                        .toList()));
        return arguments.entrySet().stream()
                .filter(argument ->
                        !argument.getValue().isEmpty() && !argument.getValue().equals(literal("")))
                .map(argument -> argument.getKey() + ":" + argument.getValue())
                .toList();
    }

    private void addText(TextFormat format, Map<String, String> arguments) {
        Dialect dialect = format.dialect();
        arguments.put("delimiter", extractor().equals("Text") ? Delimiters.spell(dialect.delimiter()) : "");
        arguments.put("header", flag(schema.reading().header() != ReadOptions.Header.NONE));
        arguments.put("quoting", dialect.quoting() ? "" : "false");
        arguments.put(
                "quoteCharacter", dialect.quote() == '"' ? "" : Delimiters.spell(String.valueOf(dialect.quote())));
        arguments.put(
                "quoteEscape",
                dialect.quoteEscape() == null ? "" : Delimiters.spell(String.valueOf(dialect.quoteEscape())));
        arguments.put("looseQuotes", flag(dialect.looseQuotes()));
        arguments.put("trimSpaces", flag(dialect.trimSpaces()));
        arguments.put("comment", literal(dialect.comment()));
        arguments.put(
                "encoding",
                format.charset().equals(UTF_8) ? "" : "Encoding.GetEncoding(" + literal(format.encoding()) + ")");
        arguments.put("culture", literal(format.culture()));
        arguments.put("accounting", flag(format.accounting()));
    }

    private static String flag(boolean isSet) {
        return isSet ? "true" : "";
    }

    private static String list(List<String> texts) {
        return texts.isEmpty()
                ? ""
                : texts.stream().map(ExtractText::literal).collect(Collectors.joining(", ", "new[]{", "}"));
    }

    private static String literal(String text) {
        return '"'
                + Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[\\x00-\\uFFFF]]")
                        .matcher(text.replace("\\", "\\\\").replace("\"", "\\\""))
                        .replaceAll(control ->
                                "\\\\u%04X".formatted((int) control.group().charAt(0)))
                + '"';
    }
}
