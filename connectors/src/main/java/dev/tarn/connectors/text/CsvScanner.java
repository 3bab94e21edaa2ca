package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.type.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of delimited text. Ordinary rows of one line go through a loop over bit masks of 64 bytes each; any other
 * row goes through the general one, which reads field by field.
 *
 * <p>A quote opens a field only at its start. If the closing quote never comes, or something other than a delimiter or
 * the row's end follows it, only the row's first line is bad.
 */
public final class CsvScanner {
    private static final int INCOMPLETE = -1;
    private static final int BROKEN_QUOTE = -2;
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
    private final byte[] delimiter;
    private final boolean quoting;
    private final byte quote;
    private final byte quoteEscape;
    private final boolean hasLooseQuotes;
    private final boolean trimsSpaces;
    private final List<Integer> widths;
    private final byte[] comment;
    private final @Nullable Character escape;
    private final boolean hasPlainRows;
    /** Whether a quote is protected only by doubling it, and opens a field wherever it starts one. */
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

    // What the general loop found in the row that it last cut.
    private int fieldsFound;
    private boolean hasSurplusText;
    private int quotedLineBreaks;
    private boolean sawQuote;
    private boolean sawLooseQuote;

    /** The stream stands at {@code offset} in its file. */
    public CsvScanner(InputStream in, long offset, Dialect dialect, int fields, Tuning tuning, Faults faults) {
        window = new TextWindow(in, offset, Math.max(Long.BYTES, tuning.readBytes()), dialect.rowDelimiter());
        escape = dialect.escape();
        delimiter = dialect.delimiterBytes();
        trimsSpaces = dialect.trimSpaces();
        hasPlainRows =
                escape == null && dialect.rowDelimiter().isEmpty() && delimiter.length == 1 && !mergesDelimiters();
        quoting = dialect.quoting();
        quote = (byte) dialect.quote();
        quoteEscape = (byte) Objects.requireNonNullElse(dialect.quoteEscape(), dialect.quote())
                .charValue();
        hasLooseQuotes = dialect.looseQuotes();
        widths = dialect.widths();
        comment = dialect.comment().getBytes(UTF_8);
        hasPlainQuotes = quoting && quoteEscape == quote && comment.length == 0;
        this.fields = fields;
        this.faults = faults;
        bounds = new int[tuning.batchRows() * (fields + 1)];
        lines = new long[tuning.batchRows()];
    }

