package dev.tarn.planner.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TableOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.parser.Name;
import dev.tarn.planner.csharp.Suggestions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a script asks for files to be read: the format, and what becomes of bad rows and of a pattern that matches nothing. */
public record ExtractOptions(
        Format format,
        ReadOptions reading,
        Optional<Name> rejectsPath,
        long mostRejects,
        boolean allowEmpty,
        Charset nameEncoding,
        Set<InferenceRequest.Choice> settled) {
    /** Of a script that names no format. */
    public static final ExtractOptions NONE =
            new ExtractOptions(TextFormat.CSV, ReadOptions.STRICT, Optional.empty(), 0, false, UTF_8, Set.of());

    private static final Map<String, InferenceRequest.Choice> CHOICES = Map.of(
            "delimiter",
            InferenceRequest.Choice.DELIMITER,
            "widths",
            InferenceRequest.Choice.DELIMITER,
            "quoting",
            InferenceRequest.Choice.QUOTES,
            "quoteCharacter",
            InferenceRequest.Choice.QUOTES,
            "quoteEscape",
            InferenceRequest.Choice.QUOTES,
            "looseQuotes",
            InferenceRequest.Choice.QUOTES,
            "trimSpaces",
            InferenceRequest.Choice.SPACES,
            "header",
            InferenceRequest.Choice.HEADER,
            "padShortRows",
            InferenceRequest.Choice.SHORT_ROWS);

    private static final List<String> OF_FOOTER = List.of("footer", "skipLastNRows");
    private static final int MOST_LAST_ROWS = 1000;

    public static ExtractOptions of(Format.Custom extractor, boolean allowEmpty) {
        return new ExtractOptions(extractor, ReadOptions.STRICT, Optional.empty(), 0, allowEmpty, UTF_8, Set.of());
    }

    public static ExtractOptions of(FormatArguments arguments) {
        return new ExtractOptions(
                arguments.inputFormat(),
                reading(arguments),
                arguments.spanOf("rejects").map(span -> new Name(arguments.text("rejects", ""), span)),
                count(arguments, "maxRejects", Long.MAX_VALUE),
                arguments.isSet("allowEmpty"),
                Charset.forName(arguments.text("nameEncoding", UTF_8.name())),
                settledBy(arguments));
    }

    private static Set<InferenceRequest.Choice> settledBy(FormatArguments arguments) {
        return Stream.concat(CHOICES.keySet().stream(), OF_FOOTER.stream())
                .filter(name -> arguments.spanOf(name).isPresent())
                .map(name -> CHOICES.getOrDefault(name, InferenceRequest.Choice.FOOTER))
                .collect(Collectors.toSet());
    }

    /** For a read in which each line below the header is a row or a bad row, unless the script says otherwise. */
    public ExtractOptions strict() {
        return new ExtractOptions(
                format,
                reading,
                rejectsPath,
                mostRejects,
                allowEmpty,
                nameEncoding,
                Sets.union(settled, Set.of(InferenceRequest.Choice.STRAY_LINES)));
    }

    InferenceRequest request(boolean isFormatGiven) {
        return new InferenceRequest(format, isFormatGiven, reading, settled);
    }

    /** With a rejects file, which {@code locator} finds, it adds that to the script's targets. */
    public Plan.Extract plan(
            List<Field> stored,
            List<Field> virtual,
            List<InputFile> files,
            Targets targets,
            Function<Name, FileFinder.Resolved> locator) {
        ReadOptions how = rejectsPath
                .map(path ->
                        reading.withRejects(targets.addRejects(locator.apply(path), files, mostRejects, path.span())))
                .orElse(reading);
        if (format instanceof Format.Named named) {
            Connectors.input(named).check(named, stored);
        }
        return new Plan.Extract(stored, virtual, format, how);
    }

    /** Throws a {@link JobFailure} if a text is to be null in a column that is not among these. */
    public void checkColumnNulls(List<String> declared) {
        for (String column : reading.table().columnNulls().keySet()) {
            if (!declared.contains(column)) {
                throw JobFailure.user(
                        "columnNulls names " + Excerpts.quote(column) + ", which is not declared.",
                        Suggestions.instead(column, declared));
            }
        }
    }

    public ExtractOptions readingAs(Format other, ReadOptions how) {
        return new ExtractOptions(other, how, rejectsPath, mostRejects, allowEmpty, nameEncoding, settled);
    }

    /** Gives the settings' culture to an extractor that names none. */
    public ExtractOptions under(String setting) {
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
    public boolean isMonthFirst() {
        String own = format instanceof TextFormat text
                ? text.culture()
                : format instanceof Format.Named named
                        ? named.argument("culture").orElse("")
                        : "";
        return TextFormat.isUsual(own.isEmpty() ? reading.culture() : own);
    }

    /** It does not yet name the rejects file. */
    private static ReadOptions reading(FormatArguments arguments) {
        boolean rejects = arguments.spanOf("rejects").isPresent();
        boolean silent = arguments.bits("silent", 0) != 0;
        if (silent && rejects) {
            throw arguments.wrong(
                    "silent",
                    "A bad row can be rejected or passed over silently, but not both.",
                    "Remove the option silent.");
        }
        if (!rejects && arguments.spanOf("maxRejects").isPresent()) {
            throw arguments.wrong("maxRejects", "There is no rejects file.", Wording.of("Add ", Terms.REJECTS, "."));
        }
        ReadOptions.Header header = !arguments.isText() || arguments.bits("header", 0) == 0
                ? ReadOptions.Header.NONE
                : arguments
                                .spanOf("delimiter")
                                .or(() -> arguments.spanOf("widths"))
                                .isPresent()
                        ? ReadOptions.Header.WITH_GIVEN_DELIMITER
                        : ReadOptions.Header.WITH_ANY_DELIMITER;
        return new ReadOptions(
                (int) count(arguments, "skipFirstNRows", 0),
                header,
                silent,
                "",
                "",
                table(arguments),
                missingColumns(arguments),
                null);
    }

    private static ReadOptions.MissingColumns missingColumns(FormatArguments arguments) {
        String wanted = arguments.text("missingColumns", "error");
        if (!wanted.equals("error") && !wanted.equals("null")) {
            throw arguments.wrong(
                    "missingColumns",
                    "A missing column cannot be " + Excerpts.quote(wanted) + ".",
                    "Use \"error\" or \"null\".");
        }
        return wanted.equals("null") ? ReadOptions.MissingColumns.NULL_IN_SOME : ReadOptions.MissingColumns.ERROR;
    }

    private static TableOptions table(FormatArguments arguments) {
        Map<String, List<String>> columnNulls = new HashMap<>();
        for (String pair : arguments.texts("columnNulls")) {
            int sign = pair.lastIndexOf('=');
            if (sign < 0) {
                throw arguments.wrong(
                        "columnNulls",
                        Excerpts.quote(pair) + " names no column.",
                        "Write the column, an equals sign and the text, as in \"rain=-999\".");
            }
            columnNulls
                    .computeIfAbsent(pair.substring(0, sign), column -> new ArrayList<>())
                    .add(pair.substring(sign + 1));
        }
        long lastRows = count(arguments, "skipLastNRows", 0);
        if (lastRows > MOST_LAST_ROWS) {
            throw arguments.wrong(
                    "skipLastNRows",
                    "A footer has at most " + MOST_LAST_ROWS + " rows.",
                    Wording.of("Set the others aside with ", Terms.REJECTS, "."));
        }
        return new TableOptions(
                arguments.texts("skipLines"),
                List.of(),
                arguments.text("footer", ""),
                (int) lastRows,
                arguments.bits("padShortRows", 0) != 0,
                arguments.texts("nullValues"),
                columnNulls,
                false);
    }

    private static long count(FormatArguments arguments, String name, long byDefault) {
        long rows = arguments.bits(name, byDefault);
        if (rows < 0) {
            throw arguments.wrong(name, "The number of rows is negative.", "Use 0 or more.");
        }
        return rows;
    }
}
