package dev.tarn.functions.dotnet.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.bytes.Wtf8;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.runtime.Member;
import dev.tarn.functions.dotnet.checks.Checks;
import dev.tarn.functions.dotnet.checks.Errors;
import org.jspecify.annotations.Nullable;

/** The members of string that filters and projections call most. Only a search for half a surrogate pair decodes. */
public final class Utf8Strings {
    private Utf8Strings() {}

    @Member("int string.Length")
    public static int length(Bytes text) {
        return Utf8.units(text.array(), text.length());
    }

    @Member(value = "static bool string.IsNullOrEmpty(string text)", total = true)
    public static boolean isNullOrEmpty(@Nullable Bytes text) {
        return text == null || text.length() == 0;
    }

    @Member(value = "static bool string.IsNullOrWhiteSpace(string text)", total = true)
    public static boolean isNullOrWhiteSpace(@Nullable Bytes text) {
        return text == null || firstNonSpace(text) == text.length();
    }

    @Member(value = "static bool string.Equals(string one, string other)", total = true)
    public static boolean areEqual(@Nullable Bytes one, @Nullable Bytes other) {
        return one == null ? other == null : isEqualTo(one, other);
    }

    @Member("bool string.Equals(string other)")
    public static boolean isEqualTo(Bytes text, @Nullable Bytes other) {
        return other != null && text.matches(other.array(), 0, other.length());
    }

    @Member("bool string.Contains(string part)")
    public static boolean contains(Bytes text, Bytes part) {
        return Wtf8.hasHalf(part) ? indexOf(text, part) >= 0 : Utf8.find(text, part, 0) >= 0;
    }

    @Member("bool string.StartsWith(string part)")
    public static boolean startsWith(Bytes text, Bytes part) {
        if (Wtf8.hasHalf(part)) {
            return Wtf8.decode(text).startsWith(Wtf8.decode(part));
        }
        return Utf8.hasAt(text, 0, part);
    }

    @Member("bool string.EndsWith(string part)")
    public static boolean endsWith(Bytes text, Bytes part) {
        if (Wtf8.hasHalf(part)) {
            return Wtf8.decode(text).endsWith(Wtf8.decode(part));
        }
        return Utf8.hasAt(text, text.length() - part.length(), part);
    }

    @Member("int string.IndexOf(string part)")
    public static int indexOf(Bytes text, Bytes part) {
        if (Wtf8.hasHalf(part)) {
            return Wtf8.decode(text).indexOf(Wtf8.decode(part));
        }
        int at = Utf8.find(text, part, 0);
        return at < 0 ? -1 : Utf8.units(text.array(), at);
    }

    @Member("int string.IndexOf(char value)")
    public static int indexOf(Bytes text, char value) {
        if (value >= 0x80) {
            return Wtf8.decode(text).indexOf(value);
        }
        int at = Words.indexOf(text.array(), 0, text.length(), value);
        return at == text.length() ? -1 : Utf8.units(text.array(), at);
    }

    @Member("string string.Substring(int start)")
    public static Bytes substring(Bytes text, int start, Bytes result) {
        return substring(text, start, length(text) - start, result);
    }

    @Member("string string.Substring(int start, int length)")
    public static Bytes substring(Bytes text, int start, int length, Bytes result) {
        int end = start + length;
        if ((start | length | end) >= 0 && end <= text.length() && Utf8.asciiPrefix(text.array(), end) == end) {
            return result.append(text.array(), start, length);
        }
        String decoded = Wtf8.decode(text);
        Checks.range(start, length, decoded.length());
        return Wtf8.append(result, decoded.substring(start, end));
    }

    @Member("string string.Trim()")
    public static Bytes trim(Bytes text, Bytes result) {
        byte[] bytes = text.array();
        int start = firstNonSpace(text);
        int end = text.length();
        while (end > start && isSpaceAt(bytes, Utf8.previous(bytes, end))) {
            end = Utf8.previous(bytes, end);
        }
        return result.append(bytes, start, end - start);
    }

    @Member({"string string.ToUpper()", "string string.ToUpperInvariant()"})
    public static Bytes toUpper(Bytes text, Bytes result) {
        return Utf8.isAscii(text)
                ? Utf8.flipCase(text, 'a', result)
                : Wtf8.append(result, Chars.upper(Wtf8.decode(text)));
    }

    @Member({"string string.ToLower()", "string string.ToLowerInvariant()"})
    public static Bytes toLower(Bytes text, Bytes result) {
        return Utf8.isAscii(text)
                ? Utf8.flipCase(text, 'A', result)
                : Wtf8.append(result, Chars.lower(Wtf8.decode(text)));
    }

    @Member("string string.ToUpper(CultureInfo culture)")
    public static Bytes toUpper(Bytes text, Object culture, Bytes result) {
        return toUpper(text, result);
    }

    @Member("string string.ToLower(CultureInfo culture)")
    public static Bytes toLower(Bytes text, Object culture, Bytes result) {
        return toLower(text, result);
    }

    @Member("string string.Replace(string old, string replacement)")
    public static Bytes replace(Bytes text, Bytes old, @Nullable Bytes replacement, Bytes result) {
        if (old.length() == 0) {
            throw Errors.badArgument("The text to replace is empty.");
        }
        if (Wtf8.hasHalf(old)) {
            return Wtf8.append(
                    result,
                    Wtf8.decode(text).replace(Wtf8.decode(old), replacement == null ? "" : Wtf8.decode(replacement)));
        }
        int done = 0;
        for (int at = Utf8.find(text, old, 0); at >= 0; at = Utf8.find(text, old, done)) {
            result.append(text.array(), done, at - done);
            if (replacement != null) {
                Footprint.expect(2L * result.length());
                result.append(replacement);
            }
            done = at + old.length();
        }
        return Wtf8.pairUp(result.append(text.array(), done, text.length() - done));
    }

    private static int firstNonSpace(Bytes text) {
        byte[] bytes = text.array();
        int at = 0;
        while (at < text.length() && isSpaceAt(bytes, at)) {
            at += Utf8.width(bytes[at]);
        }
        return at;
    }

    private static boolean isSpaceAt(byte[] bytes, int at) {
        int codePoint = Utf8.codePointAt(bytes, at);
        return Character.isBmpCodePoint(codePoint) && Chars.isWhiteSpace((char) codePoint);
    }
}