    /** A run of spaces is then one delimiter. */
    private boolean mergesDelimiters() {
        return trimsSpaces && delimiter.length == 1 && delimiter[0] == ' ';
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
        int found = scan(0) < 0 ? -1 : fieldsFound;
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
        int end = widths.isEmpty() ? cutFields(window.ended() || overlong) : cutByWidths();
        if (end == INCOMPLETE) {
            return false;
        }
        boolean broken = end == BROKEN_QUOTE;
        if (broken) {
            end = window.endOfLine(position);
            quotedLineBreaks = 0;
        }
        int next = window.afterLineBreak(end);
        if (next == INCOMPLETE) {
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
        plainRowsLikely = hasPlainRows && (!sawQuote || (hasPlainQuotes && quotedLineBreaks == 0)) && rowsToSkip == 0;
        return true;
    }

    private boolean isTolerated(int end) {
        return (fieldsFound < fields
                        ? tolerance == Tolerance.SHORT_ROWS
                        : tolerance != Tolerance.NONE && !hasSurplusText)
                && !sawLooseQuote
                && !isBlank(position, end);
    }

    private void take(int end) {
        int slot = rows * (fields + 1);
        Arrays.fill(bounds, slot + Math.min(fieldsFound, fields) + 1, slot + fields + 1, end);
        lines[rows++] = line;
        if (sawQuote && quotedLineBreaks > 0) {
            faults.spansLines(line, window.bytes(), position, end);
        }
    }

    private boolean isBlank(int from, int to) {
        return IntStream.range(from, to).allMatch(at -> window.bytes()[at] == ' ');
    }

    /** Returns where the row's line break is. {@code noMore} says that a quote not yet closed never will be. */
    private int cutFields(boolean noMore) {
        startRow();
        // A quote in a comment opens nothing.
        boolean mayQuote = quoting && !(comment.length > 0 && window.startsAt(position, comment));
        int at = position;
        while (true) {
            int first = trimsSpaces ? afterSpaces(at) : at;
            if (fieldsFound > 0 && mergesDelimiters() && window.isLineBreak(first)) {
                return first;
            }
            int end = mayQuote && window.bytes()[first] == quote ? endOfQuoted(first, noMore) : endOfUnquoted(first);
            if (end < 0) {
                return end;
            }
            endField(first, end);
            if (window.isLineBreak(end)) {
                return end;
            }
            at = end + delimiter.length;
        }
    }

    /** What follows the last width is one more field, unless it is only spaces. */
    private int cutByWidths() {
        startRow();
        int end = window.endOfLine(position);
        int at = position;
        for (int width : afterSpaces(at) == end ? List.of(end - at) : widths) {
            int from = at;
            at = Utf8.skip(window.bytes(), from, end, width);
            endField(from, at);
        }
        if (afterSpaces(at) < end) {
            endField(at, end);
        }
        return end;
    }

    private void startRow() {
        bounds[rows * (fields + 1)] = position - delimiter.length;
        fieldsFound = 0;
        quotedLineBreaks = 0;
        sawQuote = false;
        sawLooseQuote = false;
        hasSurplusText = false;
    }

    private void endField(int from, int end) {
        if (++fieldsFound <= fields) {
            bounds[rows * (fields + 1) + fieldsFound] = end;
        } else {
            hasSurplusText |= afterSpaces(from) < end;
        }
    }

    private int afterSpaces(int from) {
        int at = from;
        while (window.bytes()[at] == ' ') {
            at++;
        }
        return at;
    }

    private int endOfUnquoted(int from) {
        int at = window.nextOf(from, delimiter[0]);
        while (at < window.limit() && (!(window.isLineBreak(at) || isDelimiter(at)) || isEscaped(from, at))) {
            quotedLineBreaks += window.isLineBreak(at) ? 1 : 0;
            at = window.nextOf(at + 1, delimiter[0]);
        }
        return at;
    }

    private boolean isEscaped(int fieldStart, int at) {
        return escape != null && followsOddRun(fieldStart, at, (byte) escape.charValue());
    }

    private boolean followsOddRun(int from, int at, byte repeated) {
        int count = 0;
        while (at - count > from && window.bytes()[at - count - 1] == repeated) {
            count++;
        }
        return count % 2 == 1;
    }

    private int endOfQuoted(int openingQuote, boolean noMore) {
        sawQuote = true;
        int earlierLineBreaks = quotedLineBreaks;
        int end = endOfWellQuoted(openingQuote, noMore);
        if (end != BROKEN_QUOTE || !hasLooseQuotes) {
            return end;
        }
        sawLooseQuote = true;
        quotedLineBreaks = earlierLineBreaks;
        // It stays on its line, so that a quote that was never closed swallows no rows.
        int at = window.nextOf(openingQuote + 1, quote);
        for (; at < window.limit() && window.bytes()[at] == quote; at = window.nextOf(at + 1, quote)) {
            end = afterClosingQuote(at + 1);
            if (window.isLineBreak(end) || isDelimiter(end)) {
                return end;
            }
        }
        return noMore || at < window.limit() ? BROKEN_QUOTE : INCOMPLETE;
    }

    private int afterClosingQuote(int at) {
        return trimsSpaces && !mergesDelimiters() ? afterSpaces(at) : at;
    }

    private int endOfWellQuoted(int openingQuote, boolean noMore) {
        byte[] bytes = window.bytes();
        int at = window.nextOf(openingQuote + 1, quote);
        int protectedUpTo = openingQuote;
        while (at < window.limit()) {
            if (bytes[at] != quote) {
                quotedLineBreaks += window.isCrLf(at - 1) ? 0 : 1;
            } else if (quoteEscape != quote && followsOddRun(protectedUpTo + 1, at, quoteEscape)) {
                protectedUpTo = at;
            } else if (bytes[++at] != quote) {
                int end = afterClosingQuote(at);
                if (window.isLineBreak(end) || isDelimiter(end)) {
                    return end;
                }
                return noMore || end + delimiter.length <= window.limit() ? BROKEN_QUOTE : INCOMPLETE;
            }
            at = window.nextOf(at + 1, quote);
        }
        return noMore ? BROKEN_QUOTE : INCOMPLETE;
    }

    private boolean isDelimiter(int at) {
        return window.bytes()[at] == delimiter[0] && (delimiter.length == 1 || window.startsAt(at, delimiter));
    }
}
