package dev.tarn.planner.source;

import com.google.common.collect.Maps;
import dev.tarn.core.format.Connector;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.InputFormat;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The options of each format with their types, under the names that U-SQL gives them. */
public final class FormatParameters {
    public static final List<String> TEXT_FORMATS = List.of("Csv", "Tsv", "Text");

    /** Its value is the name of a Java charset. */
    public static final Type ENCODING = Type.ofClass("Encoding");
    /** One, or a list of them that is spelled out. */
    public static final Type TEXTS = Type.arrayOf(Type.STRING);

    public static final Type NUMBERS = Type.arrayOf(Type.INT);
    /** A char or a string. */
    public static final Type CHARACTERS = Type.ofClass("characters");
    /** The script gives a path, and the value is the text of that file. */
    public static final Type FILE = Type.ofClass("file");

    private static final Map<String, Type> READING = Map.of(
            "silent", Type.BOOL,
            "rejects", Type.STRING,
            "maxRejects", Type.LONG,
            "allowEmpty", Type.BOOL,
            "missingColumns", Type.STRING,
            "nameEncoding", ENCODING);
    private static final Map<String, Type> READING_TABLES = Map.of(
            "skipLines",
            TEXTS,
            "footer",
            Type.STRING,
            "skipLastNRows",
            Type.INT,
            "padShortRows",
            Type.BOOL,
            "nullValues",
            TEXTS,
            "columnNulls",
            TEXTS);
    private static final Map<String, Type> TEXT = Map.of(
            "quoting", Type.BOOL,
            "nullEscape", Type.STRING,
            "rowDelimiter", Type.STRING,
            "escapeCharacter", Type.of(Kind.CHAR).orNull(),
            "encoding", ENCODING,
            "charFormat", Type.STRING,
            "dateTimeFormat", Type.STRING);
    private static final Map<String, Type> READING_TEXT = Map.ofEntries(
            Map.entry("skipFirstNRows", Type.INT),
            Map.entry("header", Type.BOOL),
            Map.entry("culture", Type.STRING),
            Map.entry("delimiter", CHARACTERS),
            Map.entry("widths", NUMBERS),
            Map.entry("quoteCharacter", Type.of(Kind.CHAR)),
            Map.entry("quoteEscape", Type.of(Kind.CHAR)),
            Map.entry("trimSpaces", Type.BOOL),
            Map.entry("looseQuotes", Type.BOOL),
            Map.entry("comment", Type.STRING),
            Map.entry("accounting", Type.BOOL));
    private static final Map<String, Type> WRITING = Map.of("overwrite", Type.BOOL);
    private static final Map<String, Type> WRITING_TEXT =
            Map.of("outputHeader", Type.BOOL, "delimiter", Type.of(Kind.CHAR), "raw", Type.BOOL, "lossy", Type.BOOL);

    private FormatParameters() {}

    /** The format is one of {@link #TEXT_FORMATS}, or a connector's name. */
    public static Map<String, Type> forReading(String format) {
        if (TEXT_FORMATS.contains(format)) {
            return joined(List.of(READING, READING_TABLES, TEXT, READING_TEXT));
        }
        InputFormat connector = Connectors.named(Connectors.inputs(), format).orElseThrow();
        return joined(List.of(READING, connector.holdsTables() ? READING_TABLES : Map.of(), of(connector)));
    }

    public static Map<String, Type> forWriting(String format) {
        return joined(
                TEXT_FORMATS.contains(format)
                        ? List.of(WRITING, TEXT, WRITING_TEXT)
                        : List.of(
                                WRITING,
                                of(Connectors.named(Connectors.outputs(), format)
                                        .orElseThrow())));
    }

    private static Map<String, Type> of(Connector connector) {
        return Maps.transformValues(connector.parameters(), parameter -> switch (parameter) {
            case TEXT -> Type.STRING;
            case INTEGER -> Type.INT;
            case BOOLEAN -> Type.BOOL;
            case FILE -> FILE;
        });
    }

    private static Map<String, Type> joined(List<Map<String, Type>> groups) {
        Map<String, Type> all = new TreeMap<>();
        groups.forEach(all::putAll);
        return all;
    }
}
