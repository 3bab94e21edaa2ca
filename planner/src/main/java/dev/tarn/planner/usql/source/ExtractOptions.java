package dev.tarn.planner.usql.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.api.Extractor;
import dev.tarn.api.LineExtractor;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TableOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InputFormat;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.TypeSystem;
import dev.tarn.parser.Expression;
import dev.tarn.planner.usql.query.UserOperatorBinder;
import dev.tarn.planner.usql.scope.PathBinder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What an EXTRACT's USING says: the format, and what becomes of bad rows and of a pattern that matches nothing. */
record ExtractOptions(
        Format format,
        ReadOptions reading,
        Optional<Expression> rejectsPath,
        long mostRejects,
        boolean allowEmpty,
        Charset nameEncoding,
        Set<InferenceRequest.Choice> settled) {
    /** Of an EXTRACT that has no USING. */
    static final ExtractOptions NONE =
            new ExtractOptions(TextFormat.CSV, ReadOptions.STRICT, Optional.empty(), 0, false, UTF_8, Set.of());

    private static final Map<String, InferenceRequest.Choice> CHOICES = Map.of(
            "delimiter", InferenceRequest.Choice.DELIMITER,
            "widths", InferenceRequest.Choice.DELIMITER,
            "quoting", InferenceRequest.Choice.QUOTES,
            "quoteCharacter", InferenceRequest.Choice.QUOTES,
            "quoteEscape", InferenceRequest.Choice.QUOTES,
            "trimSpaces", InferenceRequest.Choice.SPACES,
            "header", InferenceRequest.Choice.HEADER,
            "padShortRows", InferenceRequest.Choice.SHORT_ROWS);
    private static final int MOST_LAST_ROWS = 1000;
    private static final String ALLOW_EMPTY = "allowEmpty";
    private static final Map<String, Type> COMMON = Map.of(
            "silent",
            Type.BOOL,
            "rejects",
            Type.STRING,
            "maxRejects",
            Type.LONG,
            ALLOW_EMPTY,
            Type.BOOL,
            "missingColumns",
            Type.STRING,
            "nameEncoding",
            FormatCall.ENCODING);
    private static final Map<String, Type> TEXT_ONLY =
            Map.of("skipFirstNRows", Type.INT, "header", Type.BOOL, "culture", Type.STRING);
    private static final Map<String, Type> OF_TABLES = Map.of(
            "skipLines",
            FormatCall.TEXTS,
            "footer",
            Type.STRING,
            "skipLastNRows",
            Type.INT,
            "padShortRows",
            Type.BOOL,
            "nullValues",
            FormatCall.TEXTS,
            "columnNulls",
            FormatCall.TEXTS);

    static ExtractOptions of(Expression syntax, PathBinder paths) {
        return FormatCall.of(syntax, "Extractors").map(call -> of(call, paths)).orElseGet(() -> custom(syntax, paths));
    }

    /** {@code allowEmpty} is for Tarn, so the class's constructor is not given it. */
    private static ExtractOptions custom(Expression syntax, PathBinder paths) {
        Expression code = syntax;
        boolean allowEmpty = false;
        if (syntax instanceof Expression.New creation) {
            List<Expression.Argument> arguments = new ArrayList<>();
            for (Expression.Argument argument : creation.arguments()) {
                if (argument.label()
                        .filter(label -> label.text().equals(ALLOW_EMPTY))
                        .isPresent()) {
                    allowEmpty = paths.constants()
                                    .constant(argument.value(), Type.BOOL)
                                    .bits()
                            != 0;
                } else {
                    arguments.add(argument);
                }
            }
            code = new Expression.New(creation.type(), arguments, creation.elements(), creation.span());
        }
        Expr instance = UserOperatorBinder.instance(code, paths.constants(), Extractor.class, LineExtractor.class);
        boolean splits = UserOperatorBinder.plays(instance, LineExtractor.class, paths.constants());
        return new ExtractOptions(
                new Format.Custom(instance, splits),
                ReadOptions.STRICT,
                Optional.empty(),
                0,
                allowEmpty,
                UTF_8,
                Set.of());
    }

    private static ExtractOptions of(FormatCall call, PathBinder paths) {
        Map<String, Type> parameters = new HashMap<>(COMMON);
        Format format;
        if (call.isText()) {
            parameters.putAll(TEXT_ONLY);
            parameters.putAll(OF_TABLES);
            format = TextOptions.bind(call, parameters, paths.constants());
        } else {
            InputFormat connector = call.connectorAmong(Connectors.inputs());
            parameters.putAll(connector.holdsTables() ? OF_TABLES : Map.of());
            format = call.bind(connector, parameters, paths);
        }
        return new ExtractOptions(
                format,
                reading(call),
                call.syntaxOf("rejects"),
                count(call, "maxRejects", Long.MAX_VALUE),
                call.bits(ALLOW_EMPTY, 0) != 0,
                Charset.forName(call.text("nameEncoding", UTF_8.name())),
                CHOICES.keySet().stream()
                        .filter(name -> call.syntaxOf(name).isPresent())
                        .map(CHOICES::get)
                        .collect(Collectors.toSet()));
    }

    InferenceRequest request(boolean isFormatGiven) {
        return new InferenceRequest(format, isFormatGiven, reading, settled);
    }

    ExtractOptions readingAs(Format other, ReadOptions how) {
        return new ExtractOptions(other, how, rejectsPath, mostRejects, allowEmpty, nameEncoding, settled);
    }

    /** Gives the settings' culture to an extractor that names none. */
    ExtractOptions under(String setting) {
        String culture = TextFormat.cultureUnder(setting);
        Format local = format;
        if (format instanceof TextFormat text && text.culture().isEmpty()) {
            local = text.withSpellings(text.dateTimeFormat(), culture);
        } else if (format instanceof Format.Named named && !culture.isEmpty()) {
            local = named.withDefault("culture", culture);
        }
        return readingAs(local, reading.withCulture(setting));
    }

    /** Whether the script or the settings say that the month comes first, as it does in the usual spellings. */
    boolean isMonthFirst() {
        String own = format instanceof TextFormat text
                ? text.culture()
                : format instanceof Format.Named named
                        ? named.argument("culture").orElse("")
                        : "";
        return TextFormat.isUsual(own.isEmpty() ? reading.culture() : own);
    }

    /** It does not yet name the rejects file. */
    private static ReadOptions reading(FormatCall call) {
        boolean rejects = call.syntaxOf("rejects").isPresent();
        boolean silent = call.bits("silent", 0) != 0;
        if (silent && rejects) {
            throw call.wrong(
                    "silent", "A bad row can be rejected or passed over silently, but not both.", "Remove silent:.");
        }
        if (!rejects && call.syntaxOf("maxRejects").isPresent()) {
            throw call.wrong("maxRejects", "There is no rejects file.", "Add rejects:\"/bad.csv\".");
        }
        ReadOptions.Header header = !call.isText() || call.bits("header", 0) == 0
                ? ReadOptions.Header.NONE
                : call.syntaxOf("delimiter").or(() -> call.syntaxOf("widths")).isPresent()
                        ? ReadOptions.Header.WITH_GIVEN_DELIMITER
                        : ReadOptions.Header.WITH_ANY_DELIMITER;
        return new ReadOptions(
                (int) count(call, "skipFirstNRows", 0),
                header,
                silent,
                "",
                "",
                table(call),
                missingColumns(call),
                null,
                TypeSystem.C_SHARP);
    }

    private static ReadOptions.MissingColumns missingColumns(FormatCall call) {
        String wanted = call.text("missingColumns", "error");
        if (!wanted.equals("error") && !wanted.equals("null")) {
            throw call.wrong(
                    "missingColumns",
                    "A missing column cannot be " + Excerpts.quote(wanted) + ".",
                    "Use \"error\" or \"null\".");
        }
        return wanted.equals("null") ? ReadOptions.MissingColumns.NULL_IN_SOME : ReadOptions.MissingColumns.ERROR;
    }

    private static TableOptions table(FormatCall call) {
        Map<String, List<String>> columnNulls = new HashMap<>();
        for (String pair : call.texts("columnNulls")) {
            int sign = pair.lastIndexOf('=');
            if (sign < 0) {
                throw call.wrong(
                        "columnNulls",
                        Excerpts.quote(pair) + " names no column.",
                        "Write the column, an equals sign and the text, as in \"rain=-999\".");
            }
            columnNulls
                    .computeIfAbsent(pair.substring(0, sign), column -> new ArrayList<>())
                    .add(pair.substring(sign + 1));
        }
        long lastRows = count(call, "skipLastNRows", 0);
        if (lastRows > MOST_LAST_ROWS) {
            throw call.wrong(
                    "skipLastNRows",
                    "A footer has at most " + MOST_LAST_ROWS + " rows.",
                    "Set the others aside with rejects:.");
        }
        return new TableOptions(
                call.texts("skipLines"),
                call.text("footer", ""),
                (int) lastRows,
                call.bits("padShortRows", 0) != 0,
                call.texts("nullValues"),
                columnNulls);
    }

    private static long count(FormatCall call, String name, long byDefault) {
        long rows = call.bits(name, byDefault);
        if (rows < 0) {
            throw call.wrong(name, "The number of rows is negative.", "Use 0 or more.");
        }
        return rows;
    }
}
