package dev.tarn.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.QueryResult;
import dev.tarn.engine.ResultFormat;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Prints one job's results, one after another. */
public final class ResultPrinter implements QueryResult.Reader {
    private static final int BUFFER_BYTES = 128 << 10;

    private final PrintFormat format;
    private final Screen screen;
    private final OutputStream out;
    private boolean hasPrinted;

    /** A table is fitted to the screen. The stream is flushed, and never closed. */
    public ResultPrinter(PrintFormat format, Screen screen, OutputStream out) {
        this.format = format;
        this.screen = screen;
        this.out = out;
    }

    public ResultFormat encoding() {
        return format.encoding();
    }

    @Override
    public void read(QueryResult result, QueryResult.Content content) throws IOException {
        if (format == PrintFormat.TABLE || format == PrintFormat.MARKDOWN) {
            var text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            text.append(hasPrinted ? "\n" : "");
            layOut(result, content, text);
            text.flush();
        } else {
            copy(content);
        }
        hasPrinted = true;
    }

    private void layOut(QueryResult result, QueryResult.Content content, Writer text) throws IOException {
        if (format == PrintFormat.MARKDOWN) {
            MarkdownTable.print(result, content, text);
        } else if (result.isPlan() && result.columns().size() == 1) {
            new Grid(result, content, result.rows(), Cells::plain)
                    .forEachRow(line -> text.append(line.get(0)).append('\n'));
        } else {
            // A part of a plan is of no use.
            BoxTable.print(result, content, result.isPlan() ? Screen.ENDLESS : screen, text);
        }
    }

    private void copy(QueryResult.Content content) throws IOException {
        try (InputStream rows = content.open()) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count = rows.read(buffer); count >= 0; count = rows.read(buffer)) {
                out.write(buffer, 0, count);
            }
        }
        out.flush();
    }
}
