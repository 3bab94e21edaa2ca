package dev.tarn.cli.print;

import java.util.regex.Pattern;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** A value as a cell of a table shows it. It may be anyone's text, and so must not act on a terminal or a page. */
final class Cells {
    private static final String NULL = "NULL";
    private static final String CUT = "…";

    /** An underscore inside a word means nothing, and an address would become a link. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*\\[\\]<>|&~$@]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|:(?=//)|(?<=(?i:www))\\.");

    private Cells() {}

    static String plain(@Nullable String value) {
        if (value == null) {
            return NULL;
        }
        if (isPrintableAscii(value)) {
            return value;
        }
        var shown = new StringBuilder();
        value.codePoints().forEach(next -> {
            if (isControl(next)) {
                shown.append(escape(next));
            } else {
                shown.appendCodePoint(next);
            }
        });
        return shown.toString();
    }

    static String markdown(@Nullable String value) {
        String text = plain(value);
        return mayHoldMarkup(text) ? MARKUP.matcher(text).replaceAll("\\\\$0") : text;
    }

    /** It spares most words, numbers and dates the pattern, which is slow. */
    private static boolean mayHoldMarkup(String text) {
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            boolean isPoint = next == '.' && at > 0 && Character.isDigit(text.charAt(at - 1));
            if (!Character.isLetterOrDigit(next) && next != ' ' && next != '-' && next != ':' && !isPoint) {
                return true;
            }
        }
        return false;
    }

    private static boolean isPrintableAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < ' ' || text.charAt(at) > '~') {
                return false;
            }
        }
        return true;
    }

    /** Besides the controls proper, these break a line or turn the direction of what follows them. */
    private static boolean isControl(int character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    private static String escape(int control) {
        return switch (control) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> (control <= 0xFF ? "\\x%02X" : "\\u%04X").formatted(control);
        };
    }

    /** The columns that a terminal gives it: two for a wide character, and none for an accent. */
    static int width(String cell) {
        return isPrintableAscii(cell)
                ? cell.length()
                : cell.codePoints().map(Cells::width).sum();
    }

    private static int width(int character) {
        return Math.max(0, WCWidth.wcwidth(character));
    }

    /** It is left as it is if it is wider. */
    static String padded(String cell, int width, boolean toTheRight) {
        String padding = " ".repeat(Math.max(0, width - width(cell)));
        return toTheRight ? padding + cell : cell + padding;
    }

    static String cut(String cell, int width) {
        if (width(cell) <= width) {
            return cell;
        }
        int end = 0;
        for (int used = width(cell.codePointAt(0)); used < width; used += width(cell.codePointAt(end))) {
            end = cell.offsetByCodePoints(end, 1);
        }
        return cell.substring(0, end) + CUT;
    }
}
