package dev.tarn.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How text is cut into rows and fields.
 *
 * @param delimiter empty if the fields have {@code widths}
 * @param quoteEscape what protects a quote, or itself, inside quotes. Without one a quote is doubled.
 * @param looseQuotes whether a quoted field that is not well formed ends at the first quote on its line that can end it
 * @param escape what protects any other character
 * @param rowDelimiter if empty, any line break is read and CRLF is written
 * @param trimSpaces whether spaces around a field, and around its quotes, mean nothing
 * @param widths of each field, in characters
 * @param comment what starts a line that is no row; or empty
 */
public record Dialect(
        String delimiter,
        boolean quoting,
        char quote,
        @Nullable Character quoteEscape,
        boolean looseQuotes,
        @Nullable Character escape,
        String rowDelimiter,
        boolean trimSpaces,
        List<Integer> widths,
        String comment) {
    public Dialect {
        widths = List.copyOf(widths);
    }

    public Dialect(String delimiter, boolean quoting) {
        this(delimiter, quoting, '"', null, false, null, "", false, List.of(), "");
    }

    public Dialect withDelimiter(String other) {
        return new Dialect(
                other, quoting, quote, quoteEscape, looseQuotes, escape, rowDelimiter, trimSpaces, widths, comment);
    }

    public Dialect withQuotes(char mark, @Nullable Character protector) {
        return new Dialect(
                delimiter, true, mark, protector, looseQuotes, escape, rowDelimiter, trimSpaces, widths, comment);
    }

    public Dialect withLooseQuotes() {
        return new Dialect(
                delimiter, quoting, quote, quoteEscape, true, escape, rowDelimiter, trimSpaces, widths, comment);
    }

    public Dialect withoutQuotes() {
        return new Dialect(delimiter, false, '"', null, false, escape, rowDelimiter, trimSpaces, widths, comment);
    }

    public Dialect trimmingSpaces() {
        return new Dialect(
                delimiter, quoting, quote, quoteEscape, looseQuotes, escape, rowDelimiter, true, widths, comment);
    }

    public Dialect withComment(String start) {
        return new Dialect(
                delimiter, quoting, quote, quoteEscape, looseQuotes, escape, rowDelimiter, trimSpaces, widths, start);
    }

    public byte[] delimiterBytes() {
        return delimiter.getBytes(UTF_8);
    }

    /** A field as it is written, without its quotes and outer spaces. */
    public String bare(String field) {
        String text = field.strip();
        if (!isQuoted(trimSpaces ? text : field)) {
            return text;
        }
        String inner = text.substring(1, text.length() - 1);
        String protector = String.valueOf(quoteEscape == null ? quote : quoteEscape);
        return inner.replace(protector + quote, String.valueOf(quote)).strip();
    }

    /** Whether a field, as it is written, can be read only with {@link #looseQuotes}. */
    public boolean isLoose(String field) {
        String text = field.strip();
        return looseQuotes
                && isQuoted(text)
                && text.substring(1, text.length() - 1)
                                .replace(String.valueOf(quote).repeat(2), "")
                                .indexOf(quote)
                        >= 0;
    }

    public boolean isQuoted(String field) {
        return quoting && field.length() > 1 && field.charAt(0) == quote && field.charAt(field.length() - 1) == quote;
    }
}
