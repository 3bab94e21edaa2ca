package dev.tarn.core.value;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.BadValue;
import org.jspecify.annotations.Nullable;

/** Cuts the text of a list, a struct or a map into its items. Those that are nested themselves are left as they are. */
final class NestedText {
    private static final String OPENING = "[{(";
    private static final String CLOSING = "]})";

    private final byte[] text;
    private int at;
    private int end;

    NestedText(byte[] text, int from, int to) {
        this.text = text;
        at = Ascii.skipSpaces(text, from, to);
        end = Ascii.trimEnd(text, at, to);
    }

    boolean startsWith(char bracket) {
        return at < end && text[at] == bracket;
    }

    /** Returns whether there is an item. */
    boolean open(char opening, char closing) {
        if (!startsWith(opening) || text[--end] != closing) {
            throw malformed();
        }
        at = Ascii.skipSpaces(text, at + 1, end);
        return at < end;
    }

    /** Passes the comma, and returns whether there was one. */
    boolean next() {
        return at++ < end;
    }

    @Nullable
    Bytes item() {
        return readUpTo(',');
    }

    Bytes key(char separator) {
        Bytes key = readUpTo(separator);
        if (key == null || !next()) {
            throw malformed();
        }
        return key;
    }

    private @Nullable Bytes readUpTo(char separator) {
        int start = Ascii.skipSpaces(text, at, end);
        var item = new Bytes();
        int depth = 0;
        int quote = 0;
        int kept = 0;
        for (at = start; at < end && (text[at] != separator || depth > 0 || quote != 0); at++) {
            byte next = text[at];
            if (next == '\\' && at + 1 < end && (quote != 0 || isQuote(text[at + 1]))) {
                (depth > 0 ? item.appendByte(next) : item).appendByte(text[++at]);
            } else if (quote == 0 ? isQuote(next) : next == quote) {
                quote = quote == 0 ? next : 0;
                item.append(text, at, Math.min(depth, 1));
            } else {
                depth += quote != 0
                        ? 0
                        : OPENING.indexOf(next) >= 0 ? 1 : depth > 0 && CLOSING.indexOf(next) >= 0 ? -1 : 0;
                item.appendByte(next);
            }
            kept = Ascii.skipSpaces(text, at, at + 1) == at ? item.length() : kept;
        }
        if (depth > 0 || quote != 0) {
            throw malformed();
        }
        item.setLength(kept);
        return Ascii.spells(text, start, Ascii.trimEnd(text, start, at), "null") ? null : item;
    }

    private static boolean isQuote(byte character) {
        return character == '"' || character == '\'';
    }

    private static BadValue malformed() {
        return new BadValue("is not written like [1, 2], {'a': 1} or {k=v}");
    }
}
