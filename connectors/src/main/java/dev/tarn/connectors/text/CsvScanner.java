package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.type.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Finds the fields of delimited text. Ordinary rows of one line go through a loop over bit masks of 64 bytes each; any other
 * row goes to a {@link RowCutter}. Of one with a broken quote, only the first line is bad.
 */
public final class CsvScanner {
    private static final int NO_QUOTE = -2;
    private static final long SEVEN_BITS = ~Words.HIGH_BITS;
    private static final long GATHER_HIGH_BITS = 0x0002_0408_1020_4081L;

    /** Told of rows that cannot be cut into the expected fields. Their text is {@code bytes} in the given range. */
    public interface Faults {
        Faults IGNORED = new Faults() {
            @Override
            public void wrongFieldCount(long line, int fields, byte[] bytes, int from, int to) {}

            @Override
            public void brokenQuote(long line, byte[] bytes, int from, int to) {}

            @Override
            public void rowTooLong(long line, byte[] bytes, int from, int to) {}
        };

        void wrongFieldCount(long line, int fields, byte[] bytes, int from, int to);

        void brokenQuote(long line, byte[] bytes, int from, int to);

        void rowTooLong(long line, byte[] bytes, int from, int to);

        /** Of one of the first rows, which {@link #skipRows} passes over. */
        default void skipped(int fields, byte[] bytes, int from, int to) {}

        /** Of a good row that has line breaks inside quotes. */
        default void spansLines(long line, byte[] bytes, int from, int to) {}

        /** Of a row that is taken although it has so many fields, since the further ones are empty. */
        default void trails(long line, int fields) {}
    }

    /** Which rows are taken although they have another number of fields. */
    enum Tolerance {
        NONE,
        /** Those whose further fields are empty. */
        TRAILING_DELIMITERS,
        /** Those too, and short ones, whose absent fields end before they start. */
        SHORT_ROWS
    }

    /** Where the row that was last passed over lies. If it {@code isBroken}, that is only its first line. */
    record Passed(long line, int from, int to, int lineBreaks, boolean isBroken) {}

    private final TextWindow window;
    private final RowCutter cutter;
    private final byte[] delimiter;
    private final boolean quoting;
    private final byte quote;
    private final boolean hasPlainRows;
    private final boolean hasPlainQuotes;

    private final int fields;
    private final Faults faults;

    /** For each row, where a delimiter before its first field would stand, then where each field ends. */
    private final int[] bounds;

    private final long[] lines;
    private int rows;
    private int position;
    private long line;
    private long rowsToSkip;
    private boolean plainRowsLikely;
    private Tolerance tolerance = Tolerance.NONE;
    private Passed passed = new Passed(0, 0, 0, 0, false);

    /** The stream stands at {@code offset} in its file. */
    public CsvScanner(InputStream in, long offset, Dialect dialect, int fields, Tuning tuning, Faults faults) {
        window = new TextWindow(in, offset, Math.max(Long.BYTES, tuning.readBytes()), dialect.rowDelimiter());
        delimiter = dialect.delimiterBytes();
        quoting = dialect.quoting();
        quote = (byte) dialect.quote();
        this.fields = fields;
        this.faults = faults;
        bounds = new int[tuning.batchRows() * (fields + 1)];
        lines = new long[tuning.batchRows()];
        cutter = new RowCutter(window, dialect, fields, bounds);
        hasPlainRows = cutter.hasPlainRows();
        hasPlainQuotes = cutter.hasPlainQuotes();
    }

    void tolerate(Tolerance wanted) {
        tolerance = wanted;
    }

    Passed passed() {
        return passed;
    }

    /** Passes over the first rows unchecked, even beyond the end that {@link #scan} is given. */
    void skipRows(int count) {
        rowsToSkip = count;
    }

    /** Passes over one row unchecked, whose fields stay readable as row 0. Returns how many it has, or -1 at the end. */
    int skipRow() throws IOException {
        rowsToSkip = 1;
        plainRowsLikely = false;
        int found = scan(0) < 0 ? -1 : cutter.fieldsFound();
        // Only a row that is cut off at the limit leaves one still to skip.
        if (found >= 0 && rowsToSkip > 0) {
            throw new UnreadableFile(
                    "a row is longer than the limit of " + (Limits.ROW_BYTES >> 20) + " MB",
                    "Check that the file is text with line breaks.");
        }
        return found;
    }

