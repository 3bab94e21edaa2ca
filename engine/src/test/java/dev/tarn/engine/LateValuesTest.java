package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What lies beyond an inference's sample must give the result that it would have given at the start. */
class LateValuesTest {
    private static final int ROWS = 60_000;

    static Stream<Arguments> files() {
        return Stream.of(
                Arguments.of("in.csv", "id,v\n", "1,10001\n", "2,2.5", "{\"id\":2,\"v\":2.5}"),
                Arguments.of("in.csv", "id,v\n", "1,10001\n", "2,01234", "{\"id\":2,\"v\":\"01234\"}"),
                Arguments.of("in.csv", "id,v\n", "1,10001\n", "2,N/A", "{\"id\":2,\"v\":null}"),
                Arguments.of("in.csv", "id,v\n", "10001,\n", "2,7", "{\"id\":2,\"v\":7}"),
                Arguments.of("in.csv", "id,v\n", "1,birch\n", "Total,", "{\"id\":1,\"v\":\"birch\"}"),
                Arguments.of("in.csv", "id,v\n", "1,birch\n", "2,\"6\\\" nail\"", "{\"id\":2,\"v\":\"6\\\" nail\"}"),
                Arguments.of(
                        "in.csv", "id,v\n", "1,\"birch\"\n", "2,\"a 6\" nail\"", "{\"id\":2,\"v\":\"a 6\\\" nail\"}"),
                Arguments.of(
                        "in.csv", "id,v,w\n", "1,elm,,\n", "2,elm,old,,", "{\"id\":2,\"v\":\"elm\",\"w\":\"old\"}"),
                Arguments.of("in.csv", "id,v\n", "1,$5.00\n", "2,€7.00", "{\"id\":2,\"v\":\"€7.00\"}"),
                Arguments.of(
                        "in.csv", "id,v\n", "1,1.5e3\n", "2,9007199254740993", "{\"id\":2,\"v\":\"9007199254740993\"}"),
                Arguments.of(
                        "in.csv",
                        "c,id,v\nred,1,a\n# remark\n",
                        "red,1,a\n",
                        "#red,77,",
                        "{\"c\":\"#red\",\"id\":77,\"v\":\"\"}"),
                Arguments.of("in.jsonl", "", "{\"v\":1}\n", "{\"v\":2.5}", "{\"v\":2.5}"),
                Arguments.of("in.jsonl", "", "{\"v\":1}\n", "{\"v\":\"007\"}", "{\"v\":\"007\"}"),
                Arguments.of("in.jsonl", "", "{\"v\":null}\n", "{\"v\":3}", "{\"v\":3}"),
                Arguments.of("in.jsonl", "", "{\"v\":1}\n", "{\"v\":2,\"w\":true}", "{\"v\":2,\"w\":true}"));
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource("files")
    void theJobStartsAgain(String file, String start, String row, String last, String lastOutput, @TempDir Path folder)
            throws IOException {
        var sandbox = new Sandbox(folder);
        sandbox.write(file, start + row.repeat(ROWS) + last + "\n");
        JobReport report = sandbox.run(
                RunMode.ONE_AU, "OUTPUT (EXTRACT * FROM \"" + file + "\") TO \"out.json\" USING Outputters.Json();");
        assertThat(Sandbox.messages(report.diagnostics()).toString()).contains("started again");
        assertThat(sandbox.lines("out.json")).hasSizeBetween(ROWS, ROWS + 2).endsWith(lastOutput);
        sandbox.assertTidy();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,v,w | 1,elm,old, | 2,old,
            id,v,w | 1,elm,old, | 2,elm,old
            """)
    void aRowThatEndsUnlikeTheOthersIsNamed(String header, String row, String last, @TempDir Path folder)
            throws IOException {
        var sandbox = new Sandbox(folder);
        sandbox.write("in.csv", header + "\n" + (row + "\n").repeat(ROWS) + last + "\n");
        JobReport report = sandbox.run(
                RunMode.ONE_AU, "OUTPUT (EXTRACT * FROM \"in.csv\") TO \"out.json\" USING Outputters.Json();");
        assertThat(Sandbox.messages(report.diagnostics())).contains("in.csv:" + (ROWS + 2), "fields than others");
    }

    @Test
    void aLateValueProvesHowEarlierOnesAreRead(@TempDir Path folder) throws IOException {
        var sandbox = new Sandbox(folder);
        sandbox.write("days.csv", "id,v\n" + "1,02/03/2020\n".repeat(ROWS) + "2,13/03/2020\n");
        sandbox.write("days.jsonl", "{\"v\":\"02/03/2020\"}\n".repeat(ROWS) + "{\"v\":\"13/03/2020\"}\n");
        sandbox.write("sums.csv", "id;v\n" + "1;1.200\n".repeat(ROWS) + "2;0,5\n");

        sandbox.succeed(RunMode.ONE_AU, """
    OUTPUT (SELECT MIN(v) AS v FROM (EXTRACT * FROM "days.csv") AS t) TO "a.csv" USING Outputters.Csv();
    OUTPUT (SELECT MIN(v) AS v FROM (EXTRACT * FROM "days.jsonl") AS t) TO "b.csv" USING Outputters.Csv();
    OUTPUT (SELECT MAX(v) AS v FROM (EXTRACT * FROM "sums.csv") AS t) TO "c.csv" USING Outputters.Csv();
    """);

        assertThat(sandbox.lines("a.csv")).containsExactly("2020-03-02T00:00:00.0000000");
        assertThat(sandbox.lines("b.csv")).containsExactly("2020-03-02T00:00:00.0000000");
        assertThat(sandbox.lines("c.csv")).containsExactly("1200");
    }

    @Test
    void emptyRowsBelowALongTableAreLeftOut(@TempDir Path folder) throws IOException {
        var sandbox = new Sandbox(folder);
        sandbox.write("in.csv", "id,name\n" + "1,a\n".repeat(100_000) + ",\n".repeat(300));
        JobReport report = sandbox.run(
                RunMode.ONE_AU, "OUTPUT (EXTRACT * FROM \"in.csv\") TO \"out.csv\" USING Outputters.Csv();");
        assertThat(report.result()).isEqualTo(JobReport.Result.SUCCEEDED);
        assertThat(sandbox.lines("out.csv")).hasSize(100_000);
    }

    @Test
    void aFooterOfSampledFilesTakesNoRowsFromAnother(@TempDir Path folder) throws IOException {
        var sandbox = new Sandbox(folder);
        for (int file = 10; file < 22; file++) {
            sandbox.write(
                    "in/" + file + ".csv",
                    file == 11
                            ? "co,n,m\nBP,1,1\nTotal,50,1\nEni,7,1\nOMV,8,1\n"
                            : "co,n,m\nBP,1,1\nEni,2,1\nTotal,3,2\n");
        }
        JobReport report = sandbox.run(
                RunMode.ONE_AU, "OUTPUT (EXTRACT * FROM \"in/{*}.csv\") TO \"out.csv\" USING Outputters.Csv();");
        assertThat(report.result()).isEqualTo(JobReport.Result.SUCCEEDED);
        assertThat(sandbox.lines("out.csv")).contains("\"Total\",50,1", "\"OMV\",8,1");
    }
}
