package dev.tarn.executor.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.executor.dotnet.BadValue;
import dev.tarn.executor.error.Excerpts;
import dev.tarn.executor.format.Findings;
import dev.tarn.executor.plan.BadRow;
import dev.tarn.executor.plan.Field;
import dev.tarn.executor.plan.Kind;
import dev.tarn.executor.plan.Limits;
import dev.tarn.executor.plan.ReadOptions;
import dev.tarn.executor.plan.Type;
import java.util.BitSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Deals with a split's bad rows as the script says: rejects them, drops them, or lists them with the likeliest fix. */
final class BadRows implements CsvScanner.Faults {
    private static final Set<String> COMMON_NULLS = Set.of("null", "\\n", "na", "n/a", "#n/a", "none", "nan", "-");

    private static final String FIX_FOR_EMPTY_ROW =
            "The whole row is empty. With header:true such rows are skipped; to keep them, declare nullable types.";

    private final ReadOptions options;
    private final TextColumns columns;
    private final Findings findings;
    private final EmptyRows emptyRows;
    private BitSet rejected = new BitSet();
    private long firstLineOfFile = -1;

    BadRows(ReadOptions options, TextColumns columns, Findings findings) {
        this.options = options;
        this.columns = columns;
        this.findings = findings;
        emptyRows = new EmptyRows(columns.format());
    }

    /** Says which line holds the file's first row, since that is where a header would be. */
    void firstRowIsOn(long line) {
        firstLineOfFile = line;
    }

    /** The rows that were rejected for a value since the last call, by their place in the scanner. */
    BitSet takeRejected() {
        BitSet rows = rejected;
        rejected = new BitSet();
        return rows;
    }

    void badValue(CsvScanner scanner, int row, int index, Field field, BadValue bad) {
        long line = scanner.lineOf(row);
        byte[] bytes = scanner.bytes();
        int from = scanner.start(row, index);
        int to = scanner.end(row, index);
        if (options.hasRejects()) {
            if (!rejected.get(row)) {
                rejected.set(row);
                String text = text(bytes, scanner.start(row, 0), scanner.end(row, columns.width() - 1));
                findings.reject(line, field.name(), "the value " + bad.getMessage(), text);
            }
            return;
        }
        if (findings.nulls(field)) {
            return;
        }
        String column = "column '" + field.name() + "' ";
        int quotes = columns.format().quoting() && to - from >= 2 && bytes[from] == '"' ? 1 : 0;
        String value = new String(bytes, from + quotes, Math.min(to - from - 2 * quotes, 100), UTF_8).strip();
        String message = "Column '" + field.name() + "' (field " + (index + 1) + "): "
                + (from == to ? "the empty field" : Excerpts.quote(bytes, from + quotes, to - quotes)) + " "
                + bad.getMessage() + ".";
        String fix = columns.width() > 1
                        && emptyRows.isEmpty(bytes, scanner.start(row, 0), scanner.end(row, columns.width() - 1))
                ? FIX_FOR_EMPTY_ROW
                : fixForValue(line, field, value, bad);
        findings.fail(new BadRow(line, column + bad.getMessage(), message, fix));
    }

    private String fixForValue(long line, Field field, String value, BadValue bad) {
        Type type = field.type();
        String reason = requireNonNull(bad.getMessage());
        if (type.kind() == Kind.STRING) {
            return "Name the file's encoding, as in encoding:Encoding.GetEncoding(\"windows-1252\").";
        }
        if (reason.startsWith("is null")) {
            return "Declare the column as " + type.orNull() + " to allow nulls.";
        }
        if (value.isEmpty()) {
            return "Only an empty field without quotes or spaces is null. If \"\" is null here, add nullEscape:\"\\\"\\\"\".";
        }
        if (COMMON_NULLS.contains(value.toLowerCase(Locale.ROOT))) {
            return "If this stands for null, declare the column as " + type.orNull() + " and add nullEscape:@\"" + value
                    + "\".";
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
        if (reason.startsWith("has the day first")) {
            return "Say whose dates these are, as in culture:\"en-GB\", or give a dateTimeFormat.";
        }
        return "Correct the value, or declare the column as "
                + (type.kind().isIntegral() && value.matches("[-+\\d.eE]+") ? "double." : "string.");
    }

    private String skipThrough(long line) {
        return "skipFirstNRows:" + (firstLineOfFile < 0 || line > firstLineOfFile ? columns.skipRows() + 1 : line + 1);
    }

    @Override
    public void wrongFieldCount(long line, int fields, byte[] bytes, int from, int to) {
        if (options.header() != ReadOptions.Header.NONE && emptyRows.isEmpty(bytes, from, to)) {
            return;
        }
        String cause = "has " + fields + (fields == 1 ? " field" : " fields") + " instead of " + columns.width();
        if (findings.drops(line, "the row " + cause, () -> text(bytes, from, to))) {
            return;
        }
        String message = "The row " + cause + ": " + Excerpts.quote(bytes, from, to) + ".";
        findings.fail(new BadRow(line, "the row " + cause, message, fixForFieldCount(fields, bytes, from, to)));
    }

    private String fixForFieldCount(int fields, byte[] bytes, int from, int to) {
        int expected = columns.width();
        for (char other : LooseRows.COMMON_DELIMITERS) {
            long count =
                    IntStream.range(from, to).filter(at -> bytes[at] == other).count();
            if (other != columns.format().delimiter() && count > 0 && count == expected - 1) {
                return other == '\t'
                        ? "The fields seem to be separated by tabs: use Extractors.Tsv()."
                        : "The fields seem to be separated by '" + other + "': use Extractors.Text(delimiter:'" + other
                                + "').";
            }
        }
        if (options.header() != ReadOptions.Header.NONE) {
            return "Each row must have the header's fields. To set such rows aside, add rejects:\"/bad.csv\".";
        }
        if (fields > expected) {
            return "EXTRACT must name every field, and a value that holds the delimiter must be in quotes.";
        }
        return "EXTRACT must name exactly the file's fields. If this line is a title, skip it with skipFirstNRows.";
    }

    @Override
    public void brokenQuote(long line, byte[] bytes, int from, int to) {
        String cause = "a quoted field does not end with a quote";
        if (findings.drops(line, cause, () -> text(bytes, from, to))) {
            return;
        }
        findings.fail(
                new BadRow(
                        line,
                        cause,
                        "In this row " + cause + ": " + Excerpts.quote(bytes, from, to) + ".",
                        "Double each quote inside a quoted field. If quotes are ordinary text in this file, add quoting:false."));
    }

    @Override
    public void rowTooLong(long line, byte[] bytes, int from, int to) {
        String cause = "is longer than the limit of " + (Limits.ROW_BYTES >> 20) + " MB";
        String message = "The row " + cause + ": " + Excerpts.quote(bytes, from, to) + ".";
        findings.fail(new BadRow(line, "the row " + cause, message, "Check that the file is text with line breaks."));
        findings.stop();
    }

    private static String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }
}