    /** Removes some of the rows that were last cut, and returns how many are left. */
    int drop(BitSet dropped) {
        int kept = 0;
        for (int row = dropped.nextClearBit(0); row < rows; row = dropped.nextClearBit(row + 1)) {
            System.arraycopy(bounds, row * (fields + 1), bounds, kept * (fields + 1), fields + 1);
            lines[kept++] = lines[row];
        }
        rows = kept;
        return kept;
    }

    /** Starts at the likeliest first row after the stream's first byte. */
    void guessStart() throws IOException {
        position = new RowStarts(window, delimiter, quote, fields).guess(quoting);
    }

    /** The offset in the file of the next row. */
    long offset() {
        return window.offset() + position;
    }

    /** The line breaks that have been passed. */
    long line() {
        return line;
    }

    /**
     * Cuts the next rows that start before {@code endOffset}. They stay readable until the next call.
     *
     * @return how many there are, which can be 0 if all were bad, or -1 if none are left
     */
    public int scan(long endOffset) throws IOException {
        rows = 0;
        int start = position;
        while (rows < lines.length && (offset() < endOffset || rowsToSkip > 0)) {
            if (plainRowsLikely) {
                scanPlainRows((int) Math.min(window.limit(), endOffset - window.offset()));
                plainRowsLikely = rows == lines.length;
            } else if (position == window.limit() && window.ended()) {
                break;
            } else if (!scanRow()) {
                if (position > start) {
                    return rows;
                }
                readMore();
                start = 0;
            }
        }
        return position > start ? rows : -1;
    }

    public byte[] bytes() {
        return window.bytes();
    }

    /** Where a field starts, at its opening quote if it has one. */
    public int start(int row, int field) {
        return bounds[row * (fields + 1) + field] + delimiter.length;
    }

    public int end(int row, int field) {
        return bounds[row * (fields + 1) + field + 1];
    }

    /** A field as it is written. One that a short row lacks is empty. */
    String text(int row, int field) {
        return new String(
                bytes(),
                Math.min(start(row, field), end(row, field)),
                Math.max(0, end(row, field) - start(row, field)),
                UTF_8);
    }

    int endOfLine(int from) {
        return window.endOfLine(from);
    }

    /** The line breaks that came before the row. */
    long lineOf(int row) {
        return lines[row];
    }

    private void readMore() throws IOException {
        window.slide(position);
        position = 0;
    }

    /** Takes rows that start before {@code stop} until one is unusual in any way. */
    private void scanPlainRows(int stop) {
        byte[] bytes = window.bytes();
        int lastSafeEnd = window.limit() - 2;
        byte separator = delimiter[0];
        long separators = Words.repeat(separator);
        long quotes = quoting ? Words.repeat(quote) : separators;
        int rowStart = position;
        int row = rows;
        int block = rowStart;
        long marks = marks(bytes, block, separators, quotes);
        while (row < lines.length && rowStart < stop) {
            int slot = row * (fields + 1);
            int lastSlot = slot + fields;
            bounds[slot] = rowStart - 1;
            int at;
            // Where the quote that last opened or closed a part of this field stands.
            int lastQuote = NO_QUOTE;
            boolean isQuoted = false;
            while (true) {
                int openSlots = lastQuote == NO_QUOTE ? lastSlot - 1 : slot;
                while (true) {
                    while (marks == 0) {
                        block += Long.SIZE;
                        marks = marks(bytes, block, separators, quotes);
                    }
                    at = block + Long.numberOfTrailingZeros(marks);
                    marks &= marks - 1;
                    if (slot >= openSlots || bytes[at] != separator) {
                        break;
                    }
                    bounds[++slot] = at;
                }
                if (bytes[at] == quote && hasPlainQuotes && (isQuoted || at == Math.max(lastQuote, bounds[slot]) + 1)) {
                    isQuoted = !isQuoted;
                    lastQuote = at;
                } else if (bytes[at] != separator || !isQuoted) {
                    boolean endsField = !isQuoted && (lastQuote == NO_QUOTE || at == lastQuote + 1);
                    if (!endsField || bytes[at] != separator || slot + 1 == lastSlot) {
                        slot += endsField ? 1 : 0;
                        break;
                    }
                    bounds[++slot] = at;
                    lastQuote = NO_QUOTE;
                }
            }
            if (slot < lastSlot || at > lastSafeEnd) {
                break;
            }
            bounds[slot] = at;
            if (bytes[at] != '\n') {
                if (bytes[at] != '\r' || bytes[++at] != '\n') {
                    break;
                }
                if (marks == 0) {
                    block += Long.SIZE;
                    marks = marks(bytes, block, separators, quotes);
                }
                marks &= marks - 1;
            }
            lines[row] = line + row - rows;
            row++;
            rowStart = at + 1;
        }
        line += row - rows;
        rows = row;
        position = rowStart;
    }

