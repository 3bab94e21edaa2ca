package dev.tarn.connectors.inference;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.connectors.text.TotalRows;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.Wording;
import dev.tarn.core.format.InferenceWarning;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Tells, in one file, the rows that are totals from those that are only headed so. */
final class Totals {
    private final String file;
    private final ValueShapes shapes;
    private final Consumer<InferenceWarning> warnings;
    private final ColumnSums sums = new ColumnSums();
    private boolean areAmongRows;

    Totals(String file, ValueShapes shapes, Consumer<InferenceWarning> warnings) {
        this.file = file;
        this.shapes = shapes;
        this.warnings = warnings;
    }

    boolean areAmongRows() {
        return areAmongRows;
    }

    /** Of a row of data, before its cells. A reader could not find a subtotal beyond the sample, so none is left out. */
    void noteRow(TableRow row) {
        if (!areAmongRows && TotalRows.areIn(row.cells())) {
            areAmongRows = true;
            if (hasSum(row)) {
                warn(row, "but is", Wording.of("Leave such rows out with a WHERE, or they count twice."));
            }
        }
    }

    void noteCell(int column, String cell, ValueShape shape) {
        if (shape.family() == ValueShape.Family.NUMBER) {
            sums.add(column, cell);
        }
    }

    /**
     * Whether the first of a file's last lines, which look like a footer, is a row after all. One that has all its
     * values, as any other might, needs a sum among them to pass for a total.
     */
    boolean keepsFirstOf(List<TableRow> footer, TableBody body) {
        TableRow row = footer.get(0);
        boolean isData = TotalRows.areIn(row.cells())
                && !row.followsGap()
                && row.filled() >= Math.max(body.filled, body.filledWidth)
                && body.judge(row).mismatches() == 0
                && !hasSum(row);
        if (isData) {
            warn(
                    row,
                    "since it is not",
                    Wording.of("To leave it out, add ", option("skipLastNRows", footer.size()), "."));
        }
        return isData;
    }

    private boolean hasSum(TableRow row) {
        List<String> cells = row.cells();
        return IntStream.range(0, cells.size())
                .anyMatch(column -> shapes.of(cells.get(column)).family() == ValueShape.Family.NUMBER
                        && sums.isSum(column, cells.get(column)));
    }

    private void warn(TableRow row, String relation, Wording fix) {
        warnings.accept(InferenceWarning.of(
                file + ":" + (row.line() + 1) + " is taken for a row, " + relation + " the sum of those above it: "
                        + Excerpts.quote(row.text()) + ".",
                fix));
    }
}
