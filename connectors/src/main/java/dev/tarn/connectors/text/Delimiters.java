package dev.tarn.connectors.text;

import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import java.util.List;
import org.apache.commons.text.StringEscapeUtils;

/** What separates fields in the files that people have. */
public final class Delimiters {
    /** The likeliest first. Those after {@link #PLAIN} are common inside values too. */
    public static final List<String> LIKELY =
            List.of("\t", "\u0001", "\u001F", "||", "::", ";", ",", "|", "^", "~", "#", ":", " ");

    private static final int PLAIN = LIKELY.indexOf("|");

    private Delimiters() {}

    public static boolean isCommonInValues(String delimiter) {
        return LIKELY.indexOf(delimiter) > PLAIN;
    }

    /** Whether it is common in values, but unlike a colon or a space seldom stands in one several times. */
    public static boolean isSign(String delimiter) {
        return List.of("^", "~", "#").contains(delimiter);
    }

    public static Wording literalOf(String delimiter) {
        String escaped = StringEscapeUtils.escapeJava(delimiter);
        // SQL's options take \t for a tab, as DuckDB's do.
        return new Wording(
                spell(delimiter),
                delimiter.equals("\t")
                        ? "'\\t'"
                        : delimiter.chars().anyMatch(Character::isISOControl)
                                ? "E" + Terms.text(escaped).sql()
                                : Terms.text(delimiter).sql());
    }

    /** As U-SQL's literal. */
    public static String spell(String delimiter) {
        String text = StringEscapeUtils.escapeJava(delimiter);
        return delimiter.length() == 1 ? "'" + text.replace("'", "\\'") + "'" : '"' + text + '"';
    }
}
