package dev.tarn.functions.dotnet.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.runtime.Member;
import org.jspecify.annotations.Nullable;

/** U-SQL's LIKE, read straight from the pattern. A character is a code point, and an unclosed [ is itself. */
public final class Like {
    private static final int NO_ESCAPE = -1;
    private static final int MISMATCH = -1;

    private Like() {}

    @Member(value = "static bool string.op_Like(string text, string pattern)", total = true)
    public static boolean like(@Nullable Bytes text, @Nullable Bytes pattern) {
        return text != null && pattern != null && matches(text, pattern, NO_ESCAPE);
    }

    @Member(value = "static bool string.op_Like(string text, string pattern, char escape)", total = true)
    public static boolean like(@Nullable Bytes text, @Nullable Bytes pattern, char escape) {
        return text != null && pattern != null && matches(text, pattern, escape);
    }

    /** Only the latest % is ever retried, as it can absorb whatever an earlier one could. That bounds the work. */
    private static boolean matches(Bytes text, Bytes pattern, int escape) {
        byte[] bytes = text.array();
        int at = 0;
        int step = 0;
        int retryAt = 0;
        int retryStep = MISMATCH;
        while (at < text.length()) {
            if (isPercent(pattern, step, escape)) {
                retryStep = ++step;
                if (step == pattern.length()) {
                    return true;
                }
                retryAt = nextCandidate(text, at, pattern.array()[step], escape);
                at = retryAt;
                continue;
            }
            step = consume(pattern, step, escape, Utf8.codePointAt(bytes, at));
            if (step != MISMATCH) {
                at += Utf8.width(bytes[at]);
            } else if (retryStep == MISMATCH) {
                return false;
            } else {
                retryAt = nextCandidate(text, retryAt + Utf8.width(bytes[retryAt]), pattern.array()[retryStep], escape);
                at = retryAt;
                step = retryStep;
            }
        }
        while (isPercent(pattern, step, escape)) {
            step++;
        }
        return step == pattern.length();
    }

    /** Where the pattern's element that starts with this byte could match. A literal's first byte is inside no character. */
    private static int nextCandidate(Bytes text, int from, byte first, int escape) {
        boolean isLiteral =
                first != '%' && first != '_' && first != '[' && first != escape && (first >= 0 || escape < 0x80);
        return isLiteral ? Words.indexOf(text.array(), from, text.length(), first) : from;
    }

    private static boolean isPercent(Bytes pattern, int step, int escape) {
        return step < pattern.length() && pattern.array()[step] == '%' && escape != '%';
    }

    /** Where the pattern goes on if its element at {@code step} accepts the character. */
    private static int consume(Bytes pattern, int step, int escape, int character) {
        if (step == pattern.length()) {
            return MISMATCH;
        }
        byte[] bytes = pattern.array();
        int literal = skipEscape(pattern, step, escape);
        if (literal == step && bytes[step] == '_') {
            return step + 1;
        }
        if (literal == step && bytes[step] == '[') {
            int close = endOfSet(pattern, step + 1, escape);
            if (close < pattern.length()) {
                return inSet(pattern, step + 1, close, escape, character) ? close + 1 : MISMATCH;
            }
        }
        return Utf8.codePointAt(bytes, literal) == character ? after(bytes, literal) : MISMATCH;
    }

    private static int endOfSet(Bytes pattern, int from, int escape) {
        int at = from;
        while (at < pattern.length() && pattern.array()[at] != ']') {
            at = after(pattern.array(), skipEscape(pattern, at, escape));
        }
        return at;
    }

    private static boolean inSet(Bytes pattern, int from, int close, int escape, int character) {
        byte[] bytes = pattern.array();
        boolean negated = bytes[from] == '^' && escape != '^' && from + 1 < close;
        int at = negated ? from + 1 : from;
        while (at < close) {
            int least = skipEscape(pattern, at, escape);
            int dash = after(bytes, least);
            int greatest = bytes[dash] == '-' && dash + 1 < close ? skipEscape(pattern, dash + 1, escape) : least;
            if (character >= Utf8.codePointAt(bytes, least) && character <= Utf8.codePointAt(bytes, greatest)) {
                return !negated;
            }
            at = after(bytes, greatest);
        }
        return negated;
    }

    /** An escape character that ends the pattern has nothing to escape, and is itself. */
    private static int skipEscape(Bytes pattern, int at, int escape) {
        int next = after(pattern.array(), at);
        return Utf8.codePointAt(pattern.array(), at) == escape && next < pattern.length() ? next : at;
    }

    private static int after(byte[] bytes, int at) {
        return at + Utf8.width(bytes[at]);
    }
}
