package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Utf8;
import dev.tarn.core.file.Dialect;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one row of any dialect, field by field.
 *
 * <p>A quote opens a field only at its start. It is broken if the closing quote never comes, or if something other than a
 * delimiter or the row's end follows that. Where quotes are loose, it is broken if its field could end in two places.
 */
final class RowCutter {
    /** More of the file is needed. */
    static final int INCOMPLETE = -1;

    static final int BROKEN_QUOTE = -2;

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
    private final boolean hasRowDelimiter;
    private final int fields;
    private final int[] bounds;

    // Of the row that was last cut.
    private int slot;
    private int fieldsFound;
    private boolean hasSurplusText;
    private int quotedLineBreaks;
    private boolean sawQuote;
    private boolean sawLooseQuote;

    /** Whether a loose field ended inside a quotation, as {@code "say "hi"} does. It may go on beyond that delimiter. */
    private boolean mayHaveCutEarly;

    /** It notes the ends of a row's first so many {@code fields} in its scanner's {@code bounds}. */
    RowCutter(TextWindow window, Dialect dialect, int fields, int[] bounds) {
        this.window = window;
        this.fields = fields;
        this.bounds = bounds;
        delimiter = dialect.delimiterBytes();
        quoting = dialect.quoting();
        quote = (byte) dialect.quote();
        quoteEscape = (byte) Objects.requireNonNullElse(dialect.quoteEscape(), dialect.quote())
                .charValue();
        hasLooseQuotes = dialect.looseQuotes();
        trimsSpaces = dialect.trimSpaces();
        widths = dialect.widths();
        comment = dialect.comment().getBytes(UTF_8);
        escape = dialect.escape();
        hasRowDelimiter = !dialect.rowDelimiter().isEmpty();
    }

    /** Whether, outside quotes, one byte always ends a field and a line break a row. */
    boolean hasPlainRows() {
        return escape == null && !hasRowDelimiter && delimiter.length == 1 && !mergesDelimiters();
    }

    /** Whether a quote is protected only by doubling it, and opens a field wherever it starts one. */
    boolean hasPlainQuotes() {
        return quoting && quoteEscape == quote && comment.length == 0;
    }

    /** A run of spaces is then one delimiter. */
    private boolean mergesDelimiters() {
        return trimsSpaces && delimiter.length == 1 && delimiter[0] == ' ';
    }

    /**
     * Returns where the row's line break is, or else {@link #INCOMPLETE} or {@link #BROKEN_QUOTE}.
     *
     * @param firstSlot where the row's bounds start
     * @param noMore whether a quote not yet closed never will be
     */
    int cut(int position, int firstSlot, boolean noMore) {
        slot = firstSlot;
        bounds[slot] = position - delimiter.length;
        fieldsFound = 0;
        quotedLineBreaks = 0;
        sawQuote = false;
        sawLooseQuote = false;
        mayHaveCutEarly = false;
        hasSurplusText = false;
        return widths.isEmpty() ? cutFields(position, noMore) : cutByWidths(position);
    }

    int fieldsFound() {
        return fieldsFound;
    }

    /** Whether a field beyond the expected ones has more than spaces. */
    boolean hasSurplusText() {
        return hasSurplusText;
    }

    /** Those inside its fields. */
    int lineBreaks() {
        return quotedLineBreaks;
    }

    boolean sawQuote() {
        return sawQuote;
    }

    boolean sawLooseQuote() {
        return sawLooseQuote;
    }

    private int cutFields(int position, boolean noMore) {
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
            if (mayHaveCutEarly && window.bytes()[first] != quote && end > first && window.bytes()[end - 1] == quote) {
                return BROKEN_QUOTE;
            }
            endField(first, end);
            if (window.isLineBreak(end)) {
                return end;
            }
            at = end + delimiter.length;
        }
    }

    /** What follows the last width is one more field, unless it is only spaces. */
    private int cutByWidths(int position) {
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

    private void endField(int from, int end) {
        if (++fieldsFound <= fields) {
            bounds[slot + fieldsFound] = end;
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
        if (end != BROKEN_QUOTE || !hasLooseQuotes || mayHaveCutEarly) {
            return end;
        }
        sawLooseQuote = true;
        quotedLineBreaks = earlierLineBreaks;
        // It stays on its line, so that a quote that was never closed swallows no rows.
        int at = window.nextOf(openingQuote + 1, quote);
        boolean isInQuotation = false;
        for (; at < window.limit() && window.bytes()[at] == quote; at = window.nextOf(at + 1, quote)) {
            end = afterClosingQuote(at + 1);
            if (window.isLineBreak(end) || isDelimiter(end)) {
                mayHaveCutEarly = isInQuotation;
                return end;
            }
            // After a digit, a quote is a sign for inches or seconds.
            isInQuotation = !isInQuotation && !Character.isDigit(window.bytes()[at - 1]);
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
