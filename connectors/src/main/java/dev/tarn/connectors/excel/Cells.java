package dev.tarn.connectors.excel;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.type.Field;
import java.util.regex.Pattern;

/** Appends cells to a sheet's XML. None has a formula, so text stays text whatever it starts with. */
record Cells(Bytes xml) {
    private static final int LONGEST_TEXT = 32_767;

    /** What XML cannot hold, and an underscore that would seem to start the spelling of such a character. */
    private static final Pattern SPECIAL =
            Pattern.compile("[<>&\"\\r\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]|_(?=x\\p{XDigit}{4})");

    void empty() {
        xml.append("<c/>");
    }

    void truth(boolean value) {
        xml.append(value ? "<c t=\"b\"><v>1</v></c>" : "<c t=\"b\"><v>0</v></c>");
    }

    void number(String digits, CellStyle style) {
        start(style).append("><v>").append(digits).append("</v></c>");
    }

    void text(String text, CellStyle style, Field column) {
        if (text.length() > LONGEST_TEXT) {
            throw JobFailure.user(
                    "A value of '" + column.name() + "' has " + text.length() + " characters, and a cell holds "
                            + LONGEST_TEXT + ": " + Excerpts.quote(text) + ".",
                    "Shorten it, or write CSV or Parquet.");
        }
        start(style)
                .append(" t=\"inlineStr\"><is><t xml:space=\"preserve\">")
                .append(escaped(text))
                .append("</t></is></c>");
    }

    private Bytes start(CellStyle style) {
        return xml.append(style == CellStyle.PLAIN ? "<c" : "<c s=\"" + style.index() + "\"");
    }

    static String escaped(String text) {
        return SPECIAL.matcher(text).replaceAll(match -> {
            char special = match.group().charAt(0);
            return "<>&\"\r".indexOf(special) >= 0 ? "&#" + (int) special + ";" : "_x%04X_".formatted((int) special);
        });
    }
}
