package dev.tarn.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How fields are spelled in delimited text, for reading and for writing.
 *
 * @param encoding the name of a Java charset
 * @param charsAsText whether a char is the character itself rather than its number
 * @param dateTimeFormat a .NET format; if empty, the usual spellings are read and {@code "O"} is written
 * @param culture whose numbers and dates are read; if empty, those of en-US without groups
 * @param accounting whether a number may have a currency's sign, and be negative by parentheses or a trailing minus
 * @param raw whether an unquoted value is written even if it holds a delimiter or a line break
 * @param lossy whether a character that the encoding lacks is written as {@code ?}
 * @param sqlZone as {@link Format#sqlZone} says
 */
public record TextFormat(
        Dialect dialect,
        @Nullable String nullEscape,
        String encoding,
        boolean charsAsText,
        String dateTimeFormat,
        String culture,
        boolean accounting,
        boolean raw,
        boolean lossy,
        String sqlZone)
        implements Format {

    /** A value on its own, as in a path or a parameter: no quotes or escapes, and a char as itself. */
    public static final TextFormat BARE =
            new TextFormat(new Dialect(",", false), null, UTF_8.name(), true, "", "", false, true, false);

    public static final TextFormat CSV = new TextFormat(',', true, null);

    /**
     * The {@code culture} with which to read under the one that the settings give. The usual spellings are already those
     * of en-US, so that one only settles that the month comes first, and leaves all else as it is without a culture.
     */
    public static String cultureUnder(String setting) {
        return isUsual(setting) ? "" : setting;
    }

    public static boolean isUsual(String culture) {
        return culture.equalsIgnoreCase("en-US");
    }

    /** In U-SQL's style. */
    public TextFormat(
            Dialect dialect,
            @Nullable String nullEscape,
            String encoding,
            boolean charsAsText,
            String dateTimeFormat,
            String culture,
            boolean accounting,
            boolean raw,
            boolean lossy) {
        this(dialect, nullEscape, encoding, charsAsText, dateTimeFormat, culture, accounting, raw, lossy, "");
    }

    public TextFormat(char delimiter, boolean quoting, @Nullable String nullEscape) {
        this(
                new Dialect(String.valueOf(delimiter), quoting),
                nullEscape,
                UTF_8.name(),
                false,
                "",
                "",
                false,
                false,
                false);
    }

    public TextFormat with(Dialect other) {
        return new TextFormat(
                other, nullEscape, encoding, charsAsText, dateTimeFormat, culture, accounting, raw, lossy, sqlZone);
    }

    @Override
    public TextFormat forSql(ZoneId zone) {
        return new TextFormat(
                dialect,
                nullEscape,
                encoding,
                charsAsText,
                dateTimeFormat,
                culture,
                accounting,
                raw,
                lossy,
                zone.getId());
    }

    /** In the style of the other, which is SQL's or U-SQL's. */
    public TextFormat styledAs(Format other) {
        return other.isForSql() ? forSql(other.zone()) : this;
    }

    public TextFormat withEncoding(Charset charset) {
        return new TextFormat(
                dialect,
                nullEscape,
                charset.name(),
                charsAsText,
                dateTimeFormat,
                culture,
                accounting,
                raw,
                lossy,
                sqlZone);
    }

    public TextFormat withSpellings(String dates, String cultureName) {
        return new TextFormat(
                dialect, nullEscape, encoding, charsAsText, dates, cultureName, accounting, raw, lossy, sqlZone);
    }

    public TextFormat withAccounting(boolean wanted) {
        return new TextFormat(
                dialect, nullEscape, encoding, charsAsText, dateTimeFormat, culture, wanted, raw, lossy, sqlZone);
    }

    /** The same spellings, with no quotes or escapes. */
    public TextFormat unprotected() {
        return new TextFormat(
                new Dialect(delimiter(), false),
                nullEscape,
                encoding,
                charsAsText,
                dateTimeFormat,
                culture,
                accounting,
                true,
                lossy,
                sqlZone);
    }

    public String delimiter() {
        return dialect.delimiter();
    }

    public boolean quoting() {
        return dialect.quoting();
    }

    public String rowDelimiter() {
        return dialect.rowDelimiter();
    }

    public @Nullable Character escape() {
        return dialect.escape();
    }

    public Charset charset() {
        return Charset.forName(encoding);
    }
}
