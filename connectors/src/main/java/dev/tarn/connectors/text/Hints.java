package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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
    static final String FOR_EMPTY_ROW =
            "The whole row is empty. With header:true such rows are skipped; to keep them, declare nullable types.";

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

    String forValue(long line, Field field, String value, BadValue bad) {
        Type type = field.type();
        String reason = requireNonNull(bad.getMessage());
        if (type.kind() == Kind.STRING) {
            return "Name the file's encoding, as in encoding:Encoding.GetEncoding(\"windows-1252\").";
        }
        if (reason.startsWith("is null")) {
            return "Declare the column as " + type.orNull() + " to allow nulls.";
        }
        if (value.isEmpty()) {
            return "Only a field without spaces is null. If spaces stand for null here, give them as nullEscape.";
        }
        if (NullMarkers.isCommon(value)) {
            return NullMarkers.hintFor(value, type);
        }
        if (type.kind().isNumeric()
                && Amount.parse(value)
                        .filter(amount -> !amount.number().equals(value))
                        .isPresent()) {
            return "To read a currency's sign, and parentheses for a negative amount, add accounting:true.";
        }
        boolean wordOnFirstRow = line == firstLineOfFile
                && options.header() == ReadOptions.Header.NONE
                && !Character.isDigit(value.charAt(0))
                && value.codePoints().anyMatch(Character::isLetter);
        if (value.equalsIgnoreCase(field.name()) && options.header() != ReadOptions.Header.NONE) {
            return "The header seems to be repeated here. To set such rows aside, add rejects:\"/bad.csv\".";
        }
        if (wordOnFirstRow || value.equalsIgnoreCase(field.name())) {
            return "If this line is a header, add header:true or " + skipThrough(line) + " to the extractor.";
        }
        if (type.kind().isIntegral() && reason.startsWith("is outside")) {
            return "Declare the column as " + (type.kind() == Kind.LONG ? "double." : "long.");
        }
        if (type.kind().isNumeric() && value.contains(",")) {
            return "If the comma is a decimal or a thousands mark, say whose: add culture:\"de-DE\" or culture:\"en-US\".";
        }
        if (type.kind().isNumeric() && value.matches("-?[1-9]\\d{0,2}([.\\h]\\d{3}){1,9}")) {
            return "If these are thousands, add culture:\"de-DE\" for points or culture:\"fr-FR\" for spaces. For fractions, declare a double.";
        }
        if (type.kind() == Kind.DATE_TIME && value.matches("\\d{5}(\\.\\d+)?")) {
            return "If this is a spreadsheet's number for a day, declare a double and use DateTime.FromOADate.";
        }
        Optional<String> epoch = type.kind() == Kind.DATE_TIME ? EpochUnit.hintFor(value) : Optional.empty();
        if (epoch.isPresent()) {
            return epoch.orElseThrow();
        }
        if (reason.startsWith("has the day first")) {
            return "Say whose dates these are, as in culture:\"en-GB\", or give a dateTimeFormat.";
        }
        return "Correct the value, or declare the column as "
                + (type.kind().isIntegral() && value.matches("[-+\\d.eE]+") ? "double." : "string.")
                + " To set such rows aside, add rejects:\"/bad.csv\".";
    }

    private String skipThrough(long line) {
        return "skipFirstNRows:" + (firstLineOfFile < 0 || line > firstLineOfFile ? columns.skipRows() + 1 : line + 1);
    }

    /** Present if the whole line seems not to be a row. */
    Optional<String> forRow(byte[] bytes, int from, int to) {
        Dialect dialect = columns.format().dialect();
        if (bytes[from] == '#' && !Character.isUpperCase(bytes[from + 1])) {
            return Optional.of("If lines that start with # are comments, add comment:\"#\".");
        }
        return LooseRows.of(bytes, from, to, dialect, 1).stream()
                .map(row -> row.fields().stream().map(dialect::bare).toList())
                .filter(TotalRows::areIn)
                .findFirst()
                .map(cells ->
                        "If this is a footer, add skipLastNRows:1, or footer: with the text that it starts with.");
    }

    String forBrokenQuote(byte[] bytes, int from, int to) {
        return otherDialect(bytes, from, to)
                .orElse(
                        "Double each quote inside a quoted field. If quotes are ordinary text in this file, add quoting:false.");
    }

    /** Names the change of dialect, if any, by which the line has the right number of fields. */
    private Optional<String> otherDialect(byte[] bytes, int from, int to) {
        Dialect given = columns.format().dialect();
        Map<Dialect, String> changes = new LinkedHashMap<>();
        if (given.quoting()) {
            changes.put(given.withQuotes('"', '\\'), "A backslash seems to protect quotes: add quoteEscape:'\\\\'.");
            changes.put(given.trimmingSpaces(), "Spaces seem to stand around the fields: add trimSpaces:true.");
            changes.put(
                    given.withLooseQuotes(),
                    "Quotes inside a quoted field seem not to be doubled: add looseQuotes:true.");
        }
        // Any other quote makes a broken double one harmless, so the row must show this one.
        Dialect single = given.withQuotes('\'', null);
        if (given.quoting()
                && LooseRows.of(bytes, from, to, single, 1).stream()
                        .flatMap(row -> row.fields().stream())
                        .map(String::strip)
                        .anyMatch(single::isQuoted)) {
            changes.put(single, "The fields seem to be in single quotes: add quoteCharacter:'\\''.");
        }
        for (String other : given.widths().isEmpty() ? Delimiters.LIKELY : List.<String>of()) {
            changes.put(
                    given.withDelimiter(other),
                    other.equals("\t")
                            ? "The fields seem to be separated by tabs: use Extractors.Tsv()."
                            : "The fields seem to be separated by " + Delimiters.spell(other)
                                    + ": use Extractors.Text(delimiter:" + Delimiters.spell(other) + ").");
        }
        return changes.entrySet().stream()
                .filter(change -> columns.width() > 1
                        && LooseRows.of(bytes, from, to, change.getKey(), 1).stream()
                                .anyMatch(row -> !row.isBroken() && row.fields().size() == columns.width()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    String forFieldCount(int fields, byte[] bytes, int from, int to) {
        int expected = columns.width();
        Optional<String> change = otherDialect(bytes, from, to);
        if (change.isPresent()) {
            return change.orElseThrow();
        }
        String ifShort = fields > expected
                ? ""
                : " If rows may lack their last fields, add padShortRows:true. If this is a footer, add skipLastNRows."
                        + (fields == 1 ? " For fields of fixed widths, add widths:." : "");
        if (options.header() != ReadOptions.Header.NONE) {
            return "Each row must have the header's fields. To set such rows aside, add rejects:\"/bad.csv\"."
                    + ifShort;
        }
        if (fields == expected + 1
                && new String(bytes, from, to - from, UTF_8)
                        .endsWith(columns.format().delimiter())) {
            return "The row ends with a delimiter. If every row does, declare one more string column for the empty field.";
        }
        if (fields > expected) {
            return "EXTRACT must name every field, and a value that holds the delimiter must be in quotes.";
        }
        return "EXTRACT must name exactly the file's fields. If this line is a title, skip it with skipFirstNRows."
                + ifShort;
    }
}
