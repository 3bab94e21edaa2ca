package dev.tarn.connectors.inference;

import dev.tarn.core.error.Wording;
import dev.tarn.core.format.InferenceWarning;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A spreadsheet counts days from the end of 1899, and saves that count where a date has lost its format. */
final class DaySerials {
    private static final Pattern NAME_OF_DATE = Pattern.compile(
            "(?iu)(?<!\\p{L})(date|datetime|timestamp|day|dob|datum|fecha|data|дата)(?!\\p{L})|(?-i:\\p{Ll}Date)|_(at|on)$|日|날짜");

    /** From 1954 to 2064. */
    private static final Pattern COUNT = Pattern.compile("[2-5]\\d{4}([.,]\\d+)?");

    private DaySerials() {}

    /** Only its name tells such a column from any other of numbers, so it stays one. */
    static Optional<InferenceWarning> warningFor(String column, List<ColumnProfile.Tally> numbers) {
        if (!numbers.stream().allMatch(tally -> COUNT.matcher(tally.example).matches())
                || !NAME_OF_DATE.matcher(column).find()) {
            return Optional.empty();
        }
        return Optional.of(InferenceWarning.of(
                "The column '" + column + "' is read as numbers, but "
                        + numbers.get(0).describe() + " could be a spreadsheet's count of days.",
                Wording.of(
                        "For its dates, use ",
                        new Wording(
                                "DateTime.FromOADate((double)column)",
                                "DATE '1899-12-30' + CAST(floor(column) AS INTEGER)"),
                        ".")));
    }
}
