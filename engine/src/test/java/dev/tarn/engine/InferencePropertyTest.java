package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A generated table, written in any dialect and among titles, comments and totals, must come back exactly. */
class InferencePropertyTest {
    private static final List<String> WORDS =
            List.of("ash", "elm, old", "6\" nail", "a;b", "two\nlines", "Öl", "x|y", "Leeds");

    private enum Values {
        WHOLE,
        FRACTION,
        DAY,
        CODE,
        WORD
    }

    /** As it stands in the file, and as JSON. */
    private record Cell(String written, String json) {}

    static IntStream seeds() {
        int first = Integer.getInteger("tarn.firstSeed", 0);
        return IntStream.range(first, first + Integer.getInteger("tarn.seeds", 150));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTableComesBack(int seed, @TempDir Path folder) throws IOException {
        var sandbox = new Sandbox(folder);
        var table = new Table(new Random(seed));
        List<String> files =
                IntStream.range(0, table.fileCount).mapToObj(table::file).toList();
        for (int file = 0; file < files.size(); file++) {
            sandbox.write("in/" + file + ".txt", files.get(file));
        }
        JobReport report = sandbox.run(
                RunMode.ONE_AU,
                "OUTPUT (EXTRACT * FROM \"in/{*}.txt\") TO \"out.json\" USING Outputters.Json(dateTimeFormat:\"yyyy-MM-dd\");");
        if (table.hasDoubtfulTotal && report.result() == JobReport.Result.FAILED) {
            assertThat(Sandbox.messages(report.diagnostics()))
                    .contains("could be a row, or the total of those above it");
            return;
        }
        assertThat(report.result())
                .as("%s%s", files, Sandbox.messages(report.diagnostics()))
                .isEqualTo(JobReport.Result.SUCCEEDED);
        assertThat(sandbox.lines("out.json")).as("%s", files).isEqualTo(table.expected);
    }

    private static final class Table {
        final Random random;
        final int fileCount;
        final List<String> expected = new ArrayList<>();
        final List<Values> columns = new ArrayList<>(List.of(Values.WORD, Values.WHOLE));
        final String delimiter;
        final String lineEnd;
        final String innerQuote;
        final String marker;
        final boolean quotesAll;
        final boolean hasDecimalComma;
        final boolean hasTitle;
        final boolean hasComments;
        final boolean hasTotal;

        /** Whether a total has all its file's values, and so could be a row. */
        boolean hasDoubtfulTotal;

        Table(Random random) {
            this.random = random;
            fileCount = 1 + random.nextInt(3);
            IntStream.range(0, 1 + random.nextInt(4)).forEach(column -> columns.add(any(List.of(Values.values()))));
            delimiter = any(List.of(",", ";", "\t", "|", "||", "::", "\u0001"));
            lineEnd = any(List.of("\n", "\r\n"));
            innerQuote = any(List.of("\"\"", "\\\"", "\""));
            marker = any(List.of("", "NA", "N/A", "NULL", "\\N"));
            quotesAll = random.nextInt(4) == 0;
            hasDecimalComma = random.nextInt(3) == 0;
            hasTitle = random.nextBoolean();
            hasComments = random.nextInt(3) == 0;
            hasTotal = random.nextInt(3) == 0;
        }

        <T> T any(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        /** Later files have their columns in another order, and may lack the last. */
        String file(int index) {
            List<Integer> order = IntStream.range(0, columns.size() - (index > 0 ? random.nextInt(2) : 0))
                    .boxed()
                    .collect(Collectors.toCollection(ArrayList::new));
            if (index > 0) {
                Collections.shuffle(order.subList(1, order.size()), random);
            }
            List<String> lines = new ArrayList<>(hasTitle ? List.of("Trees of the north", "") : List.of());
            lines.add(line(order.stream().map(Table::nameOf)));
            long sum = 0;
            for (int row = 0, rows = 5 + random.nextInt(30); row < rows; row++) {
                boolean mayBeNull = row > 0;
                List<Cell> cells =
                        columns.stream().map(values -> cell(values, mayBeNull)).toList();
                lines.add(line(order.stream().map(column -> cells.get(column).written())));
                sum += cells.get(1).json().equals("null")
                        ? 0
                        : Long.parseLong(cells.get(1).json());
                expected.add(IntStream.range(0, columns.size())
                        .mapToObj(column -> "\"" + nameOf(column) + "\":"
                                + (order.contains(column) ? cells.get(column).json() : "null"))
                        .collect(Collectors.joining(",", "{", "}")));
                if (hasComments && random.nextInt(8) == 0) {
                    lines.add("# checked by hand");
                }
            }
            if (hasTotal) {
                hasDoubtfulTotal |= order.size() == 2;
                String total = Long.toString(sum);
                lines.add(line(order.stream().map(column -> column == 0 ? "Total" : column == 1 ? total : "")));
            }
            return String.join(lineEnd, lines) + any(List.of(lineEnd, ""));
        }

        static String nameOf(int column) {
            return List.of("tree", "count", "alpha", "beta", "gamma", "delta").get(column);
        }

        String line(Stream<String> fields) {
            return fields.map(field ->
                            quotesAll || Stream.of(delimiter, "\"", "\n").anyMatch(field::contains)
                                    ? '"' + field.replace("\"", innerQuote) + '"'
                                    : field)
                    .collect(Collectors.joining(delimiter));
        }

        Cell cell(Values values, boolean mayBeNull) {
            if (mayBeNull
                    && values != Values.WORD
                    && values != Values.CODE
                    && !(quotesAll && marker.startsWith("\\"))
                    && random.nextInt(8) == 0) {
                return new Cell(marker, "null");
            }
            String text = switch (values) {
                case WHOLE -> Integer.toString(random.nextInt(1500) - 100);
                case FRACTION -> random.nextInt(1000) + "." + (10 + random.nextInt(90));
                case DAY ->
                    LocalDate.of(2020, 1, 1).plusDays(random.nextInt(999)).toString();
                case CODE -> "0" + (1000 + random.nextInt(9000));
                case WORD -> any(WORDS);
            };
            boolean isNumber = values == Values.WHOLE || values == Values.FRACTION;
            return new Cell(
                    isNumber && hasDecimalComma ? text.replace('.', ',') : text,
                    isNumber ? text : '"' + text.replace("\"", "\\\"").replace("\n", "\\n") + '"');
        }
    }
}
