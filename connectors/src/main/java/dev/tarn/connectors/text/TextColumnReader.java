package dev.tarn.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.file.Assumptions;
import dev.tarn.core.file.Dialect;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.result.DateOrder;
import dev.tarn.core.scalar.Ascii;
import dev.tarn.core.scalar.BadValue;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.FieldReader;
import dev.tarn.core.vector.Column;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts one field of a scanner's rows, with all that the script says about spaces, nulls and short rows. */
final class TextColumnReader {
    private static final String UNLIKE_SAMPLE = "is unlike the values in the sample";

    private final Field field;
    private final int position;
    private final Dialect dialect;
    private final FieldReader reader;
    private final List<Bytes> nulls;
    private final @Nullable Assumptions assumptions;
    private final boolean isAssumedEmpty;
    private final boolean isPlain;
    private final PlainFields plain;
    private final boolean takesPlainFields;
    /** Whether a string's empty field is null. Its two quotes are still the empty string. */
    private final boolean hasNullStrings;

    private final ScanReporter reporter;
    private final BadRows badRows;

    TextColumnReader(Scan scan, int declared, TextColumns columns, boolean transcoded, BadRows badRows) {
        ReadOptions options = scan.plan().options();
        field = scan.plan().fields().get(declared);
        position = columns.positions().get(declared);
        dialect = columns.format().dialect();
        reader = new FieldReader(field.type(), columns.format(), transcoded);
        nulls = options.table().nullsOf(field.name()).stream()
                .map(marker -> Bytes.of(field.type().kind() == Kind.STRING ? marker : marker.strip()))
                .toList();
        assumptions = options.assumptions();
        if (field.type().kind() == Kind.DATE_TIME
                && assumptions == null
                && columns.format().dateTimeFormat().isEmpty()) {
            reader.putTimesOn(scan.workspace().evaluation().utcTicks());
        }
        isAssumedEmpty = assumptions != null && assumptions.emptyColumns().contains(field.name());
        boolean isChecked =
                isAssumedEmpty || (assumptions != null && field.type().kind() != Kind.STRING);
        isPlain = nulls.isEmpty()
                && !isChecked
                && !dialect.trimSpaces()
                && !options.table().padShortRows();
        hasNullStrings = columns.format().isForSql()
                && field.type().kind() == Kind.STRING
                && columns.format().nullEscape() == null
                && options.table().nulls().isEmpty();
        List<String> markers = Stream.concat(
                        options.table().nullsOf(field.name()).stream(),
                        Stream.ofNullable(columns.format().nullEscape()))
                .toList();
        plain = new PlainFields(field.type(), position, columns.format(), markers, hasNullStrings);
        takesPlainFields = field.type().kind() == Kind.STRING ? isPlain && !transcoded : !isAssumedEmpty;
        reporter = scan.reporter();
        this.badRows = badRows;
    }

    DateOrder dateOrder() {
        return reader.dateOrder();
    }

    void read(CsvScanner scanner, int rows, Column column) {
        column.clear();
        if (takesPlainFields && plain.view(scanner, rows, column)) {
            return;
        }
        byte[] bytes = scanner.bytes();
        for (int row = skipPlain(scanner, 0, rows, column);
                row < rows;
                row = skipPlain(scanner, row + 1, rows, column)) {
            int start = scanner.start(row, position);
            int end = scanner.end(row, position);
            try {
                if (hasNullStrings && start == end) {
                    column.setNull(row);
                } else if (isPlain) {
                    reader.read(bytes, start, end, column, row);
                } else {
                    read(bytes, start, end, column, row);
                }
            } catch (BadValue bad) {
                column.setNull(row);
                badRows.badValue(scanner, row, position, field, bad);
            }
        }
    }

    /** Reads the plain fields from that row on, and returns the first that is not one. */
    private int skipPlain(CsvScanner scanner, int from, int rows, Column column) {
        return takesPlainFields ? plain.read(scanner, from, rows, column) : from;
    }

