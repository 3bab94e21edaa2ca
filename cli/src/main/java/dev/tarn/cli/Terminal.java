package dev.tarn.cli;

/** A job or a file may be someone else's, whose control characters must not reach the terminal. */
final class Terminal {
    private Terminal() {}

    static String line(String text) {
        return text.replaceAll("\\p{Cc}", "·");
    }

    /** Keeps line breaks and tabs. */
    static String lines(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "·");
    }
}
