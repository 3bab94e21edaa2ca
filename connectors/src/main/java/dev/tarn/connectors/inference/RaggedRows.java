package dev.tarn.connectors.inference;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.core.error.Wording;
import dev.tarn.core.format.InferenceWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the rows show that have another number of fields than their table. */
final class RaggedRows {
    /** Longer rows are a table's own way if one in so many is ragged. Otherwise a delimiter has slipped into a value. */
    private static final int ROWS_FOR_EACH_RAGGED = 5;

    private static final Wording SETTLE = Wording.of(
            "If they are bad rows, add ",
            option("padShortRows", false),
            ". If not, add ",
            option("padShortRows", true),
            ".");

    private long rows;
    private long shortRows;
    private long longRows;

    /** Of the long rows, by how many fields they are too long. */
    private final Widths surplus = new Widths();

    private int mostSurplus;
    private boolean isUnderHeader;
    private boolean isUneven;
    private int usualFields = -1;
    private Optional<String> firstShort = Optional.empty();
    private Optional<String> firstLong = Optional.empty();
    private Optional<String> firstWithEmptySurplus = Optional.empty();

    void startFile() {
        usualFields = -1;
    }

    void add(String file, TableRow row, int width, boolean hasHeader) {
        int fields = row.cells().size();
        rows++;
        isUnderHeader = hasHeader;
        if (row.filledWidth() > width) {
            longRows++;
            surplus.add(row.filledWidth() - width);
            mostSurplus = Math.max(mostSurplus, row.filledWidth() - width);
            firstLong = firstLong.isPresent() ? firstLong : placeOf(file, row);
            return;
        }
        if (fields < width) {
            shortRows++;
            firstShort = firstShort.isPresent() ? firstShort : placeOf(file, row);
        } else if (fields > width && firstWithEmptySurplus.isEmpty()) {
            firstWithEmptySurplus = placeOf(file, row);
        }
        if (fields >= width) {
            isUneven |= (usualFields >= 0 && fields != usualFields) || (!hasHeader && fields != width);
            usualFields = fields;
        }
    }

    /** Whether short rows are the table's own way. One alone among many has more likely lost its end. */
    private boolean areShortByHabit() {
        return shortRows > 1 || (shortRows == 1 && areCommon(shortRows));
    }

    /** Whether a file's last row is its table's first short one, as when the file was cut off. It then gives no reason to pad. */
    boolean isCutOff(String file, TableRow last, int width) {
        boolean isCutOff = shortRows == 0 && usualFields >= 0 && last.cells().size() < width;
        firstShort = isCutOff && firstShort.isEmpty() ? placeOf(file, last) : firstShort;
        return isCutOff;
    }

    private static Optional<String> placeOf(String file, TableRow row) {
        return Optional.of(file + ":" + (row.line() + 1));
    }

    /** How many fields beyond the table's are columns too. Any more make a bad row. */
    int furtherColumns() {
        if (!isUnderHeader && areCommon(shortRows + longRows)) {
            return mostSurplus;
        }
        long reaching = 0;
        for (int further = mostSurplus; further > 0; further--) {
            reaching += surplus.count(further);
            if (areCommon(reaching)) {
                return further;
            }
        }
        return 0;
    }

    private boolean areCommon(long some) {
        return some * ROWS_FOR_EACH_RAGGED >= rows;
    }

    /** Whether a reader must take rows of different lengths. */
    boolean needPadding() {
        return isUneven || areShortByHabit() || furtherColumns() > 0;
    }

    /**
     * For when the script does not say whether to pad. There is one wherever rows are padded, since a reader then takes those
     * beyond the sample without a word. {@code filesDiffer} in their widths, and have no headers.
     */
    List<InferenceWarning> doubts(boolean filesDiffer) {
        if (furtherColumns() > 0) {
            return List.of(InferenceWarning.of(
                    "Some rows have more fields than others, such as " + firstLong.orElseThrow()
                            + ". Those are further columns, unless a value holds the delimiter.",
                    SETTLE));
        }
        List<InferenceWarning> doubts = new ArrayList<>();
        if ((firstShort.isPresent() && needPadding()) || filesDiffer) {
            doubts.add(InferenceWarning.of(
                    "Some rows have fewer fields than others"
                            + firstShort.map(place -> ", such as " + place).orElse("")
                            + ". Their last columns are null.",
                    SETTLE));
        }
        if ((isUneven || areShortByHabit()) && firstWithEmptySurplus.isPresent()) {
            doubts.add(InferenceWarning.of(
                    "Some rows have more fields than others, such as " + firstWithEmptySurplus.orElseThrow()
                            + ". Those are empty, but a value that holds the delimiter may have shifted the rest.",
                    SETTLE));
        }
        return doubts;
    }
}