    private void read(byte[] bytes, int start, int end, Column column, int row) {
        if (end < start) {
            setNull(column, row);
            return;
        }
        int from = dialect.trimSpaces() ? Ascii.skipSpaces(bytes, start, end) : start;
        int to = dialect.trimSpaces() ? Ascii.trimEnd(bytes, from, end) : end;
        // Quotes and spaces make a string what it says, but mean nothing to a number or a date.
        boolean isString = field.type().kind() == Kind.STRING && !isAssumedEmpty;
        int quotes = !isString && dialect.quoting() && to - from > 1 && bytes[from] == dialect.quote() ? 1 : 0;
        int first = isString ? from : Ascii.skipSpaces(bytes, from + quotes, to - quotes);
        int last = isString ? to : Ascii.trimEnd(bytes, first, to - quotes);
        if ((isString || start < end) && isNullMarker(bytes, first, last)) {
            setNull(column, row);
            reporter.countNullMarker();
        } else if (assumptions != null
                && first < last
                && (isAssumedEmpty || !isAsAssumed(assumptions, bytes, first, last))) {
            throw new BadValue(UNLIKE_SAMPLE);
        } else if (hasNullStrings && from == to) {
            column.setNull(row);
        } else {
            reader.read(bytes, from, to, column, row);
            if (assumptions != null && first < last && reader.sawOtherTime()) {
                throw new BadValue(UNLIKE_SAMPLE);
            }
        }
    }

    private boolean isNullMarker(byte[] bytes, int from, int to) {
        for (int index = 0; index < nulls.size(); index++) {
            if (nulls.get(index).matches(bytes, from, to)) {
                return true;
            }
        }
        return false;
    }

    private void setNull(Column column, int row) {
        if (!field.type().nullable()) {
            throw BadValue.nullIn(field.type());
        }
        column.setNull(row);
    }

    /** A declared column takes spellings that would have given an inferred one another type, such as 007 or 3.0 for a long. */
    private boolean isAsAssumed(Assumptions assumed, byte[] bytes, int from, int to) {
        Kind kind = field.type().kind();
        if (kind == Kind.DATE_TIME || kind.hasSqlDate()) {
            return assumed.coversDate(at -> bytes[from + at], to - from);
        }
        if (kind == Kind.BOOL) {
            return to - from >= "true".length();
        }
        return !(kind.isNumeric() || field.type().name().equals(Type.HUGEINT.name()))
                || (isOrdinaryNumber(bytes, bytes[from] == '-' ? from + 1 : from, to, assumed.hasPlainNumbers())
                        && (assumed.hasPlainNumbers()
                                || hasAssumedCurrency(assumed, new String(bytes, from, to - from, UTF_8))));
    }

    private boolean hasAssumedCurrency(Assumptions assumed, String amount) {
        String sign = assumed.currencies().getOrDefault(field.name(), "");
        return amount.chars()
                .allMatch(next -> Character.getType(next) != Character.CURRENCY_SYMBOL || sign.indexOf(next) >= 0);
    }

    private boolean isOrdinaryNumber(byte[] bytes, int from, int to, boolean isPlain) {
        Kind kind = field.type().kind();
        boolean isCode = bytes[from] == '+' || (to - from > 1 && bytes[from] == '0' && Ascii.isDigit(bytes[from + 1]));
        boolean exceedsDouble = kind == Kind.DOUBLE
                && to - from > Assumptions.DIGITS_OF_DOUBLE
                && Words.indexOf(bytes, from, to, '.') == to;
        if (isCode || exceedsDouble || to - from > Decimals.MAX_SCALE) {
            return false;
        }
        for (int at = from; at < to; at++) {
            byte next = bytes[at];
            boolean isOfType = kind == Kind.DOUBLE ? "eE.+-".indexOf(next) >= 0 : kind == Kind.DECIMAL && next == '.';
            if (!Ascii.isDigit(next) && !isOfType && (isPlain || Ascii.isLetter(next))) {
                return false;
            }
        }
        return true;
    }
}
