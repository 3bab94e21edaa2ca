package dev.tarn.planner.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.error.Wording;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of a text format, for reading or for writing. */
public record TextOptions(FormatArguments arguments, boolean writes) {
    private static final int LONGEST_DELIMITER = 16;

    /** For a delimiter that ends the row first, which is how U-SQL reads whole lines. Unicode keeps these out of text. */
    private static final String WHOLE_LINES = "\uFFFF\uFDD0";

    public static boolean canHold(Type type) {
        return type.kind().fitsColumn() && type.arguments().isEmpty() && !type.holdsUserTypes();
    }

    TextFormat format() {
        boolean raw = arguments.bits("raw", 0) != 0;
        boolean quoting = arguments.bits("quoting", raw ? 0 : 1) != 0;
        if (raw && (quoting || arguments.given("escapeCharacter").isPresent())) {
            throw arguments.wrong(
                    "raw",
                    "Raw values are neither quoted nor escaped.",
                    new Wording(
                            "Remove raw:true, or " + (quoting ? "quoting:true." : "the escapeCharacter."),
                            "Remove RAW, or " + (quoting ? "add QUOTE ''." : "the ESCAPE_CHARACTER.")));
        }
        Dialect dialect = arguments.all("widths").isEmpty() ? delimited(quoting) : fixed();
        String delimiter = dialect.delimiter();
        var format = new TextFormat(
                dialect,
                arguments.given("nullEscape").map(Expr.Constant::text).orElse(null),
                arguments.text("encoding", UTF_8.name()),
                charsAsText(),
                arguments.text("dateTimeFormat", ""),
                arguments.text("culture", ""),
                arguments.bits("accounting", 0) != 0,
                raw,
                arguments.bits("lossy", 0) != 0);
        String nullEscape = format.nullEscape();
        if (writes
                && !raw
                && nullEscape != null
                && Stream.of(delimiter, "\n", "\r").anyMatch(nullEscape::contains)) {
            throw arguments.wrong(
                    "nullEscape",
                    "This holds the delimiter or a line break, so a null would split its row.",
                    "Use another text.");
        }
        return format;
    }

    private Dialect delimited(boolean quoting) {
        char usual = arguments.format().equals("Tsv") ? '\t' : ',';
        String delimiter = writes
                ? String.valueOf((char) arguments.bits("delimiter", usual))
                : arguments.text("delimiter", String.valueOf(usual));
        if (!writes
                && delimiter.matches("[\r\n]")
                && arguments.text("rowDelimiter", "").matches("(\r\n)?|" + delimiter)) {
            delimiter = WHOLE_LINES;
        }
        char quote = (char) arguments.bits("quoteCharacter", '"');

        if (delimiter.isEmpty()
                || delimiter.length() > LONGEST_DELIMITER
                || delimiter
                        .chars()
                        .anyMatch(next -> next == '\n'
                                || next == '\r'
                                || Character.isSurrogate((char) next)
                                || (quoting && next == quote))) {
            throw arguments.wrong(
                    arguments.spanOf("delimiter").isPresent() ? "delimiter" : "quoteCharacter",
                    "This cannot separate fields.",
                    "Use up to " + LONGEST_DELIMITER + " characters, and no line break or quote.");
        }
        for (String name : List.of("quoteCharacter", "quoteEscape")) {
            if (arguments
                    .given(name)
                    .filter(given -> given.bits() <= ' ' || given.bits() > '~')
                    .isPresent()) {
                throw arguments.wrong(
                        name, "This character cannot stand for a quote or protect one.", "Use a visible ASCII one.");
            }
        }
        return new Dialect(
                delimiter,
                quoting,
                quote,
                arguments.given("quoteEscape").map(given -> (char) given.bits()).orElse(null),
                arguments.bits("looseQuotes", 0) != 0,
                escape(delimiter),
                rowDelimiter(delimiter),
                arguments.bits("trimSpaces", 0) != 0,
                List.of(),
                arguments.text("comment", ""));
    }

    private Dialect fixed() {
        List<Integer> widths = arguments.all("widths").stream()
                .map(width -> (int) width.bits())
                .toList();
        if (widths.stream().anyMatch(width -> width < 1)
                || arguments.spanOf("delimiter").isPresent()) {
            throw arguments.wrong(
                    "widths", "Fields have a delimiter, or else each a width of at least 1.", "Give one or the other.");
        }
        return new Dialect(
                "",
                false,
                '"',
                null,
                false,
                null,
                rowDelimiter(","),
                arguments.bits("trimSpaces", 1) != 0,
                widths,
                arguments.text("comment", ""));
    }

    private String rowDelimiter(String delimiter) {
        String given = arguments.text("rowDelimiter", "");
        String rowDelimiter = !writes && given.equals("\r\n") ? "" : given;
        boolean readable = rowDelimiter.matches("[\\p{ASCII}&&[^\"]]?") || writes;
        if (!readable || (!rowDelimiter.isEmpty() && delimiter.contains(rowDelimiter))) {
            throw arguments.wrong(
                    "rowDelimiter",
                    "This cannot end a row.",
                    "Use one ASCII character that is not a quote or the delimiter.");
        }
        return rowDelimiter;
    }

    private @Nullable Character escape(String delimiter) {
        Optional<Character> escape = arguments.given("escapeCharacter").map(constant -> (char) constant.bits());
        if (escape.filter(character ->
                        character > '~' || delimiter.indexOf(character) >= 0 || "\"\r\n".indexOf(character) >= 0)
                .isPresent()) {
            throw arguments.wrong(
                    "escapeCharacter",
                    "This character cannot escape others.",
                    "Use an ASCII one that is not a quote or a delimiter.");
        }
        return escape.orElse(null);
    }

    private boolean charsAsText() {
        String format = arguments.text("charFormat", "uint16").toLowerCase(Locale.ROOT);
        if (!format.equals("uint16") && !format.equals("string")) {
            throw arguments.wrong("charFormat", "There is no such format for a char.", "Use \"uint16\" or \"string\".");
        }
        return format.equals("string");
    }
}
