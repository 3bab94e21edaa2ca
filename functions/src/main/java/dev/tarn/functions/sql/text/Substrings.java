package dev.tarn.functions.sql.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.functions.sql.bind.SqlErrors;

/** Takes a run of a text's characters. */
public final class Substrings {
    private static final long FARTHEST = 0xFFFF_FFFFL;

    private Substrings() {}

    @SqlFunction("VARCHAR substring|substr(VARCHAR text, BIGINT start)")
    public static Bytes substring(Bytes text, long start, CallSite site) {
        return between(text, offsetOf(text, start), FARTHEST, site);
    }

    @SqlFunction(
            value = "VARCHAR substring|substr(VARCHAR text, BIGINT start, BIGINT length)",
            doc = "The characters from the start, which counts from 1, or from the end if it is negative.")
    public static Bytes substring(Bytes text, long start, long length, CallSite site) {
        long from = offsetOf(text, start);
        long to = from + checked(length);
        return between(text, Math.min(from, to), Math.max(from, to), site);
    }

    @SqlFunction(
            value = "VARCHAR left(VARCHAR text, BIGINT count)",
            doc = "The first characters. A negative count leaves out so many at the end.")
    public static Bytes left(Bytes text, long count, CallSite site) {
        return between(text, 0, count >= 0 ? checked(count) : Characters.length(text) + count, site);
    }

    @SqlFunction(
            value = "VARCHAR right(VARCHAR text, BIGINT count)",
            total = true,
            doc = "The last characters. A negative count leaves out so many at the start.")
    public static Bytes right(Bytes text, long count, CallSite site) {
        return between(
                text, count >= 0 ? Characters.length(text) - count : -Math.max(count, -FARTHEST), FARTHEST, site);
    }

    @SqlFunction(
            value = "VARCHAR array_extract|list_extract|list_element(VARCHAR text, BIGINT index)",
            doc = "`text[index]`: that character, or ''.")
    public static Bytes characterAt(Bytes text, long index, CallSite site) {
        return substring(text, index, 1, site);
    }

    @SqlFunction(value = "VARCHAR $slice_text(VARCHAR text, BIGINT first, BIGINT last)", total = true)
    public static Bytes slice(Bytes text, long first, long last, CallSite site) {
        long length = Characters.length(text);
        return between(text, first < 0 ? length + first : first - 1, last < 0 ? length + last + 1 : last, site);
    }

    @SqlFunction("VARCHAR overlay(VARCHAR text, VARCHAR replacement, BIGINT start)")
    public static Bytes overlay(Bytes text, Bytes replacement, long start, CallSite site) {
        return overlay(text, replacement, start, Characters.length(replacement), site);
    }

    @SqlFunction(
            value = "VARCHAR overlay(VARCHAR text, VARCHAR replacement, BIGINT start, BIGINT length)",
            doc = "Puts the replacement in the place of so many characters.")
    public static Bytes overlay(Bytes text, Bytes replacement, long start, long length, CallSite site) {
        int rest = skip(text, 0, checked(start) - 1 + (length < 0 ? Characters.length(replacement) : checked(length)));
        return between(text, 0, start - 1, site).append(replacement).append(text.array(), rest, text.length() - rest);
    }

    private static long offsetOf(Bytes text, long start) {
        return checked(start) < 0 ? Characters.length(text) + start : start - 1;
    }

    private static long checked(long count) {
        if (count > FARTHEST || count < -FARTHEST - 1) {
            throw SqlErrors.invalid(
                    count + " is too far for a place in a text.", "Use a number of at most " + FARTHEST + ".");
        }
        return count;
    }

    /** The offsets count characters from 0, and may lie outside the text. */
    private static Bytes between(Bytes text, long from, long to, CallSite site) {
        int start = skip(text, 0, from);
        int end = skip(text, start, Math.max(to, 0) - Math.max(from, 0));
        return site.newResult().append(text.array(), start, end - start);
    }

    private static int skip(Bytes text, int from, long characters) {
        return characters >= text.length() - from
                ? text.length()
                : Utf8.skip(text.array(), from, text.length(), (int) Math.max(characters, 0));
    }
}
