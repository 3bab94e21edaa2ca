package dev.tarn.connectors.text;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.core.error.Wording;
import dev.tarn.core.type.Type;
import java.util.Locale;
import java.util.Set;

/** The texts that programs and people write for a missing number or date. */
public final class NullMarkers {
    private static final int LONGEST = "0000-00-00 00:00:00".length();
    private static final String DASHES = "-".repeat(LONGEST);
    private static final Set<String> COMMON = Set.of(
            "null",
            "(null)",
            "<null>",
            "\\n",
            "na",
            "<na>",
            "n/a",
            "n.a.",
            "#n/a",
            "none",
            "nil",
            "nan",
            "nat",
            "missing",
            "not available",
            "not applicable",
            "no data",
            "unknown",
            "undefined",
            "n/d",
            "n.d.",
            "xx",
            "xxx",
            ":",
            "*",
            "**",
            "***",
            "/  /",
            "0000-00-00",
            "0000-00-00 00:00:00",
            "–",
            "—",
            ".",
            "..",
            "...",
            "?",
            "#div/0!",
            "#value!",
            "#ref!",
            "#num!",
            "#name?",
            "#null!");

    private NullMarkers() {}

    public static boolean isCommon(String text) {
        return !text.isEmpty()
                && text.length() <= LONGEST
                && (COMMON.contains(text.toLowerCase(Locale.ROOT)) || DASHES.startsWith(text));
    }

    static Wording hintFor(String text, Type type) {
        return new Wording(
                "If this stands for null, declare the column as " + type.orNull() + " and add nullEscape:@\"" + text
                        + "\", or for several such texts nullValues:new[]{@\"" + text + "\", …}.",
                "If this stands for null, add " + option("nullValues", text).sql()
                        + ", or a list of several such texts.");
    }
}
