package dev.tarn.connectors.jdbc;

import dev.tarn.core.bytes.Bytes;

/** The text form of PostgreSQL's {@code COPY}: a line for each row, tabs between its values, and backslashes before those. */
final class CopyText {
    private CopyText() {}

    static void appendNull(Bytes target) {
        target.appendByte('\\').appendByte('N');
    }

    static boolean isNull(byte[] row, int start) {
        return row[start] == '\\' && row[start + 1] == 'N';
    }

    static void appendEscaped(byte[] text, int from, int length, Bytes target) {
        byte[] out = target.reserve(2L * length);
        int end = target.length();
        for (int at = from; at < from + length; at++) {
            byte next = text[at];
            if (next == '\\' || next == '\t' || next == '\n' || next == '\r') {
                out[end++] = '\\';
                next = next == '\\' ? next : (byte) (next == '\t' ? 't' : next == '\n' ? 'n' : 'r');
            }
            out[end++] = next;
        }
        target.setLength(end);
    }

    /** What the letter after a backslash stands for. */
    static byte unescaped(byte letter) {
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'v' -> 0x0B;
            default -> letter;
        };
    }

    /** Of a whole value that is not null. */
    static String unescaped(String value) {
        var text = new StringBuilder(value.length());
        int at = 0;
        while (at < value.length()) {
            char next = value.charAt(at++);
            text.append(next == '\\' ? (char) unescaped((byte) value.charAt(at++)) : next);
        }
        return text.toString();
    }
}
