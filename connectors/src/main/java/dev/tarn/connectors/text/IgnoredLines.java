package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.file.TableOptions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Knows the lines of one file that are no rows: comments, those that the script lists, and its header when that comes again. */
final class IgnoredLines {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final byte[] comment;
    private final List<byte[]> texts;
    private final List<byte[]> strays;

    IgnoredLines(TextColumns columns, TableOptions options) {
        comment = columns.format().dialect().comment().getBytes(UTF_8);
        strays = options.strayLines().stream().map(text -> text.getBytes(UTF_8)).toList();
        // In a file of one column, a value may well be its column's name.
        texts = Stream.concat(
                        options.skipLines().stream(), columns.header().stream().filter(header -> columns.width() > 1))
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    boolean isEmpty() {
        return comment.length == 0 && texts.isEmpty() && strays.isEmpty();
    }

    boolean isComment(byte[] bytes, int from, int to) {
        return comment.length > 0 && startsWith(bytes, from, to, comment);
    }

    boolean has(byte[] bytes, int from, int to) {
        // Files that were joined end to end each bring their mark.
        int start = bytes[from] == BYTE_ORDER_MARK[0] && startsWith(bytes, from, to, BYTE_ORDER_MARK)
                ? from + BYTE_ORDER_MARK.length
                : from;
        return isAmong(texts, bytes, start, to) || isComment(bytes, start, to);
    }

    /** Such a line is a bad row. */
    boolean isStray(byte[] bytes, int from, int to) {
        return isAmong(strays, bytes, from, to);
    }

    private static boolean isAmong(List<byte[]> lines, byte[] bytes, int from, int to) {
        for (int index = 0; index < lines.size(); index++) {
            byte[] text = lines.get(index);
            if (text.length == to - from && startsWith(bytes, from, to, text)) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsWith(byte[] bytes, int from, int to, byte[] text) {
        return Arrays.equals(bytes, from, Math.min(to, from + text.length), text, 0, text.length);
    }
}
