package dev.tarn.connectors.text;

import static dev.tarn.core.error.Terms.option;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.error.Terms;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.EpochUnit;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Amount;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Guesses from a bad row how the file differs from what the script says, and so what to change. */
final class Hints {
    static final Wording FOR_EMPTY_ROW = Wording.of(
            "The whole row is empty. With ",
            option("header", true),
            " such rows are skipped; to keep them, declare nullable types.");

    private static final Wording COLUMN_LIST = new Wording("EXTRACT", "The list of columns");

    private final ReadOptions options;
    private final TextColumns columns;
    private long firstLineOfFile = -1;

    Hints(ReadOptions options, TextColumns columns) {
        this.options = options;
        this.columns = columns;
    }

    /** Says which line holds the file's first row, since that is where a header would be. */
    void firstRowIsOn(long line) {
        firstLineOfFile = line;
    }

    Wording forValue(long line, Field field, String value, BadValue bad) {
        Type type = field.type();
        String reason = requireNonNull(bad.getMessage());
        if (type.kind() == Kind.STRING) {
            return Wording.of("Name the file's encoding, as in ", Terms.encoding("windows-1252"), ".");
        }
        if (reason.startsWith("is null")) {
            return Mismatch.forNull(type);
        }
        if (value.isEmpty()) {
            return Wording.of(
                    "Only a field without spaces is null. If spaces stand for null here, give them as ",
                    new Wording("nullEscape", "nullstr"),
                    ".");
        }
        if (NullMarkers.isCommon(value)) {
            return NullMarkers.hintFor(value, type);
        }
        if (type.kind().isNumeric()
                && Amount.parse(value)
                        .filter(amount -> !amount.number().equals(value))
                        .isPresent()) {
            return Wording.of(
                    "To read a currency's sign, and parentheses for a negative amount, add ",
                    option("accounting", true),
                    ".");
        }
        boolean wordOnFirstRow = line == firstLineOfFile
                && options.header() == ReadOptions.Header.NONE
                && !Character.isDigit(value.charAt(0))
                && value.codePoints().anyMatch(Character::isLetter);
        if (value.equalsIgnoreCase(field.name()) && options.header() != ReadOptions.Header.NONE) {
            return Wording.of("The header seems to be repeated here. ", Terms.SET_ROWS_ASIDE);
        }
        if (wordOnFirstRow || value.equalsIgnoreCase(field.name())) {
            return Wording.of(
                    "If this line is a header, add ",
                    option("header", true),
                    " or ",
                    skipThrough(line),
                    Wording.onlyInUsql(" to the extractor"),
                    ".");
        }
        if (type.kind().isIntegral() && reason.startsWith("is outside")) {
            return Wording.of("Declare the column ", type.kind() == Kind.LONG ? Terms.AS_DOUBLE : Terms.AS_LONG, ".");
        }
        if (type.kind().isNumeric() && value.contains(",")) {
            return Wording.of(
                    "If the comma is a decimal or a thousands mark, say whose: add ",
                    option("culture", "de-DE"),
                    " or ",
                    option("culture", "en-US"),
                    ".");
        }
        if (type.kind().isNumeric() && value.matches("-?[1-9]\\d{0,2}([.\\h]\\d{3}){1,9}")) {
            return Wording.of(
                    "If these are thousands, add ",
                    option("culture", "de-DE"),
                    " for points or ",
                    option("culture", "fr-FR"),
                    " for spaces. For fractions, declare a ",
                    new Wording("double", "DOUBLE"),
                    ".");
        }
        if (type.kind() == Kind.DATE_TIME && value.matches("\\d{5}(\\.\\d+)?")) {
            return Mismatch.FOR_DAY_SERIAL;
        }
        Optional<Wording> epoch = type.kind() == Kind.DATE_TIME ? EpochUnit.hintFor(value) : Optional.empty();
        if (epoch.isPresent()) {
            return epoch.orElseThrow();
        }
        if (reason.startsWith("has the day first")) {
            return Wording.of(
                    "Say whose dates these are, as in ",
                    option("culture", "en-GB"),
                    ", or give a ",
                    new Wording("dateTimeFormat", "dateformat"),
                    ".");
        }
        return Wording.of(
                "Correct the value, or declare the column ",
                type.kind().isIntegral() && value.matches("[-+\\d.eE]+") ? Terms.AS_DOUBLE : Terms.AS_TEXT,
                ". ",
                Terms.SET_ROWS_ASIDE);
    }

    private Wording skipThrough(long line) {
        return option(
                "skipFirstNRows", firstLineOfFile < 0 || line > firstLineOfFile ? columns.skipRows() + 1 : line + 1);
    }

