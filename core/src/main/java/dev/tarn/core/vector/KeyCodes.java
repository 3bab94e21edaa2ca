package dev.tarn.core.vector;

import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row's key a small number without encoding or hashing it, where every column of the key is from a dictionary or
 * lies in a short range. Rows with the same code have the same key, for as long as the {@link #edition} stays the same.
 */
public final class KeyCodes {
    /** A table with an entry for each is then still faster to reach than a hashed one. */
    private static final int MOST_CODES = 1 << 20;

    /** A larger one has too few rows for each value before the next takes its place. */
    private static final int LARGEST_DICTIONARY = 1 << 15;

    private final Digit[] digits;
    private int[] codes;
    private int[] spare;
    private int edition;
    private long count = 1;

    /** One column's place in a code. */
    private static final class Digit {
        final int column;

        @Nullable
        ColumnSource dictionary;

        long least;

        /** How many values it can have. In a range, the last stands for null. */
        long radix = 1;

        Digit(int column) {
            this.column = column;
        }
    }

    public KeyCodes(List<Integer> columns, int batchRows) {
        digits = columns.stream().map(Digit::new).toArray(Digit[]::new);
        codes = new int[batchRows];
        spare = new int[batchRows];
    }

    /** It changes whenever the codes get other meanings. */
    public int edition() {
        return edition;
    }

    /** All codes of this edition are below this. */
    public int count() {
        return (int) count;
    }

    /** The code of each row, until the next call; or null if this batch has none. */
    public int @Nullable [] of(Batch batch) {
        for (int index = 0; index < digits.length; index++) {
            if (count > MOST_CODES) {
                return null;
            }
            if (index == 0) {
                Arrays.fill(codes, 0, batch.rows(), 0);
            }
            Digit digit = digits[index];
            if (!(batch.unfilled(digit.column).width() == 0
                    ? addFromDictionary(digit, batch)
                    : addFromRange(digit, batch))) {
                return null;
            }
        }
        return count > MOST_CODES ? null : codes;
    }

    private boolean addFromDictionary(Digit digit, Batch batch) {
        Codes found = batch.codes(digit.column);
        if (found == null || found.size() > LARGEST_DICTIONARY) {
            return false;
        }
        if (!found.dictionary().equals(digit.dictionary)) {
            digit.dictionary = found.dictionary();
            resize(digit, found.size());
        }
        int[] ofRows = found.ofRows();
        int[] all = codes;
        for (int row = 0, rows = batch.rows(), radix = found.size(); row < rows; row++) {
            all[row] = all[row] * radix + ofRows[row];
        }
        return true;
    }

    private boolean addFromRange(Digit digit, Batch batch) {
        Column column = batch.column(digit.column);
        if (!tryAdd(digit, column, batch.rows())) {
            widen(digit, column, batch.rows());
            tryAdd(digit, column, batch.rows());
        }
        int[] extended = spare;
        spare = codes;
        codes = extended;
        return true;
    }

    /** Puts the longer codes in {@link #spare}, and says whether all values were in the digit's range. */
    private boolean tryAdd(Digit digit, Column column, int rows) {
        long[] bits = column.bits();
        int[] shorter = codes;
        int[] longer = spare;
        int radix = (int) digit.radix;
        long least = digit.least;
        long last = digit.radix - 2;
        long outside = 0;
        if (column.hasNulls()) {
            boolean[] nulls = column.nulls();
            for (int row = 0; row < rows; row++) {
                long present = nulls[row] ? 0 : -1;
                long offset = bits[row] - least;
                outside |= (offset | (last - offset)) & present;
                longer[row] = shorter[row] * radix + radix - 1 + (int) ((offset - radix + 1) & present);
            }
        } else {
            for (int row = 0; row < rows; row++) {
                long offset = bits[row] - least;
                outside |= offset | (last - offset);
                longer[row] = shorter[row] * radix + (int) offset;
            }
        }
        return outside >= 0;
    }

    /** With some room at both ends, so that a range which creeps is not widened for each batch. */
    private void widen(Digit digit, Column column, int rows) {
        LongSummaryStatistics values = LongStream.concat(
                        IntStream.range(0, rows)
                                .filter(row -> !column.isNull(row))
                                .mapToLong(column::getBits),
                        digit.radix == 1
                                ? LongStream.empty()
                                : LongStream.of(digit.least, digit.least + digit.radix - 2))
                .summaryStatistics();
        long difference = values.getMax() - values.getMin();
        long span = difference < 0 ? MOST_CODES : Math.min(MOST_CODES, difference);
        long room = span / 8;
        digit.least = values.getMin() - room;
        resize(digit, span + 2 * room + 2);
    }

    private void resize(Digit digit, long radix) {
        digit.radix = radix;
        count = Stream.of(digits)
                .mapToLong(each -> each.radix)
                .reduce(1, (product, next) -> Math.min(MOST_CODES + 1, product * next));
        edition++;
    }
}
