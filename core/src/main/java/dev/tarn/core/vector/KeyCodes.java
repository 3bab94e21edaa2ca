package dev.tarn.core.vector;

import dev.tarn.core.bytes.Capacities;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row's key a small number without hashing it, where every column of the key is from a dictionary or lies in a short
 * range. Rows with the same code have the same key, for as long as the {@link #edition} stays the same.
 */
public final class KeyCodes {
    /** A table with an entry for each is then still faster to reach than a hashed one. */
    private static final int MOST_CODES = 1 << 20;
    /** A file's dictionary that is larger has too few rows for each value before the next takes its place. */
    private static final int LARGEST_PASSING_DICTIONARY = 1 << 15;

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

        int[] ofRows = {};
        /** The earlier digit that it was last seen to repeat. */
        int repeated;

        long least;
        /** How many values it can have. In a range, the last stands for null. It is 1 if an earlier digit says the same. */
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
        if (count > MOST_CODES) {
            return null;
        }
        Arrays.fill(codes, 0, batch.rows(), 0);
        for (int index = 0; index < digits.length; index++) {
            if (batch.unfilled(digits[index].column).width() > 0) {
                addFromRange(digits[index], batch.column(digits[index].column), batch.rows());
            } else if (!addFromDictionary(index, batch)) {
                return null;
            }
        }
        return count > MOST_CODES ? null : codes;
    }

    private boolean addFromDictionary(int index, Batch batch) {
        Digit digit = digits[index];
        Codes found = batch.codes(digit.column);
        if (found == null
                || (found.size() > LARGEST_PASSING_DICTIONARY && !(found.dictionary() instanceof ColumnStore))) {
            return false;
        }
        int rows = batch.rows();
        int radix = repeatsEarlierDigit(index, found, rows) ? 1 : found.size();
        if (!found.dictionary().equals(digit.dictionary) || radix != digit.radix) {
            digit.dictionary = found.dictionary();
            resize(digit, radix);
        }
        if (radix > 1) {
            int[] all = codes;
            int[] ofRows = found.ofRows();
            for (int row = 0; row < rows; row++) {
                all[row] = all[row] * radix + ofRows[row];
            }
            if (found.dictionary() instanceof ColumnStore) {
                digit.ofRows = Capacities.atLeast(digit.ofRows, rows);
                System.arraycopy(ofRows, 0, digit.ofRows, 0, rows);
            }
        }
        return true;
    }

    /** The columns that a join takes from one table have the same codes, which are the numbers of that table's rows. */
    private boolean repeatsEarlierDigit(int index, Codes found, int rows) {
        for (int earlier = 0; earlier < index; earlier++) {
            Digit other = digits[earlier];
            if (other.radix > 1
                    && other.dictionary instanceof ColumnStore
                    && found.dictionary() instanceof ColumnStore
                    && Arrays.equals(found.ofRows(), 0, rows, other.ofRows, 0, rows)) {
                if (digits[index].repeated != earlier) {
                    digits[index].repeated = earlier;
                    edition++;
                }
                return true;
            }
        }
        return false;
    }

    private void addFromRange(Digit digit, Column column, int rows) {
        if (!tryAdd(digit, column, rows)) {
            widen(digit, column, rows);
            tryAdd(digit, column, rows);
        }
        int[] longer = spare;
        spare = codes;
        codes = longer;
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
        long least = digit.radix == 1 ? Long.MAX_VALUE : digit.least;
        long greatest = digit.radix == 1 ? Long.MIN_VALUE : digit.least + digit.radix - 2;
        for (int row = 0; row < rows; row++) {
            if (!column.isNull(row)) {
                least = Math.min(least, column.getBits(row));
                greatest = Math.max(greatest, column.getBits(row));
            }
        }
        long difference = greatest - least;
        long span = difference < 0 ? MOST_CODES : Math.min(MOST_CODES, difference);
        long room = span / 8;
        digit.least = least - room;
        resize(digit, span + 2 * room + 2);
    }

    private void resize(Digit digit, long radix) {
        digit.radix = radix;
        count = 1;
        for (Digit each : digits) {
            count = Math.min(MOST_CODES + 1, count * each.radix);
        }
        edition++;
    }
}
