package dev.tarn.functions.sql.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.function.SqlFunction;

/** Looks for one text in another. */
public final class TextSearches {
    private TextSearches() {}

    @SqlFunction(
            value = "BOOLEAN contains(VARCHAR text, VARCHAR part)",
            total = true,
            doc = "Whether the part is in the text.")
    public static boolean contains(Bytes text, Bytes part) {
        return Utf8.find(text, part, 0) >= 0;
    }

    @SqlFunction(
            value = "BOOLEAN starts_with|prefix|startswith(VARCHAR text, VARCHAR part)",
            total = true,
            doc = "Whether the text starts with the part.")
    public static boolean startsWith(Bytes text, Bytes part) {
        return Utf8.hasAt(text, 0, part);
    }

    @SqlFunction(
            value = "BOOLEAN ends_with|suffix|endswith(VARCHAR text, VARCHAR part)",
            total = true,
            doc = "Whether the text ends with the part.")
    public static boolean endsWith(Bytes text, Bytes part) {
        return Utf8.hasAt(text, text.length() - part.length(), part);
    }

    @SqlFunction(
            value = "BIGINT instr|strpos|position(VARCHAR text, VARCHAR part)",
            total = true,
            doc = "Where the part first is, from 1, or 0.")
    public static long position(Bytes text, Bytes part) {
        return locate(part, text, 1);
    }

    @SqlFunction(value = "BIGINT locate(VARCHAR part, VARCHAR text)", total = true)
    public static long locate(Bytes part, Bytes text) {
        return locate(part, text, 1);
    }

    @SqlFunction(
            value = "BIGINT locate(VARCHAR part, VARCHAR text, INTEGER start)",
            total = true,
            doc = "Where the part first is at or after the start, or 0.")
    public static long locate(Bytes part, Bytes text, int start) {
        int at = start < 1 ? -1 : Utf8.find(text, part, Utf8.skip(text.array(), 0, text.length(), start - 1));
        return at < 0 ? 0 : Utf8.characters(text.array(), at) + 1L;
    }
}
