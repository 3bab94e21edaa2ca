package dev.tarn.core.scalar;

public final class Ascii {
    private Ascii() {}

    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    public static boolean isLetter(int character) {
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    }

    static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    public static int skipSpaces(byte[] text, int from, int to) {
        while (from < to && isSpace(text[from])) {
            from++;
        }
        return from;
    }

    public static int skipDigits(byte[] text, int from, int to) {
        while (from < to && isDigit(text[from])) {
            from++;
        }
        return from;
    }

    static int skipSign(byte[] text, int from, int to) {
        return from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
    }

    public static int trimEnd(byte[] text, int from, int to) {
        while (to > from && isSpace(text[to - 1])) {
            to--;
        }
        return to;
    }

    /** Whether the text is the lower-case word, in any case. */
    public static boolean spells(byte[] text, int from, int to, String word) {
        return to - from == word.length() && starts(text, from, to, word);
    }

    /** Whether the lower-case word starts with the text, in any case. */
    static boolean starts(byte[] text, int from, int to, String word) {
        for (int at = from; at < to; at++) {
            if (at - from == word.length() || !isLetter(text[at]) || (text[at] | 0x20) != word.charAt(at - from)) {
                return false;
            }
        }
        return true;
    }
}
