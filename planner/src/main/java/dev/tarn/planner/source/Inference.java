package dev.tarn.planner.source;

import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TableOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.csharp.Sites;
import dev.tarn.planner.files.Inferrer;
import java.util.List;
import java.util.Optional;

/** What some files showed of their columns and of how they are to be read, given what the script says. */
public record Inference(InferredSchema schema, ExtractOptions given) {
    /** See {@link Inferrer#infer}. */
    public static Inference of(
            ExtractOptions options,
            boolean isFormatGiven,
            List<InputFile> files,
            Optional<InputFile> likely,
            Inferrer inferrer,
            Span span) {
        InferredSchema schema =
                Sites.blame(span, () -> inferrer.infer(options.request(isFormatGiven), files, likely, Sites.of(span)));
        if (schema.columns().isEmpty()) {
            throw Sites.errorAt(
                    span,
                    files.get(0).name() + " has no rows from which to infer the columns.",
                    Wording.of("Declare them", Terms.HOW_TO_DECLARE, "."));
        }

        for (InferenceWarning warning : schema.warnings()) {
            if (warning.topic() == InferenceWarning.Topic.ROW_OR_TOTAL) {
                throw placed(warning, span);
            }
        }
        return new Inference(schema, options);
    }

    /** Whether the files were read to their ends, and have not even a header. Asking {@link #of} afterwards reads nothing again. */
    public static boolean findsNothing(
            ExtractOptions options, boolean isFormatGiven, List<InputFile> files, Inferrer inferrer, Span span) {
        InferredSchema schema = Sites.blame(
                span, () -> inferrer.infer(options.request(isFormatGiven), files, Optional.empty(), Sites.of(span)));
        return schema.columns().isEmpty() && schema.isComplete();
    }

    public static ScriptError placed(InferenceWarning warning, Span span) {
        return Sites.errorAt(span, warning.message(), warning.fix());
    }

    public List<Field> columns() {
        return schema.columns().stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
    }

    /** Whether the files hold cells, any of which can be read as text, and do not say their columns' types. */
    public boolean isOfCells() {
        return schema.format() instanceof TextFormat
                || (schema.format() instanceof Format.Named named
                        && named.name().equals("Excel"));
    }

    public boolean isByPosition() {
        return schema.format() instanceof TextFormat && schema.reading().header() == ReadOptions.Header.NONE;
    }

    /** What stands for null among numbers is a value in a column that is declared as text. */
    public ExtractOptions options(List<Field> declared) {
        ReadOptions reading = schema.reading();
        TableOptions table = reading.table()
                .keepingNullsOf(name -> given.reading().table().columnNulls().containsKey(name)
                        || declared.stream()
                                .noneMatch(column -> column.name().equalsIgnoreCase(name)
                                        && column.type().kind() == Kind.STRING));
        return given.readingAs(schema.format(), reading.with(reading.header(), table));
    }
}
