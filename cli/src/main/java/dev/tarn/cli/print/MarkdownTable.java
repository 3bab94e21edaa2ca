package dev.tarn.cli.print;

import dev.tarn.engine.QueryResult;
import java.io.IOException;
import java.io.Writer;
import java.util.stream.IntStream;

/** All the rows of a result, as a table of GitHub's Markdown. */
final class MarkdownTable {
    private static final int NARROWEST = 3;

    /** One long value must not swell every row. */
    private static final int WIDEST_PADDING = 60;

    private MarkdownTable() {}

    static void print(QueryResult result, QueryResult.Content content, Writer out) throws IOException {
        var grid = new Grid(result, content, result.rows(), Cells::markdown);
        int[] widths = IntStream.of(grid.widths())
                .map(width -> Math.max(NARROWEST, Math.min(width, WIDEST_PADDING)))
                .toArray();
        Grid.RowAction line = cells -> {
            for (int column = 0; column < widths.length; column++) {
                out.append("| ")
                        .append(Cells.padded(cells.get(column), widths[column], grid.isNumber(column)))
                        .append(' ');
            }
            out.append("|\n");
        };
        line.accept(grid.names());
        line.accept(IntStream.range(0, widths.length)
                .mapToObj(column -> "-".repeat(widths[column] - 1) + (grid.isNumber(column) ? ":" : "-"))
                .toList());
        grid.forEachRow(line);
    }
}
