package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a result in {@link ResultFormat#CSV} back as the texts of its values. */
public final class CsvRows implements Closeable {
    private static final int END = -1;

    private final Reader text;
    private final char[] buffer = new char[32 << 10];
    private final StringBuilder field = new StringBuilder();
    private int at;
    private int filled;

    /** It passes over the header. */
    public CsvRows(QueryResult.Content content) throws IOException {
        text = new InputStreamReader(content.open(), UTF_8);
        next();
    }

    /** Empty after the last row. A null value is null. */
    public Optional<List<@Nullable String>> next() throws IOException {
        int next = read();
        if (next == END) {
            return Optional.empty();
        }
        List<@Nullable String> row = new ArrayList<>();
        while (readField(next, row) == ',') {
            next = read();
        }
        return Optional.of(row);
    }

    /** Returns what follows the field. */
    private int readField(int first, List<@Nullable String> row) throws IOException {
        field.setLength(0);
        int next = first;
        if (first == '"') {
            // A quote is the field's end unless another follows it.
            for (next = read(); next != END && (next != '"' || (next = read()) == '"'); next = read()) {
                field.append((char) next);
            }
        }
        for (; next != ',' && next != '\n' && next != END; next = read()) {
            field.append((char) next);
        }
        row.add(first == '"' || !field.isEmpty() ? field.toString() : null);
        return next;
    }

    private int read() throws IOException {
        if (at == filled) {
            at = 0;
            filled = Math.max(0, text.read(buffer));
        }
        return at < filled ? buffer[at++] : END;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
