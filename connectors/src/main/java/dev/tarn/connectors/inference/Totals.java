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
    /** A row that is both named like a total and the sum of so many others is not so by chance. */
    private static final int ROWS_BEYOND_CHANCE = 10;

    private final String file;
    private final ValueShapes shapes;
    private final Consumer<InferenceWarning> warnings;
    private final ColumnSums sums = new ColumnSums();
    private boolean areAmongRows;
    private long rows;

    /** What a last row that is headed like a total is. */
    enum Reading {
        ROW,
        TOTAL,
        EITHER
    }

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
        rows++;
        if (!areAmongRows && TotalRows.areIn(row.cells())) {
            areAmongRows = true;
            if (sumsIn(row) > 0) {
                warn(row, "but is", Wording.of("Leave such rows out with a WHERE, or they count twice."));
            }
        }
    }

    void noteCell(int column, String cell, ValueShape shape) {
        if (shape.family() == ValueShape.Family.NUMBER) {
            sums.add(column, cell);
        }
    }

    /** One that has the table's fields, and values of their types, needs a sum among them to pass for a total. */
    Reading readingOf(TableRow row, TableBody body) {
        if (row.followsGap()
                || row.cells().size() < body.fields
                || body.judge(row).mismatches() > 0) {
            return Reading.TOTAL;
        }
        long found = sumsIn(row);
        if (found == 0) {
            return Reading.ROW;
        }
        boolean lacksValues = row.filled() < Math.max(body.filled, body.filledWidth);
        return found > 1 || lacksValues || rows >= ROWS_BEYOND_CHANCE ? Reading.TOTAL : Reading.EITHER;
    }

    /** Says that the first of what looked like a footer is taken for a row. */
    void keepFirstOf(List<TableRow> footer, Reading reading) {
        TableRow row = footer.get(0);
        Wording leaveOut = Wording.of("To leave it out, add ", option("skipLastNRows", footer.size()), ".");
        areAmongRows = true;
        if (reading == Reading.ROW) {
            warn(row, "since it is not", leaveOut);
        } else {
            warnings.accept(InferenceWarning.of(
                            file + ":" + (row.line() + 1) + " could be a row, or the total of those above it: "
                                    + Excerpts.quote(row.text()) + ".",
                            Wording.of(leaveOut, " To keep it, add ", option("skipLastNRows", footer.size() - 1), "."))
                    .about(InferenceWarning.Topic.ROW_OR_TOTAL));
        }
    }

    private long sumsIn(TableRow row) {
        List<String> cells = row.cells();
        return IntStream.range(0, cells.size())
                .filter(column -> shapes.of(cells.get(column)).family() == ValueShape.Family.NUMBER
                        && sums.isSum(column, cells.get(column)))
                .count();
    }

    private void warn(TableRow row, String relation, Wording fix) {
        warnings.accept(InferenceWarning.of(
                file + ":" + (row.line() + 1) + " is taken for a row, " + relation + " the sum of those above it: "
                        + Excerpts.quote(row.text()) + ".",
                fix));
    }
}
