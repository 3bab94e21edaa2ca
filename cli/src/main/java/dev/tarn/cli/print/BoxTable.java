package dev.tarn.cli.print;

import dev.tarn.engine.QueryResult;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A result in a frame, with as many of its first rows and columns as fit a screen. */
final class BoxTable {
    /** The frame, the header, the count of rows, and the shell's timing and prompt. */
    private static final int OTHER_LINES = 9;

    private static final int FEWEST_ROWS = 3;

    /** A bar and two spaces. */
    private static final int BETWEEN = 3;

    /** Rather than cut a column to less than this, the table leaves columns out. */
    private static final int NARROWEST = 12;

    private final Grid grid;
    private final Writer out;
    private final List<String> types;

    /** Of the columns that are shown. */
    private final int[] widths;

    private BoxTable(Grid grid, int screenColumns, Writer out) throws IOException {
        this.grid = grid;
        this.out = out;
        types = grid.result().columns().stream()
                .map(column -> shortName(column.type()))
                .toList();
        int[] wanted = grid.widths();
        int[] least = IntStream.range(0, wanted.length)
                // A number with digits missing would mislead.
                .map(column -> grid.isNumber(column) ? Math.max(NARROWEST, wanted[column]) : NARROWEST)
                .toArray();
        Arrays.setAll(wanted, column -> Math.max(wanted[column], Cells.width(types.get(column))));
        widths = fitted(wanted, least, screenColumns - 1);
    }

    static void print(QueryResult result, QueryResult.Content content, Screen screen, Writer out) throws IOException {
        long rows = Math.min(
                result.rows(),
                screen.equals(Screen.ENDLESS) ? Long.MAX_VALUE : Math.max(FEWEST_ROWS, screen.rows() - OTHER_LINES));
        new BoxTable(new Grid(result, content, rows, Cells::plain), screen.columns(), out).print();
    }

    private static String shortName(String type) {
        return Cells.plain(
                type.replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ").toLowerCase(Locale.ROOT));
    }

    /** Takes as many columns as have room for their least widths, and then widens the narrowest first. */
    private static int[] fitted(int[] wanted, int[] least, int room) {
        int[] widths = new int[wanted.length];
        long left = room;
        int shown = 0;
        for (; shown < wanted.length; shown++) {
            widths[shown] = Math.min(wanted[shown], least[shown]);
            if (shown > 0 && widths[shown] + BETWEEN > left) {
                break;
            }
            left -= widths[shown] + BETWEEN;
        }
        List<Integer> byNeed = IntStream.range(0, shown)
                .boxed()
                .sorted(Comparator.comparingInt(column -> wanted[column] - widths[column]))
                .toList();
        for (int place = 0; place < shown; place++) {
            int column = byNeed.get(place);
            int more = (int) Math.max(0, Math.min(wanted[column] - widths[column], left / (shown - place)));
            widths[column] += more;
            left -= more;
        }
        return Arrays.copyOf(widths, shown);
    }

    private void print() throws IOException {
        rule("┌", "┬", "┐");
        line(grid.names());
        line(types);
        if (grid.rows() > 0) {
            rule("├", "┼", "┤");
            grid.forEachRow(this::line);
        }
        rule("└", "┴", "┘");
        out.append(count(grid.result().rows(), "row", grid.rows()));
        if (widths.length < types.size()) {
            out.append(", ").append(count(types.size(), "column", widths.length));
        }
        out.append('\n');
    }

    private static String count(long all, String noun, long shown) {
        return String.format(Locale.ROOT, "%,d %s%s", all, noun, all == 1 ? "" : "s")
                + (shown < all ? " (first " + shown + " shown)" : "");
    }

    private void rule(String left, String middle, String right) throws IOException {
        out.append(IntStream.of(widths)
                .mapToObj(width -> "─".repeat(width + 2))
                .collect(Collectors.joining(middle, left, right + "\n")));
    }

    private void line(List<String> cells) throws IOException {
        for (int column = 0; column < widths.length; column++) {
            String cell = Cells.cut(cells.get(column), widths[column]);
            out.append("│ ")
                    .append(Cells.padded(cell, widths[column], grid.isNumber(column)))
                    .append(' ');
        }
        out.append("│\n");
    }
}