    /** Present if the whole line seems not to be a row. */
    Optional<Wording> forRow(byte[] bytes, int from, int to) {
        Dialect dialect = columns.format().dialect();
        if (bytes[from] == '#' && !Character.isUpperCase(bytes[from + 1])) {
            return Optional.of(
                    Wording.of("If lines that start with # are comments, add ", option("comment", "#"), "."));
        }
        return LooseRows.of(bytes, from, to, dialect, 1).stream()
                .map(row -> row.fields().stream().map(dialect::bare).toList())
                .filter(TotalRows::areIn)
                .findFirst()
                .map(cells -> Wording.of(
                        "If this is a footer, add ",
                        option("skipLastNRows", 1),
                        ", or the option footer with the text that it starts with."));
    }

    Wording forBrokenQuote(byte[] bytes, int from, int to) {
        return otherDialect(bytes, from, to)
                .orElse(Wording.of(
                        "Double each quote inside a quoted field. If quotes are ordinary text in this file, add ",
                        option("quoting", false),
                        "."));
    }

    /** Names the change of dialect, if any, by which the line has the right number of fields. */
    private Optional<Wording> otherDialect(byte[] bytes, int from, int to) {
        Dialect given = columns.format().dialect();
        Map<Dialect, Wording> changes = new LinkedHashMap<>();
        if (given.quoting()) {
            changes.put(
                    given.withQuotes('"', '\\'),
                    Wording.of(
                            "A backslash seems to protect quotes: add ",
                            option("quoteEscape", Delimiters.literalOf("\\")),
                            "."));
            changes.put(
                    given.trimmingSpaces(),
                    Wording.of("Spaces seem to stand around the fields: add ", option("trimSpaces", true), "."));
            changes.put(
                    given.withLooseQuotes(),
                    Wording.of(
                            "Quotes inside a quoted field seem not to be doubled: add ",
                            option("looseQuotes", true),
                            "."));
        }
        // Any other quote makes a broken double one harmless, so the row must show this one.
        Dialect single = given.withQuotes('\'', null);
        if (given.quoting()
                && LooseRows.of(bytes, from, to, single, 1).stream()
                        .flatMap(row -> row.fields().stream())
                        .map(String::strip)
                        .anyMatch(single::isQuoted)) {
            changes.put(
                    single,
                    Wording.of(
                            "The fields seem to be in single quotes: add ",
                            option("quoteCharacter", Delimiters.literalOf("'")),
                            "."));
        }
        for (String other : given.widths().isEmpty() ? Delimiters.LIKELY : List.<String>of()) {
            changes.put(given.withDelimiter(other), forDelimiter(other));
        }
        return changes.entrySet().stream()
                .filter(change -> columns.width() > 1
                        && LooseRows.of(bytes, from, to, change.getKey(), 1).stream()
                                .anyMatch(row -> !row.isBroken() && row.fields().size() == columns.width()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private static Wording forDelimiter(String delimiter) {
        Wording literal = Delimiters.literalOf(delimiter);
        Wording option = option("delimiter", literal);
        boolean isTab = delimiter.equals("\t");
        return Wording.of(
                "The fields seem to be separated by ",
                isTab ? "tabs" : literal,
                ": ",
                new Wording(
                        isTab ? "use Extractors.Tsv()" : "use Extractors.Text(" + option.usql() + ")",
                        "add " + option.sql()),
                ".");
    }

    Wording forFieldCount(int fields, byte[] bytes, int from, int to) {
        int expected = columns.width();
        Optional<Wording> change = otherDialect(bytes, from, to);
        if (change.isPresent()) {
            return change.orElseThrow();
        }
        Wording ifShort = fields > expected
                ? Wording.of()
                : Wording.of(
                        " If rows may lack their last fields, add ",
                        option("padShortRows", true),
                        ". If this is a footer, add ",
                        option("skipLastNRows"),
                        ".",
                        fields == 1 ? " For fields of fixed widths, add widths." : "");
        if (options.header() != ReadOptions.Header.NONE) {
            return Wording.of("Each row must have the header's fields. ", Terms.SET_ROWS_ASIDE, ifShort);
        }
        if (fields == expected + 1
                && new String(bytes, from, to - from, UTF_8)
                        .endsWith(columns.format().delimiter())) {
            return Wording.of(
                    "The row ends with a delimiter. If every row does, declare one more ",
                    new Wording("string", "VARCHAR"),
                    " column for the empty field.");
        }
        if (fields > expected) {
            return Wording.of(
                    COLUMN_LIST, " must name every field, and a value that holds the delimiter must be in quotes.");
        }
        return Wording.of(
                COLUMN_LIST,
                " must name exactly the file's fields. If this line is a title, skip it with ",
                option("skipFirstNRows"),
                ".",
                ifShort);
    }
}
