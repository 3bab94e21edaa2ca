package dev.tarn.functions.sql.blob;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.runtime.Footprint;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.Hex;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Bytes and numbers as text, and back. */
public final class BlobEncodings {
    private BlobEncodings() {}

    @SqlFunction(value = "BLOB encode|to_utf8(VARCHAR text)", total = true, doc = "The text's UTF-8.")
    public static Bytes encode(Bytes text) {
        return text;
    }

    @SqlFunction(value = "VARCHAR decode|from_utf8(BLOB bytes)", doc = "The text of UTF-8, which must be valid.")
    public static Bytes decode(Bytes bytes) {
        if (!Utf8.isValid(bytes.array(), 0, bytes.length())) {
            throw SqlErrors.invalid(
                    "The bytes of " + Excerpts.quote(bytes.array(), 0, bytes.length()) + " are not UTF-8.", "");
        }
        return bytes;
    }

    @SqlFunction(
            value = {"VARCHAR hex|to_hex(VARCHAR text)", "VARCHAR hex|to_hex(BLOB bytes)"},
            doc = "The bytes, or the number, in hexadecimal.")
    public static Bytes hex(Bytes bytes, CallSite site) {
        Failures.expectSize(2L * bytes.length());
        Bytes result = site.newResult();
        Hex.append(result, bytes.array(), 0, bytes.length(), false);
        return result;
    }

    @SqlFunction(
            value = {"VARCHAR hex|to_hex(BIGINT number)", "VARCHAR hex|to_hex(UBIGINT number)"},
            total = true)
    public static String hex(long number) {
        return Long.toHexString(number).toUpperCase(Locale.ROOT);
    }

    @SqlFunction(value = "VARCHAR bin|to_binary(VARCHAR text)", doc = "The bytes, or the number, in ones and zeros.")
    public static Bytes binary(Bytes bytes, CallSite site) {
        Failures.expectSize((long) Byte.SIZE * bytes.length());
        Bytes result = site.newResult();
        for (int bit = 0; bit < Byte.SIZE * bytes.length(); bit++) {
            result.appendByte('0' + (bytes.array()[bit / Byte.SIZE] >> (Byte.SIZE - 1 - bit % Byte.SIZE) & 1));
        }
        return result;
    }

    @SqlFunction(
            value = {"VARCHAR bin|to_binary(BIGINT number)", "VARCHAR bin|to_binary(UBIGINT number)"},
            total = true)
    public static String binary(long number) {
        return Long.toBinaryString(number);
    }

    @SqlFunction(value = "BLOB unhex|from_hex(VARCHAR digits)", doc = "The bytes that the hexadecimal digits spell.")
    public static Bytes fromHex(Bytes digits, CallSite site) {
        return fromDigits(digits, 4, site.newResult());
    }

    @SqlFunction(value = "BLOB unbin|from_binary(VARCHAR digits)", doc = "The bytes that the ones and zeros spell.")
    public static Bytes fromBinary(Bytes digits, CallSite site) {
        return fromDigits(digits, 1, site.newResult());
    }

    /** It is the first byte that may lack digits. */
    private static Bytes fromDigits(Bytes digits, int bitsEach, Bytes target) {
        int value = 0;
        for (int at = 0; at < digits.length(); at++) {
            int digit = Character.digit(digits.array()[at], 1 << bitsEach);
            if (digit < 0) {
                throw SqlErrors.invalid(
                        Excerpts.quote(digits.toString()) + " is not made of digits in base " + (1 << bitsEach) + ".",
                        "");
            }
            value = value << bitsEach | digit;
            if ((digits.length() - 1 - at) % (Byte.SIZE / bitsEach) == 0) {
                target.appendByte(value);
            }
        }
        return target;
    }

    @SqlFunction("VARCHAR to_base(BIGINT number, INTEGER base)")
    public static String toBase(long number, int base) {
        return toBase(number, base, 0);
    }

    @SqlFunction(
            value = "VARCHAR to_base(BIGINT number, INTEGER base, INTEGER length)",
            doc = "The number in a base from 2 to 36, padded with zeros to the length.")
    public static String toBase(long number, int base, int length) {
        if (number < 0
                || base < Character.MIN_RADIX
                || base > Character.MAX_RADIX
                || length < 0
                || length > Long.SIZE) {
            throw SqlErrors.invalid(
                    number + " cannot be written in base " + base + " with " + length + " digits.",
                    "Give a number that is not negative, a base from 2 to 36, and a length up to 64.");
        }
        return StringUtils.leftPad(Long.toString(number, base).toUpperCase(Locale.ROOT), length, '0');
    }

    @SqlFunction(value = "VARCHAR base64|to_base64(BLOB bytes)", doc = "The bytes in Base64.")
    public static Bytes toBase64(Bytes bytes, CallSite site) {
        Failures.expectSize(bytes.length() * 4L / 3);
        return site.newResult().append(Base64.getEncoder().encode(Arrays.copyOf(bytes.array(), bytes.length())));
    }

    @SqlFunction(value = "BLOB from_base64|unbase64(VARCHAR text)", doc = "The bytes that the Base64 spells.")
    public static Bytes fromBase64(Bytes text, CallSite site) {
        if (text.length() % 4 != 0) {
            throw notBase64(text);
        }
        try {
            return site.newResult().append(Base64.getDecoder().decode(Arrays.copyOf(text.array(), text.length())));
        } catch (IllegalArgumentException malformed) {
            throw notBase64(text);
        }
    }

    private static EvaluationException notBase64(Bytes text) {
        return SqlErrors.invalid(
                Excerpts.quote(text.toString()) + " is not Base64.",
                "It has letters, digits, + and /, and = pads it to a multiple of 4.");
    }

    @SqlFunction(
            value = "VARCHAR url_encode(VARCHAR text)",
            doc = "Writes each byte but letters, digits and `-._~` as `%XX`.")
    public static Bytes urlEncode(Bytes text, CallSite site) {
        Footprint.expect(6L * text.length());
        Bytes result = site.newResult();
        for (int at = 0; at < text.length(); at++) {
            byte next = text.array()[at];
            if (Ascii.isLetter(next) || Ascii.isDigit(next) || "-._~".indexOf(next) >= 0) {
                result.appendByte(next);
            } else {
                Hex.append(result.appendByte('%'), text.array(), at, 1, false);
            }
        }
        Failures.expectSize(result.length());
        return result;
    }

    @SqlFunction(value = "VARCHAR url_decode(VARCHAR text)", doc = "Reads each `%XX` as a byte. A `+` stays as it is.")
    public static Bytes urlDecode(Bytes text, CallSite site) {
        Bytes result = site.newResult();
        byte[] bytes = text.array();
        int at = 0;
        while (at < text.length()) {
            boolean escaped = bytes[at] == '%'
                    && at + 2 < text.length()
                    && HexFormat.isHexDigit(bytes[at + 1])
                    && HexFormat.isHexDigit(bytes[at + 2]);
            result.appendByte(
                    escaped
                            ? HexFormat.fromHexDigit(bytes[at + 1]) << 4 | HexFormat.fromHexDigit(bytes[at + 2])
                            : bytes[at]);
            at += escaped ? 3 : 1;
        }
        return decode(result);
    }
}
