package dev.tarn.connectors.text;

import dev.tarn.core.file.TextFormat;
import dev.tarn.core.scalar.Ascii;
import java.util.Arrays;

/** Knows the rows that hold only separators, which is how a spreadsheet saves an empty one. */
final class EmptyRows {
    private final byte[] delimiter;
    private final boolean quoting;

    EmptyRows(TextFormat format) {
        delimiter = format.dialect().delimiterBytes();
        quoting = format.quoting();
    }

    /** If so, a row with that first byte is not empty. */
    boolean startsValue(byte first) {
        return first > '"' && delimiter.length > 0 && first != delimiter[0];
    }

    /** Its fields may be spaces, or {@code ""}. */
    boolean isEmpty(byte[] bytes, int from, int to) {
        if (from < to && startsValue(bytes[from])) {
            return false;
        }
        int at = from;
        while (delimiter.length > 0) {
            if (quoting && to - at >= 2 && bytes[at] == '"' && bytes[at + 1] == '"') {
                at += 2;
            }
            while (at < to && bytes[at] == ' ' && delimiter[0] != ' ') {
                at++;
            }
            if (at == to
                    || !Arrays.equals(bytes, at, Math.min(to, at + delimiter.length), delimiter, 0, delimiter.length)) {
                return at == to;
            }
            at += delimiter.length;
        }
        return Ascii.skipSpaces(bytes, from, to) == to;
    }
}
