package dev.tarn.functions.sql.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.bytes.Wtf8;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.text.Normalizer;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;

/** Counts a text's characters, and changes each by itself. */
public final class Characters {
    private static final int CAPITAL_SHARP_S = 0x1E9E;
    private static final Pattern MARKS = Pattern.compile("\\p{M}");
    private static final Pattern GRAPHEME = Pattern.compile("\\X");

    private Characters() {}

    @SqlFunction(
            value = "BIGINT length|len|char_length|character_length(VARCHAR text)",
            total = true,
            doc = "The number of characters.")
    public static long length(Bytes text) {
        return Utf8.characters(text.array(), text.length());
    }

    @SqlFunction(
            value = {
                "BIGINT strlen(VARCHAR text)",
                "BIGINT octet_length(VARCHAR text)",
                "BIGINT octet_length(BLOB bytes)"
            },
            total = true,
            doc = "The number of bytes.")
    public static long byteLength(Bytes value) {
        return value.length();
    }

    @SqlFunction(value = "BIGINT bit_length(VARCHAR text)", total = true, doc = "The number of bits.")
    public static long bitLength(Bytes text) {
        return (long) Byte.SIZE * text.length();
    }

    @SqlFunction(
            value = "BIGINT length_grapheme(VARCHAR text)",
            total = true,
            doc = "The number of characters as a reader sees them, each with its accents.")
    public static long graphemes(Bytes text) {
        return GRAPHEME.matcher(text.toString()).results().count();
    }

    @SqlFunction(value = "VARCHAR upper|ucase(VARCHAR text)", total = true, doc = "The text in capitals.")
    public static Bytes upper(Bytes text, CallSite site) {
        return Utf8.isAscii(text)
                ? Utf8.flipCase(text, 'a', site.newResult())
                : map(text, letter -> letter == 'ß' ? CAPITAL_SHARP_S : Character.toUpperCase(letter), site);
    }

    @SqlFunction(value = "VARCHAR lower|lcase(VARCHAR text)", total = true, doc = "The text in small letters.")
    public static Bytes lower(Bytes text, CallSite site) {
        return Utf8.isAscii(text)
                ? Utf8.flipCase(text, 'A', site.newResult())
                : map(text, Character::toLowerCase, site);
    }

    private static Bytes map(Bytes text, IntUnaryOperator change, CallSite site) {
        Bytes result = site.newResult();
        for (int at = 0; at < text.length(); at += Utf8.width(text.array()[at])) {
            Utf8.append(result, change.applyAsInt(Utf8.codePointAt(text.array(), at)));
        }
        return result;
    }

    @SqlFunction(
            value = "VARCHAR initcap(VARCHAR text)",
            total = true,
            doc = "A capital at the start and after each space, and small letters elsewhere.")
    public static Bytes capitalize(Bytes text, CallSite site) {
        Bytes result = site.newResult();
        byte[] bytes = text.array();
        for (int at = 0; at < text.length(); at += Utf8.width(bytes[at])) {
            int letter = Utf8.codePointAt(bytes, at);
            Utf8.append(
                    result,
                    at == 0 || bytes[at - 1] == ' ' ? Character.toTitleCase(letter) : Character.toLowerCase(letter));
        }
        return result;
    }

    @SqlFunction(
            value = "VARCHAR reverse(VARCHAR text)",
            total = true,
            doc = "The characters in the opposite order, each with its accents.")
    public static Bytes reverse(Bytes text, CallSite site) {
        Bytes result = site.newResult();
        if (Utf8.isAscii(text)) {
            for (int at = text.length() - 1; at >= 0; at--) {
                result.appendByte(text.array()[at]);
            }
            return result;
        }
        var reversed = new StringBuilder();
        // Each is turned twice, and so comes out as it was.
        GRAPHEME.matcher(text.toString())
                .results()
                .forEach(grapheme -> reversed.append(new StringBuilder(grapheme.group()).reverse()));
        return result.append(reversed.reverse().toString());
    }

    @SqlFunction(value = "INTEGER ascii(VARCHAR text)", total = true, doc = "The first character's code point, or 0.")
    public static int ascii(Bytes text) {
        return Math.max(0, codePoint(text));
    }

    @SqlFunction(
            value = "INTEGER unicode|ord|codepoint(VARCHAR text)",
            total = true,
            doc = "The first character's code point, or -1.")
    public static int codePoint(Bytes text) {
        return text.length() == 0 ? -1 : Utf8.codePointAt(text.array(), 0);
    }

    @SqlFunction(value = "VARCHAR chr(INTEGER code_point)", doc = "The character with that code point.")
    public static Bytes character(int codePoint, CallSite site) {
        if (!Character.isValidCodePoint(codePoint) || Wtf8.isHalf(codePoint)) {
            throw SqlErrors.invalid("No character has the code point " + codePoint + ".", "");
        }
        return Utf8.append(site.newResult(), codePoint);
    }

    @SqlFunction(value = "VARCHAR strip_accents(VARCHAR text)", total = true, doc = "The text without its accents.")
    public static Bytes stripAccents(Bytes text, CallSite site) {
        if (Utf8.isAscii(text)) {
            return text;
        }
        String bare = MARKS.matcher(Normalizer.normalize(text.toString(), Normalizer.Form.NFD))
                .replaceAll("");
        return site.newResult().append(Normalizer.normalize(bare, Normalizer.Form.NFC));
    }

    @SqlFunction(
            value = "VARCHAR nfc_normalize|normalize(VARCHAR text)",
            total = true,
            doc = "The text in Unicode's composed form, NFC.")
    public static Bytes normalize(Bytes text, CallSite site) {
        return Utf8.isAscii(text)
                ? text
                : site.newResult().append(Normalizer.normalize(text.toString(), Normalizer.Form.NFC));
    }
}
