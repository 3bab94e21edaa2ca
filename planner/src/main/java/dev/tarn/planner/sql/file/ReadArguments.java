package dev.tarn.planner.sql.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.SqlTimeReader;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.source.ExtractOptions;
import dev.tarn.planner.source.FormatArguments;
import dev.tarn.planner.source.FormatParameters;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the options of a function such as {@code read_csv}, under DuckDB's names or EXTRACT's, into the arguments of its format. */
final class ReadArguments {

    private final OptionList options;
    private final FormatArguments arguments;
    private final Map<String, Type> parameters;
    private boolean dropsBadRows;
    private boolean isStrict;

    private ReadArguments(String format, OptionList options) {
        this.options = options;
        arguments = new FormatArguments(format);
        parameters = FormatParameters.forReading(format);
    }

    static ExtractOptions of(String format, OptionList options, GivenColumns columns, Span span) {
        return new ReadArguments(format, options).bind(columns, span);
    }

    private ExtractOptions bind(GivenColumns columns, Span span) {
        // The files' bytes tell the compression, and the columns are as if all rows of all files had been seen.
        options.ignore("compression", "sample_size", "union_by_name", "files_to_sniff");
        options.refuse("store_rejects", "Write rejects = 'bad.csv'.");
        if (arguments.isText()) {
            text();
        } else if (arguments.format().equals("Json")) {
            options.ignore("format", "maximum_object_size");
            options.take("records").ifPresent(records -> records.choice(List.of("auto", "true")));
            options.refuse("ignore_errors", "Write rejects = 'bad.csv', or silent = true.");
        } else if (arguments.format().equals("Excel")) {
            options.take("ignore_errors").ifPresent(option -> give(option, "silent"));
        }
        List<Option> patterns = Stream.of(options.take("dateformat"), options.take("timestampformat"))
                .flatMap(Optional::stream)
                .toList();
        if (!patterns.isEmpty()) {
            give(
                    patterns.get(0)
                            .with(patterns.stream()
                                    .map(ReadArguments::checkedPattern)
                                    .collect(Collectors.joining("\n"))),
                    "dateTimeFormat");
        }
        options.takeFor(arguments, parameters);
        if (arguments.isText() && dropsBadRows) {
            // Unless the call says otherwise, a row of another width is then a bad one, and no reason for more columns.
            arguments.add("padShortRows", List.of(Expr.Constant.of(false)), span);
        }
        if (isStrict) {
            arguments.add("looseQuotes", List.of(Expr.Constant.of(false)), span);
        }
        ExtractOptions given = ExtractOptions.of(arguments);
        ExtractOptions bound = isStrict || columns.all().isPresent() ? given.strict() : given;
        return dropsBadRows ? bound.readingAs(bound.format(), bound.reading().withRejects(ReadOptions.NOWHERE)) : bound;
    }

    private void text() {
        options.ignore("parallel", "buffer_size", "max_line_size", "maximum_line_size", "new_line");
        isStrict = options.flag("strict_mode", false);
        Map.of(
                        "delim",
                        "delimiter",
                        "sep",
                        "delimiter",
                        "skip",
                        "skipFirstNRows",
                        "nullstr",
                        "nullValues",
                        "null_padding",
                        "padShortRows")
                .forEach((name, parameter) -> options.take(name).ifPresent(option -> give(option, parameter)));
        Optional<Option> quote = options.take("quote");
        quote.ifPresent(option -> {
            if (option.text().isEmpty()) {
                give(option.with(Expr.Constant.of(false)), "quoting");
            } else {
                give(option, "quoteCharacter");
            }
        });
        options.take("escape")
                .filter(escape ->
                        !List.of("", quote.map(Option::text).orElse("\"")).contains(escape.text()))
                .ifPresent(escape -> give(escape, "quoteEscape"));
        options.take("decimal_separator")
                .filter(mark -> mark.choice(List.of(".", ",")).equals(","))
                .ifPresent(mark -> give(mark.with("de-DE"), "culture"));
        dropsBadRows = options.flag("ignore_errors", false);
    }

    private void give(Option option, String parameter) {
        OptionList.give(option, arguments, parameter, requireNonNull(parameters.get(parameter)));
    }

    private static String checkedPattern(Option option) {
        if (!option.text().contains("%") || option.text().lines().count() > 1) {
            throw option.wrong("is no pattern of a date", "Write one such as '%d/%m/%Y'.");
        }
        Sites.blame(option.span(), () -> SqlTimeReader.patternOf(option.text()));
        return option.text();
    }
}
