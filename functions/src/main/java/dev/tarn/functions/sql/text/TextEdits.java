package dev.tarn.functions.sql.text;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.function.CallSite;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.value.Failures;
import dev.tarn.functions.sql.bind.SqlErrors;
import dev.tarn.functions.sql.nested.Packing;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Trims, pads, repeats and replaces. */
public final class TextEdits {
    private static final Bytes SPACE = Bytes.of(" ");

    private TextEdits() {}

    @SqlFunction(value = "VARCHAR trim|btrim(VARCHAR text)", total = true)
    public static Bytes trim(Bytes text, CallSite site) {
        return trim(text, null, true, true, site);
    }

    @SqlFunction(
            value = "VARCHAR trim|btrim(VARCHAR text, VARCHAR characters)",
            total = true,
            doc = "Removes spaces, or any of the characters, from both ends.")
    public static Bytes trim(Bytes text, Bytes characters, CallSite site) {
        return trim(text, characters, true, true, site);
    }

    @SqlFunction(value = "VARCHAR ltrim(VARCHAR text)", total = true)
    public static Bytes trimStart(Bytes text, CallSite site) {
        return trim(text, null, true, false, site);
    }

    @SqlFunction(
            value = "VARCHAR ltrim(VARCHAR text, VARCHAR characters)",
            total = true,
            doc = "Removes spaces, or any of the characters, from the start.")
    public static Bytes trimStart(Bytes text, Bytes characters, CallSite site) {
        return trim(text, characters, true, false, site);
    }

    @SqlFunction(value = "VARCHAR rtrim(VARCHAR text)", total = true)
    public static Bytes trimEnd(Bytes text, CallSite site) {
        return trim(text, null, false, true, site);
    }

    @SqlFunction(
            value = "VARCHAR rtrim(VARCHAR text, VARCHAR characters)",
            total = true,
            doc = "Removes spaces, or any of the characters, from the end.")
    public static Bytes trimEnd(Bytes text, Bytes characters, CallSite site) {
        return trim(text, characters, false, true, site);
    }

    private static Bytes trim(Bytes text, @Nullable Bytes characters, boolean atStart, boolean atEnd, CallSite site) {
        BitSet removed = characters == null ? null : site.prepared(characters, TextEdits::setOf);
        byte[] bytes = text.array();
        int start = 0;
        int end = text.length();
        while (atStart && start < end && isRemoved(Utf8.codePointAt(bytes, start), removed)) {
            start += Utf8.width(bytes[start]);
        }
        while (atEnd && end > start && isRemoved(Utf8.codePointAt(bytes, Utf8.previous(bytes, end)), removed)) {
            end = Utf8.previous(bytes, end);
        }
        return site.newResult().append(bytes, start, end - start);
    }

    private static BitSet setOf(String characters) {
        return characters.codePoints().collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private static boolean isRemoved(int character, @Nullable BitSet removed) {
        return removed == null ? Character.getType(character) == Character.SPACE_SEPARATOR : removed.get(character);
    }

    @SqlFunction("VARCHAR lpad(VARCHAR text, INTEGER length)")
    public static Bytes padStart(Bytes text, int length, CallSite site) {
        return padStart(text, length, SPACE, site);
    }

    @SqlFunction(
            value = "VARCHAR lpad(VARCHAR text, INTEGER length, VARCHAR padding)",
            doc = "Pads the start of the text to that length, or cuts its end.")
    public static Bytes padStart(Bytes text, int length, Bytes padding, CallSite site) {
        return appendFirst(pad(site.newResult(), length - Characters.length(text), padding), text, length);
    }

    @SqlFunction("VARCHAR rpad(VARCHAR text, INTEGER length)")
    public static Bytes padEnd(Bytes text, int length, CallSite site) {
        return padEnd(text, length, SPACE, site);
    }

    @SqlFunction(
            value = "VARCHAR rpad(VARCHAR text, INTEGER length, VARCHAR padding)",
            doc = "Pads the end of the text to that length, or cuts it.")
    public static Bytes padEnd(Bytes text, int length, Bytes padding, CallSite site) {
        return pad(appendFirst(site.newResult(), text, length), length - Characters.length(text), padding);
    }

    private static Bytes pad(Bytes target, long missing, Bytes padding) {
        if (missing <= 0) {
            return target;
        }
        long each = Characters.length(padding);
        if (each == 0) {
            throw SqlErrors.invalid("The padding is empty.", "Give at least one character to pad with.");
        }
        return appendFirst(Packing.appendCopies(target, padding, missing / each), padding, (int) (missing % each));
    }

    private static Bytes appendFirst(Bytes target, Bytes text, int characters) {
        return target.append(text.array(), 0, Utf8.skip(text.array(), 0, text.length(), characters));
    }

    @SqlFunction(
            value = {
                "VARCHAR repeat(VARCHAR text, BIGINT count)",
                "BLOB repeat(BLOB bytes, BIGINT count)",
                "T[] repeat(T[] list, BIGINT count)"
            },
            doc = "So many copies, one after another.")
    public static Bytes repeat(Bytes value, long count, CallSite site) {
        return Packing.appendCopies(site.newResult(), value, count);
    }

    @SqlFunction(value = "VARCHAR space(BIGINT count)", doc = "So many spaces.")
    public static Bytes spaces(long count, CallSite site) {
        return repeat(SPACE, count, site);
    }

    @SqlFunction(value = "VARCHAR replace(VARCHAR text, VARCHAR old)", total = true)
    public static Bytes remove(Bytes text, Bytes old, CallSite site) {
        return replace(text, old, site.state(unused -> new Bytes()), site);
    }

    @SqlFunction(
            value = "VARCHAR replace(VARCHAR text, VARCHAR old, VARCHAR new)",
            doc = "Replaces each occurrence of the old text, or removes it.")
    public static Bytes replace(Bytes text, Bytes old, Bytes replacement, CallSite site) {
        if (old.length() == 0) {
            return text;
        }
        Bytes result = site.newResult();
        int done = 0;
        for (int at = Utf8.find(text, old, 0); at >= 0; at = Utf8.find(text, old, done)) {
            Failures.expectSize(result.append(text.array(), done, at - done)
                    .append(replacement)
                    .length());
            done = at + old.length();
        }
        return result.append(text.array(), done, text.length() - done);
    }

    @SqlFunction(
            value = "VARCHAR translate(VARCHAR text, VARCHAR old, VARCHAR new)",
            total = true,
            doc = "Replaces each of the old characters by the new one in its place, or removes it if there is none.")
    public static Bytes translate(Bytes text, Bytes old, Bytes replacements, CallSite site) {
        Map<Integer, Integer> places = site.prepared(old, TextEdits::placesOf);
        Bytes result = site.newResult();
        byte[] bytes = text.array();
        for (int at = 0; at < text.length(); at += Utf8.width(bytes[at])) {
            Integer place = places.get(Utf8.codePointAt(bytes, at));
            if (place == null) {
                result.append(bytes, at, Utf8.width(bytes[at]));
            } else {
                int start = Utf8.skip(replacements.array(), 0, replacements.length(), place);
                result.append(
                        replacements.array(),
                        start,
                        Utf8.skip(replacements.array(), start, replacements.length(), 1) - start);
            }
        }
        return result;
    }

    private static Map<Integer, Integer> placesOf(String characters) {
        Map<Integer, Integer> places = new HashMap<>();
        int place = 0;
        for (int character : characters.codePoints().toArray()) {
            places.putIfAbsent(character, place++);
        }
        return places;
    }
}
