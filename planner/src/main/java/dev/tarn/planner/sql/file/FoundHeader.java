package dev.tarn.planner.sql.file;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.file.MisplacedName;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferenceWarning;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.source.Inference;
import java.util.List;

/** Holds the header that an inference found against the columns that a statement gives. */
record FoundHeader(Inference inference, GivenColumns given, Span span) {
    private List<String> names() {
        return inference.columns().stream().map(Field::name).toList();
    }

    void checkOrder() {
        if (inference.isOfCells() && !inference.isByPosition()) {
            MisplacedName.firstIn(names(), given.namesByPosition()).ifPresent(misplaced -> {
                throw new ScriptError(span, misplaced.message(), MisplacedName.FIX);
            });
        }
    }

    /**
     * Where all the columns are given, a line with their names is a header. Any other doubt of it is an error, since a row that
     * a load leaves out is never loaded.
     */
    List<InferenceWarning> warningsLeft() {
        List<InferenceWarning> warnings = inference.schema().warnings();
        if (given.complete().isEmpty()) {
            return warnings;
        }
        List<Field> columns = given.complete().orElseThrow();
        if (columns.stream().noneMatch(column -> names().stream().anyMatch(column.name()::equalsIgnoreCase))) {
            warnings.stream().filter(FoundHeader::isDoubt).findFirst().ifPresent(doubt -> {
                throw Inference.placed(doubt, span);
            });
            refuseIfRowOf(columns);
        }
        return warnings.stream().filter(warning -> !isDoubt(warning)).toList();
    }

    private static boolean isDoubt(InferenceWarning warning) {
        return warning.topic() == InferenceWarning.Topic.ROW_AS_HEADER;
    }

    /** A line is taken for a header if it does not fit the types below it, but any line fits columns of text. */
    private void refuseIfRowOf(List<Field> columns) {
        if (inference.schema().format() instanceof TextFormat
                && !inference.isByPosition()
                && !inference.given().settled().contains(InferenceRequest.Choice.HEADER)
                && columns.stream().allMatch(column -> column.type().kind() == Kind.STRING)) {
            throw new ScriptError(
                    span,
                    "The first line has none of the columns' names, so it could be a header or a row: "
                            + Excerpts.list(names()) + ".",
                    "Say which it is, with header = true or header = false.");
        }
    }
}
