package dev.tarn.core.bytes;

import dev.tarn.core.error.Cancellation;

/** Primitives on UTF-8. Where it is well formed, a match of bytes is always a match of whole characters. */
public final class Utf8 {
    /** Stands for bytes that were not valid in the encoding from which a text was converted. */
    public static final String INVALID = "\uFFFF";

    /** A search for more bytes than this can take long, if the text repeats itself. */
    private static final int LONG_PART = 256;

    private Utf8() {}

    /** Where the text is after so many characters, or its end. */
    public static int skip(byte[] text, int from, int to, int characters) {
        int at = from;
        for (int left = characters; left > 0 && at < to; left--) {
            do {
                at++;
            } while (at < to && (text[at] & 0xC0) == 0x80);
        }
        return at;
    }

    public static boolean isAscii(Bytes text) {
        return asciiPrefix(text.array(), text.length()) == text.length();
    }

    /** How many bytes are ASCII before the first that is not, up to {@code limit}. */
    public static int asciiPrefix(byte[] bytes, int limit) {
        for (int at = 0; at < limit; at += Long.BYTES) {
            long high = Words.getLong(bytes, at) & Words.HIGH_BITS;
            if (high != 0) {
                return Math.min(limit, at + (Long.numberOfTrailingZeros(high) >>> 3));
            }
        }
        return limit;
    }

    /** The number of UTF-16 units in the bytes before {@code end}. */
    public static int units(byte[] bytes, int end) {
        int units = asciiPrefix(bytes, end);
        for (int at = units; at < end; at += width(bytes[at])) {
            units += width(bytes[at]) == 4 ? 2 : 1;
        }
        return units;
    }

    /** The number of bytes in the character that starts with this one. */
    public static int width(byte lead) {
        return lead >= 0 ? 1 : Integer.numberOfLeadingZeros(~lead << 24);
    }

    public static int codePointAt(byte[] bytes, int at) {
        if (bytes[at] >= 0) {
            return bytes[at];
        }
        int width = width(bytes[at]);
        int codePoint = bytes[at] & (0x7F >> width);
        for (int next = 1; next < width; next++) {
            codePoint = (codePoint << 6) | (bytes[at + next] & 0x3F);
        }
        return codePoint;
    }

    /** Where the character that ends at {@code end} starts. */
    public static int previous(byte[] bytes, int end) {
        int at = end - 1;
        while ((bytes[at] & 0xC0) == 0x80) {
            at--;
        }
        return at;
    }

    /** The number of code points in the bytes before {@code end}. */
    public static int characters(byte[] bytes, int end) {
        int count = end;
        for (int at = 0; at < end; at += Long.BYTES) {
            long word = Words.firstBytes(Words.getLong(bytes, at), Math.min(Long.BYTES, end - at));
            count -= Long.bitCount(word & ~(word << 1) & Words.HIGH_BITS);
        }
        return count;
    }

    public static Bytes append(Bytes target, int codePoint) {
        return codePoint < 0x80 ? target.appendByte(codePoint) : target.append(Character.toString(codePoint));
    }

    /** The byte offset of the first match at or after {@code from}, or -1. Eight places are tried at once, by both ends. */
    public static int find(Bytes text, Bytes part, int from) {
        int length = part.length();
        if (length == 0) {
            return from;
        }
        byte[] bytes = text.array();
        byte[] wanted = part.array();
        long first = Words.repeat(wanted[0]);
        long last = Words.repeat(wanted[length - 1]);
        int limit = text.length() - length + 1;
        for (int at = from; at < limit; at += Long.BYTES) {
            long differences = (Words.getLong(bytes, at) ^ first) | (Words.getLong(bytes, at + length - 1) ^ last);
            for (long places = Words.firstMatch(differences, 0); places != 0; places &= places - 1) {
                int place = at + (Long.numberOfTrailingZeros(places) >>> 3);
                if (place < limit && Words.equal(bytes, place, wanted, 0, length)) {
                    return place;
                }
                if (length > LONG_PART) {
                    Cancellation.check();
                }
            }
        }
        return -1;
    }

    /** Whether the part stands in the text at that byte offset, which may be outside it. */
    public static boolean hasAt(Bytes text, int at, Bytes part) {
        return at >= 0 && part.length() <= text.length() - at && part.matches(text.array(), at, at + part.length());
    }

    /** Changes the case of the 26 letters from {@code first} in ASCII text, eight bytes at a time. */
    public static Bytes flipCase(Bytes text, char first, Bytes result) {
        long reachesFirst = Words.repeat(0x80 - first);
        long passesLast = Words.repeat(0x80 - first - 26);
        for (int at = 0; at < text.length(); at += Long.BYTES) {
            long word = Words.getLong(text.array(), at);
            long letters = (word + reachesFirst) & ~(word + passesLast) & Words.HIGH_BITS;
            result.appendWord(word ^ (letters >>> 2), Math.min(Long.BYTES, text.length() - at));
        }
        return result;
    }

    public static boolean isValid(byte[] bytes, int from, int to) {
        long all = 0;
        int at = from;
        for (; to - at >= Long.BYTES; at += Long.BYTES) {
            all |= Words.getLong(bytes, at);
        }
        // The zeros that pad the rest are characters too, and so end any that is cut short.
        long rest = at == to ? 0 : Words.firstBytes(Words.getLong(bytes, at), to - at);
        return ((all | rest) & Words.HIGH_BITS) == 0
                || hasOnlyValidPairs(bytes, from, at, rest)
                || Utf8Automaton.accepts(bytes, from, at, rest);
    }

    /** Whether all its characters are valid and have at most two bytes, as those of European and Middle Eastern scripts do. */
    private static boolean hasOnlyValidPairs(byte[] bytes, int from, int wordsEnd, long rest) {
        long faults = 0;
        long lastLeads = 0;
        for (int at = from; at <= wordsEnd; at += Long.BYTES) {
            long word = at < wordsEnd ? Words.getLong(bytes, at) : rest;
            long leads = word & word << 1 & Words.HIGH_BITS;
            long followers = word & ~(word << 1) & Words.HIGH_BITS;
            // C0 and C1 start overlong forms.
            long isShortest = (word & Words.repeat(0x1E)) + Words.repeat(0x7F);
            faults |= (followers ^ (leads << Byte.SIZE | lastLeads >>> 56)) | (leads & (word << 2 | ~isShortest));
            lastLeads = leads;
        }
        return faults == 0;
    }
}
