package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The types that SQL infers do not depend on where a value stands, or on its being in a workbook. */
class SqlInferenceTest {
    @TempDir
    Path folder;

    private Rows rowsOf(String query) throws IOException {
        var sandbox = new Sandbox(folder);
        List<Rows> results = new ArrayList<>();
        JobReport report =
                sandbox.query(RunMode.SEVERAL_AUS.newEngine(), sandbox.options(2, sandbox.settings()), query, results);
        assertThat(report.result()).as(Sandbox.messages(report.diagnostics())).isEqualTo(JobReport.Result.SUCCEEDED);
        return results.get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            csv  | 2020-01-01            | 2020-01-02 10:00:00             | TIMESTAMP                         | 2020-01-02 10:00:00
            csv  | 2020-01-01 01:00      | 2020-01-02 10:00:00+02          | TIMESTAMP WITH TIME ZONE          | 2020-01-02 08:00:00+00
            csv  | 13/01/2020            | 14/01/2020 10:00                | TIMESTAMP                         | 2020-01-14 10:00:00
            csv  | 5                     | 2.5                             | DOUBLE                            | 2.5
            csv  | 5                     | 99999999999999999999            | HUGEINT                           | 99999999999999999999
            csv  | 99999999999999999999  | 1.5                             | VARCHAR                           | 1.5
            csv  | 1.5                   | 99999999999999999               | VARCHAR                           | 99999999999999999
            csv  | ``                    | 10:00                           | TIME                              | 10:00:00
            json | {"a":1}               | {"b":[1]}                       | STRUCT(a BIGINT, b BIGINT[])      | {'a': NULL, 'b': [1]}
            json | {"a":1}               | {"a":1.5}                       | STRUCT(a DOUBLE)                  | {'a': 1.5}
            json | {"a":null}            | {"a":2}                         | STRUCT(a BIGINT)                  | {'a': 2}
            json | {}                    | {"a":2}                         | STRUCT(a BIGINT)                  | {'a': 2}
            json | []                    | [{"x":"2020-01-01"}]            | STRUCT(x DATE)[]                  | [{'x': 2020-01-01}]
            json | ["2020-01-01"]        | ["2020-01-01T10:00:00"]         | TIMESTAMP[]                       | ['2020-01-01 10:00:00']
            json | [1]                   | "[2]"                           | VARCHAR                           | [2]
            json | {"a":1}               | [1]                             | VARCHAR                           | [1]
            """)
    void aLateValueWidensItsColumn(String format, String usual, String last, String type, String text)
            throws IOException {
        boolean isCsv = format.equals("csv");
        String row = isCsv ? "%d,%s\n" : "{\"id\":%d,\"v\":%s}\n";
        new Sandbox(folder)
                .write(
                        "in." + format,
                        (isCsv ? "id,v\n" : "")
                                + row.formatted(0, usual).repeat(isCsv ? 50_000 : 2000)
                                + row.formatted(1, last));
        Rows rows = rowsOf("SELECT v, v::VARCHAR FROM 'in." + format + "' WHERE id = 1");
        assertThat(rows.types().get(0)).isEqualTo(type);
        assertThat(rows.values()).map(values -> values.get(1)).containsExactly(text);
    }

    @Test
    void aWorkbookHasDatesTimestampsAndTimes() throws IOException {
        try (var file = Files.newOutputStream(new Sandbox(folder).root().resolve("in.xlsx"));
                var workbook = new Workbook(file, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Visits");
            List<String> formats = List.of("yyyy-mm-dd", "yyyy-mm-dd hh:mm", "hh:mm", "[h]:mm", "0.00", "0");
            List<Double> numbers = List.of(43_528.0, 43_528.5, 0.25, 0.75, 1.25, 7.0);
            for (int column = 0; column < formats.size(); column++) {
                sheet.value(0, column, "c" + column);
                sheet.value(1, column, numbers.get(column));
                sheet.style(1, column).format(formats.get(column)).set();
            }
        }
        Rows rows = rowsOf("FROM 'in.xlsx'");
        assertThat(rows.types()).containsExactly("DATE", "TIMESTAMP", "TIME", "TIME", "DOUBLE", "BIGINT");
        assertThat(rows.lines()).containsExactly("2019-03-04|2019-03-04T12:00|06:00|18:00|1.25|7");
    }
}
