package dev.tarn.benchmarks.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows that an engine has written for a query. */
public record CsvAnswer(List<String[]> rows) {
    private static final double TOLERANCE = 1e-9;
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(e[-+]\\d+)?");

    /** Reads the file, and deletes it. */
    public static CsvAnswer take(Path output) throws IOException {
        var settings = new CsvParserSettings();
        settings.trimValues(false);
        settings.setSkipEmptyLines(false);
        settings.setCommentProcessingEnabled(false);
        settings.setEmptyValue("");
        settings.setNullValue("\0");
        List<String[]> rows = new CsvParser(settings).parseAll(output.toFile(), UTF_8);
        Files.delete(output);
        return new CsvAnswer(rows);
    }

    public CsvAnswer sorted() {
        return new CsvAnswer(rows.stream().sorted(Arrays::compare).toList());
    }

    /** This answer is Tarn's. The peer may have rounded its fractions by so much. */
    public Optional<String> differenceFrom(CsvAnswer other, String peer, double rounding) {
        if (rows.size() != other.rows.size()) {
            return Optional.of("Tarn has " + rows.size() + " rows, and " + peer + " " + other.rows.size());
        }
        return IntStream.range(0, rows.size())
                .filter(row -> !Arrays.equals(
                        rows.get(row), other.rows.get(row), (one, its) -> isAlike(one, its, rounding) ? 0 : 1))
                .mapToObj(row -> "Tarn has " + Arrays.toString(rows.get(row)) + " where " + peer + " has "
                        + Arrays.toString(other.rows.get(row)))
                .findFirst();
    }

    /** Doubles that were added in another order differ in their last digits. */
    private static boolean isAlike(String one, String other, double rounding) {
        if (one.equals(other)) {
            return true;
        }
        return Stream.of(one, other).allMatch(value -> NUMBER.matcher(value).matches() && !value.matches("-?\\d+"))
                && Math.abs(Double.parseDouble(one) - Double.parseDouble(other))
                        <= rounding + TOLERANCE * Math.abs(Double.parseDouble(other));
    }
}
