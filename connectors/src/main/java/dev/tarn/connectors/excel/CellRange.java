package dev.tarn.connectors.excel;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Format;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.CellAddress;

/** A rectangle of cells, counted from 0, with its last row and column in it. */
record CellRange(int firstRow, int firstColumn, int lastRow, int lastColumn) {
    static final CellRange ALL = new CellRange(0, 0, Integer.MAX_VALUE, Integer.MAX_VALUE);

    private static final Pattern SPELLING =
            Pattern.compile("([A-Z]{1,3})([1-9]\\d{0,6})?(?::([A-Z]{1,3})([1-9]\\d{0,6})?)?");

    static CellRange of(Format.Named format) {
        return format.argument("range")
                .map(text -> parse(text)
                        .orElseThrow(() -> JobFailure.user(
                                Excerpts.quote(text) + " is not a range of cells.",
                                "Write \"B7:F20\", or leave the end open with \"B7:F\" or \"B7\".")))
                .orElse(ALL);
    }

    static Optional<CellRange> parse(String text) {
        return Optional.of(SPELLING.matcher(text.replace("$", "").toUpperCase(Locale.ROOT)))
                .filter(Matcher::matches)
                .map(parts -> new CellRange(
                        parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2)) - 1,
                        columnOf(parts.group(1)),
                        parts.group(4) == null ? Integer.MAX_VALUE : Integer.parseInt(parts.group(4)) - 1,
                        parts.group(3) == null ? Integer.MAX_VALUE : columnOf(parts.group(3))))
                .filter(range -> range.firstRow <= range.lastRow && range.firstColumn <= range.lastColumn);
    }

    private static int columnOf(String letters) {
        return new CellAddress(letters + "1").getColumn();
    }

    /** Has no cells if this starts at the top. */
    CellRange rowAbove() {
        return new CellRange(firstRow - 1, firstColumn, firstRow - 1, lastColumn);
    }
}
