package dev.tarn.cli.print;

import dev.tarn.engine.CsvRows;
import dev.tarn.engine.QueryResult;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The first rows of a result as cells. They are read once to be measured and again to be printed, and so are never held. */
record Grid(QueryResult result, QueryResult.Content content, long rows, Function<@Nullable String, String> spelling) {
    interface RowAction {
        void accept(List<String> cells) throws IOException;
    }

    List<String> names() {
        return result.columns().stream()
                .map(column -> spelling.apply(column.name()))
                .toList();
    }

    boolean isNumber(int column) {
        return result.columns().get(column).isNumber();
    }

    /** Of each column's widest cell, with its name among them. */
    int[] widths() throws IOException {
        int[] widths = names().stream().mapToInt(Cells::width).toArray();
        forEachRow(cells -> Arrays.setAll(widths, column -> Math.max(widths[column], Cells.width(cells.get(column)))));
        return widths;
    }

    void forEachRow(RowAction action) throws IOException {
        try (var csv = new CsvRows(content)) {
            for (long row = 0; row < rows; row++) {
                List<@Nullable String> values =
                        csv.next().orElseThrow(() -> new EOFException("the rows were cut short"));
                action.accept(values.stream().map(spelling).toList());
            }
        }
    }
}
