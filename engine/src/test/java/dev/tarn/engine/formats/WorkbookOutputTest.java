package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads what Tarn writes with another library. */
class WorkbookOutputTest {
    private Sandbox sandbox;

    @BeforeEach
    void makeRoot(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private String messagesOf(String sql) throws IOException {
        return Sandbox.messages(
                sandbox.query(new Engine(256 << 20), sandbox.options(2, sandbox.settings()), sql, new ArrayList<>())
                        .diagnostics());
    }

    /** Each cell as its type and its value. A number with a date's format is shown as that date. */
    private List<List<String>> cellsOf(String file) throws IOException {
        try (var workbook =
                new ReadableWorkbook(sandbox.root().resolve(file).toFile(), new ReadingOptions(true, false))) {
            List<List<String>> rows = new ArrayList<>();
            for (Row row : workbook.getFirstSheet().read()) {
                rows.add(row.stream()
                        .map(cell -> String.valueOf(cell.getDataFormatString()).startsWith("yyyy")
                                ? "DATE " + cell.asDate()
                                : cell.getType() + " " + cell.getText())
                        .toList());
            }
            return rows;
        }
    }

    @Test
    void numbersAndDatesAreRealUnlessExcelWouldChangeThem() throws IOException {
        assertThat(messagesOf("""
                SET TimeZone = 'Asia/Tokyo';
                COPY (SELECT 999999999999999, 1234567890123456, -0.25, 1e300, 'nan'::DOUBLE, true, NULL, DATE '1900-03-01', DATE '1899-12-31',
                             TIMESTAMP '2020-02-29 03:04:05.678', TIMESTAMPTZ '2020-01-01 20:00Z', TIME '06:00', [1, 2]) TO 'a.xlsx' (HEADER false)""")).isEmpty();
        assertThat(cellsOf("a.xlsx"))
                .containsExactly(List.of(
                        "NUMBER 999999999999999",
                        "STRING 1234567890123456",
                        "NUMBER -0.25",
                        "NUMBER 1E+300",
                        "STRING nan",
                        "BOOLEAN true",
                        "EMPTY ",
                        "DATE 1900-03-01T00:00",
                        "STRING 1899-12-31",
                        "DATE 2020-02-29T03:04:05.678",
                        "DATE 2020-01-02T05:00",
                        "NUMBER 0.25",
                        "STRING [1, 2]"));
    }

    @Test
    void textStaysText() throws IOException {
        String texts =
                "SELECT unnest(['=1+1', '@SUM(A1)', '007', ' <f>1</f> & \"é😀\" ', 'a' || chr(13) || chr(10) || chr(1), '_x0041_']) AS \"=A1\"";
        assertThat(messagesOf("COPY (" + texts + ") TO 'a.xlsx'")).isEmpty();
        assertThat(cellsOf("a.xlsx").stream().map(row -> row.get(0)).limit(5))
                .containsExactly(
                        "STRING =A1", "STRING =1+1", "STRING @SUM(A1)", "STRING 007", "STRING  <f>1</f> & \"é😀\" ");
        assertThat(messagesOf("COPY (" + texts
                        + " EXCEPT FROM read_xlsx('a.xlsx', all_varchar = true)) TO 'lost.csv' (HEADER false)"))
                .isEmpty();
        assertThat(sandbox.lines("lost.csv")).isEmpty();
    }

    @Test
    void usqlWritesAWorkbookForEachPartition() throws IOException {
        sandbox.succeed(RunMode.OVER_THE_WIRE, """
                OUTPUT (SELECT * FROM (VALUES ("a", 1.50m, new DateTime(2020, 1, 2)), ("b", 2m, new DateTime(2020, 1, 3))) AS t(k, price, at))
                TO "{k}.xlsx" USING Outputters.Excel(sheet:"Sales");""");
        assertThat(cellsOf("a.xlsx"))
                .containsExactly(List.of("STRING price", "STRING at"), List.of("NUMBER 1.50", "DATE 2020-01-02T00:00"));
        assertThat(cellsOf("b.xlsx")).hasSize(2);
    }

    @Test
    void whatDoesNotFitIsAnError() throws IOException {
        assertThat(messagesOf("COPY (SELECT repeat('x', 32768) AS s) TO 'a.xlsx'"))
                .contains("'s'", "a cell holds 32767");
        assertThat(messagesOf("COPY (SELECT 1) TO 'a.xlsx' (SHEET 'a/b')")).contains("does not allow a sheet named");
        assertThat(sandbox.root().resolve("a.xlsx")).doesNotExist();
    }

    /** No single vertex has too many. */
    @Test
    @Tag("slow")
    void aSheetHoldsItsLastRowAndNoMore() throws IOException {
        String copy = "COPY (SELECT true AS b FROM range(1048576)) TO 'a.xlsx' (HEADER %s)";
        assertThat(messagesOf(copy.formatted(true))).contains("a.xlsx", "1,048,576 rows");
        assertThat(sandbox.root().resolve("a.xlsx")).doesNotExist();
        assertThat(messagesOf(copy.formatted(false))).isEmpty();
    }
}
