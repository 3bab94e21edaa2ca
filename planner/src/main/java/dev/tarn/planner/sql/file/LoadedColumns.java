package dev.tarn.planner.sql.file;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.parser.ScriptError;
import dev.tarn.parser.Span;
import dev.tarn.planner.source.Inference;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The columns of a table that files are loaded into. The files are read in these types, so that {@code 007} stays a text.
 *
 * @param columns those that the files' own columns fill
 * @param allNames of the table's columns, any of which a folder may fill
 * @param areListed whether the statement lists them, so that the files' own names do not count
 * @param ignoresExtra whether the files may have others too
 */
public record LoadedColumns(List<Field> columns, List<String> allNames, boolean areListed, boolean ignoresExtra) {

    /** A null is for the table's constraints to refuse, which show the whole row. */
    public LoadedColumns {
        columns = columns.stream()
                .map(column -> new Field(column.name(), column.type().orNull()))
                .toList();
    }

    /** The files' columns, with the names and types of those that they fill. */
    List<Field> over(Inference inference, Span span) {
        // A type that was guessed for a column which is then ignored would reject good rows.
        List<Field> found = inference.isOfCells()
                ? inference.columns().stream()
                        .map(column -> new Field(column.name(), Type.STRING.orNull()))
                        .toList()
                : inference.columns();
        if (!inference.isByPosition() && !areListed) {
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
                        ? columns.get(index)
                        : new Field("$extra" + index, found.get(index).type()))
                .toList();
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
        return own.orElse(column);
    }
}