    /** A bit for each of 64 bytes that is a separator, a quote, or a control character up to carriage return. */
    private static long marks(byte[] bytes, int from, long separators, long quotes) {
        long marks = 0;
        for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
            long word = Words.getLong(bytes, from + offset);
            long low = word & SEVEN_BITS;
            // Each sum carries into a byte's high bit unless the byte is the one sought.
            long ordinary = ((low ^ separators) + SEVEN_BITS)
                    & ((low ^ quotes) + SEVEN_BITS)
                    & (low + Words.repeat(0x7F - '\r'));
            long highBits = ~(ordinary | word) & Words.HIGH_BITS;
            marks |= ((highBits * GATHER_HIGH_BITS) >>> 56) << offset;
        }
        return marks;
    }

    /** Takes one row of any kind, unless more of the file is needed to do so. */
    private boolean scanRow() {
        if (position == window.limit()) {
            return false;
        }
        boolean overlong = window.limit() - position > Limits.ROW_BYTES;
        int end = cutter.cut(position, rows * (fields + 1), window.ended() || overlong);
        if (end == RowCutter.INCOMPLETE) {
            return false;
        }
        boolean broken = end == RowCutter.BROKEN_QUOTE;
        end = broken ? window.endOfLine(position) : end;
        int quotedLineBreaks = broken ? 0 : cutter.lineBreaks();
        int fieldsFound = cutter.fieldsFound();
        int next = window.afterLineBreak(end);
        if (next < 0) {
            if (overlong) {
                faults.rowTooLong(line, window.bytes(), position, end);
                position = window.limit();
            }
            return overlong;
        }
        if (rowsToSkip > 0) {
            rowsToSkip--;
            passed = new Passed(line, position, end, quotedLineBreaks, broken);
            faults.skipped(fieldsFound, window.bytes(), position, end);
        } else if (broken) {
            faults.brokenQuote(line, window.bytes(), position, end);
        } else if (fieldsFound == fields || isTolerated(end)) {
            take(end);
        } else if (!isBlank(position, end)) {
            faults.wrongFieldCount(line, fieldsFound, window.bytes(), position, end);
        }
        line += 1 + quotedLineBreaks;
        position = next;
        plainRowsLikely =
                hasPlainRows && (!cutter.sawQuote() || (hasPlainQuotes && quotedLineBreaks == 0)) && rowsToSkip == 0;
        return true;
    }

    private boolean isTolerated(int end) {
        return (cutter.fieldsFound() < fields
                        ? tolerance == Tolerance.SHORT_ROWS
                        : tolerance != Tolerance.NONE && !cutter.hasSurplusText())
                && !cutter.sawLooseQuote()
                && !isBlank(position, end);
    }

    private void take(int end) {
        int slot = rows * (fields + 1);
        Arrays.fill(bounds, slot + Math.min(cutter.fieldsFound(), fields) + 1, slot + fields + 1, end);
        lines[rows++] = line;
        if (cutter.sawQuote() && cutter.lineBreaks() > 0) {
            faults.spansLines(line, window.bytes(), position, end);
        }
        if (cutter.fieldsFound() > fields) {
            faults.trails(line, cutter.fieldsFound());
        }
    }

    private boolean isBlank(int from, int to) {
        return IntStream.range(from, to).allMatch(at -> window.bytes()[at] == ' ');
    }
}
