package dev.tarn.core.error;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Collectors;

/** Shows a user's value inside a message. */
public final class Excerpts {
    private static final int LONGEST = 120;
    private static final int LONGEST_TEXT = 1000;
    /** How many values a message lists. */
    public static final int MOST = 30;

    private Excerpts() {}

    /** Quotes the value, cut short, with control characters spelled out so that they cannot drive a terminal. */
    public static String quote(String value) {
        var shown = new StringBuilder("\"");
        value.codePoints().limit(LONGEST).forEach(character -> shown.append(visible(character)));
        return shown.append(value.codePointCount(0, value.length()) > LONGEST ? "…\"" : "\"")
                .toString();
    }

    /** As {@link #quote}, for a text that is part of the message, and may be longer. */
    public static String unquoted(String text) {
        var shown = new StringBuilder();
        text.codePoints().limit(LONGEST_TEXT).forEach(character -> shown.append(visible(character)));
        return shown.append(text.codePointCount(0, text.length()) > LONGEST_TEXT ? "…" : "")
                .toString();
    }

    public static String quote(byte[] utf8, int from, int to) {
        return quote(new String(utf8, from, Math.min(to - from, 4 * LONGEST + 1), UTF_8));
    }

    public static String list(List<String> values) {
        return values.stream().limit(MOST).map(Excerpts::quote).collect(Collectors.joining(", "))
                + (values.size() > MOST ? " and more" : "");
    }

    private static String visible(int character) {
        return switch (character) {
            case '\t' -> "\\t";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            default ->
                Character.isISOControl(character) || Character.getType(character) == Character.FORMAT
                        ? "\\u%04X".formatted(character)
                        : Character.toString(character);
        };
    }
}
