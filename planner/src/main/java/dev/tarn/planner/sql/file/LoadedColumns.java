package dev.tarn.planner.sql.file;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.type.Field;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The columns of a table that files are loaded into. The files are read in these types, so that {@code 007} stays a text.
 *
 * @param areListed whether the statement lists them, so that the files' own names do not count
 * @param ignoresExtra whether the files may have others too
 */
public record LoadedColumns(List<Field> columns, boolean areListed, boolean ignoresExtra) {
    private static final Pattern DOUBT_OF_HEADER = Pattern.compile("is taken for (the|its) header");
    /** The files' columns, with the names and types of those that they fill. */
    List<Field> over(List<Field> found, boolean haveNames, Span span) {
        if (haveNames && !areListed) {
            List<Field> matched =
                    found.stream().map(column -> named(column, span)).toList();
            if (found.stream().noneMatch(column -> find(column).isPresent())) {
                throw new ScriptError(span, "The files have none of the table's columns.", listingFix());
            }
            return matched;
        }
        if (found.size() < columns.size() || (found.size() > columns.size() && !ignoresExtra)) {
            throw new ScriptError(
                    span,
                    "The files have " + found.size() + " columns, for " + columns.size() + " of the table's.",
                    listingFix());
        }
        return IntStream.range(0, found.size())
                .mapToObj(index -> index < columns.size()
                        ? new Field(
                                columns.get(index).name(),
                                columns.get(index).type().orNull())
                        : new Field("$extra" + index, found.get(index).type()))
                .toList();
    }

    /** A first line with the table's names is a header. Any other doubt is an error, since a row left out now is never loaded. */
    void settleHeader(List<Field> found, List<ScriptError> warnings) {
        List<ScriptError> doubts = warnings.stream()
                .filter(warning -> DOUBT_OF_HEADER.matcher(warning.problem()).find())
                .toList();
        if (!doubts.isEmpty() && found.stream().noneMatch(column -> find(column).isPresent())) {
            throw doubts.get(0);
        }
        warnings.removeAll(doubts);
    }

    private static String listingFix() {
        return "List after the table the columns that the files have, in their order.";
    }

    private Optional<Field> find(Field column) {
        return columns.stream()
                .filter(own -> own.name().equalsIgnoreCase(column.name()))
                .findFirst();
    }

    private Field named(Field column, Span span) {
        Optional<Field> own = find(column);
        if (own.isEmpty() && !ignoresExtra) {
            throw new ScriptError(
                    span,
                    "The files have a column " + Excerpts.quote(column.name())
                            + ", and the table has none of that name.",
                    "Add it with ALTER TABLE, or give the option ignore_extra_columns. If it is no name, give header false.");
        }
        return own.map(field -> new Field(field.name(), field.type().orNull())).orElse(column);
    }
}
