package dev.tarn.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.QueryResult;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResultPrinterTest {
    private static final QueryResult.Column TEXT = new QueryResult.Column("name", "VARCHAR", false);
    private static final QueryResult.Column NUMBER = new QueryResult.Column("n", "BIGINT", true);

    private static String printed(
            PrintFormat format, Screen screen, List<QueryResult.Column> columns, List<String> rows) throws IOException {
        byte[] csv = rows.stream()
                .map(row -> row + "\n")
                .collect(Collectors.joining("", "header\n", ""))
                .getBytes(UTF_8);
        var out = new ByteArrayOutputStream();
        new ResultPrinter(format, screen, out)
                .read(new QueryResult(columns, rows.size(), csv.length, false), () -> new ByteArrayInputStream(csv));
        return out.toString(UTF_8);
    }

    @Test
    void aTableAlignsWideCharactersAndShowsControlsAsText() throws IOException {
        List<String> rows = List.of("日本語,1", "e\u0301,22", "\"a,\"\"b\"\"\n\",", "\"\",-3", "\u001B[2J\u202E\u009B,4");
        assertThat(printed(PrintFormat.TABLE, Screen.ENDLESS, List.of(TEXT, NUMBER), rows))
                .isEqualTo("""
                ┌───────────────────┬────────┐
                │ name              │      n │
                │ varchar           │ bigint │
                ├───────────────────┼────────┤
                │ 日本語            │      1 │
                │ e\u0301                 │     22 │
                │ a,"b"\\n           │   NULL │
                │                   │     -3 │
                │ \\x1B[2J\\u202E\\x9B │      4 │
                └───────────────────┴────────┘
                5 rows
                """);
    }

    @Test
    void aTableSaysWhatItLeavesOutAndCutsNoNumber() throws IOException {
        List<String> rows = Collections.nCopies(1000, "語".repeat(30) + ",1234567890123456789," + "x".repeat(30));
        assertThat(printed(PrintFormat.TABLE, new Screen(42, 12), List.of(TEXT, NUMBER, TEXT), rows))
                .isEqualTo("""
                ┌──────────────────┬─────────────────────┐
                │ name             │                   n │
                │ varchar          │              bigint │
                ├──────────────────┼─────────────────────┤
                │ 語語語語語語語…  │ 1234567890123456789 │
                │ 語語語語語語語…  │ 1234567890123456789 │
                │ 語語語語語語語…  │ 1234567890123456789 │
                └──────────────────┴─────────────────────┘
                1,000 rows (first 3 shown), 3 columns (first 2 shown)
                """);
    }

    @Test
    void anyTableFitsItsScreen() throws IOException {
        var random = new Random(7);
        for (int round = 0; round < 200; round++) {
            int columns = 1 + random.nextInt(12);
            List<String> rows = Stream.generate(() -> Stream.generate(() -> List.of("a", "語", "\t")
                                    .get(random.nextInt(3))
                                    .repeat(random.nextInt(40)))
                            .limit(columns)
                            .collect(Collectors.joining(",")))
                    .limit(random.nextInt(50))
                    .toList();
            var screen = new Screen(20 + random.nextInt(180), 12 + random.nextInt(40));
            List<String> lines = printed(PrintFormat.TABLE, screen, Collections.nCopies(columns, TEXT), rows)
                    .lines()
                    .toList();
            assertThat(lines).hasSizeLessThan(screen.rows());
            assertThat(lines.subList(0, lines.size() - 1).stream()
                            .map(Cells::width)
                            .distinct())
                    .singleElement()
                    .matches(width -> width <= screen.columns());
        }
    }

    @Test
    void textStaysTextInMarkdown() throws IOException {
        List<String> rows = List.of("a|b\\,1", "<b>*x*</b>,", "[a](http://b),3", "\"snake_case _x_\n\",4");
        assertThat(printed(PrintFormat.MARKDOWN, new Screen(10, 3), List.of(TEXT, NUMBER), rows))
                .isEqualTo("""
                | name                |    n |
                | ------------------- | ---: |
                | a\\|b\\\\              |    1 |
                | \\<b\\>\\*x\\*\\</b\\>    | NULL |
                | \\[a\\](http\\://b)    |    3 |
                | snake_case \\_x\\_\\\\n |    4 |
                """);
    }
}
