package dev.tarn.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.peek.Peek;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each statement is also run, since one that looks right must read the file. */
class PeekTest {
    private final Sandbox sandbox;

    PeekTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
    }

    static Stream<Arguments> files() {
        return Stream.of(
                Arguments.of(
                        "Trees,,\n,,\nid,s,s\n1,a,b\n", "id int, s string, s_ string", "Csv(header:true)", "1|a|b"),
                Arguments.of(
                        "id,zip,price,day\n1,00123,1.50,2019-03-04\n2,10001,,2019-03-05\n",
                        "id int, zip string, price decimal?, day DateTime",
                        "Csv(header:true)",
                        "1|00123|1.50|2019-03-04T00:00:00.0000000"),
                Arguments.of(
                        "1\tash\t5e3\n5000000000\telm, old\t1\n",
                        "column1 long, column2 string, column3 double",
                        "Tsv()",
                        "1|ash|5000"),
                Arguments.of(
                        "\uFEFFTrees, all\r\n\r\nURL;\"a [b]\";new;2019\r\n1;1,5;true;7\r\n2;2,5;FALSE;8\r\n",
                        "[URL] int, [a [b]]] decimal, [new] bool, [2019] int",
                        "Text(delimiter:';', header:true, culture:\"de-DE\")",
                        "1|1.5|True|7"),
                Arguments.of(",n,N\n1,2,\"\"\n3,4,\"5\"\n", "column1 int, n int, N_ int?", "Csv(header:true)", "1|2|"),
                Arguments.of(
                        "n;x\n1.200;0,25\n3;7\n",
                        "n int, x decimal",
                        "Text(delimiter:';', header:true, culture:\"de-DE\")",
                        "1200|0.25"),
                Arguments.of("name\nash\nelm\n\"oak, old\"\n", "name string", "Csv(header:true)", "ash"),
                Arguments.of("n,s\n" + "1,\"a\nb\"\n".repeat(100_000), "n long?, s string", "Csv(header:true)", "1|a"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("files")
    void theStatementReadsTheFile(String text, String columns, String extractor, String firstLine) throws IOException {
        String statement =
                sandbox.peek(sandbox.write("a {b} \"c\"%.csv.gz", text)).statement();
        assertThat(statement.replaceAll("\\s+", " "))
                .contains("EXTRACT " + columns + " FROM", "USING Extractors." + extractor + ";");
        JobReport report = sandbox.run(
                RunMode.ONE_AU,
                statement + "OUTPUT @rows TO \"out.csv\" USING Outputters.Text(delimiter:'|', raw:true);");
        assertThat(Sandbox.messages(report.diagnostics())).isEmpty();
        assertThat(sandbox.lines("out.csv").get(0)).isEqualTo(firstLine);
    }

    @Test
    void jsonShowsNestedFieldsAsPathsAndKeepsCodesAsStrings() throws IOException {
        sandbox.write("in.jsonl.gz", """
    {"id": 1, "zip": "00123", "user": {"at": "2019-03-04", "tags": ["a"]}, "any": 1}
    {"id": 2, "price": 1.5, "user": null, "any": {"a": 1}}""");
        assertThat(sandbox.peekedColumns("in.jsonl.gz"))
                .isEqualTo(
                        "id long?, zip string, [user.at] DateTime?, [user.tags] SQL.ARRAY<string>, any string, price decimal?");
    }

    @Test
    void aFolderIsReadWithoutItsDocumentsAndAllRowsAreSummedUp() throws IOException {
        sandbox.write("in/README.txt", "Trees by day.\n");
        sandbox.write("in/day=1/a.csv", "id,s\n1,a\nNA,b\n");
        sandbox.write("in/day=2/a.csv", "id,s\n7,b\n");
        Peek peek = Peek.at(
                sandbox.root().resolve("in").toString(),
                new Peek.Options(sandbox.settings(), "utf-8", true, sandbox.spill()));
        assertThat(peek.statement()).contains("README.txt", "day long?", "day={day}/a{*}.csv");
        assertThat(peek.summaries())
                .containsExactly(new Peek.Summary("id", 1, "1", "7", 2), new Peek.Summary("s", 0, "a", "b", 2));
    }

    @Test
    void aGlobBecomesAPattern() throws IOException {
        sandbox.write("in/a.csv", "id\n1\n");
        sandbox.write("in/old/b.csv", "id,n\n2,3\n");

        assertThat(sandbox.peek(sandbox.root().resolve("in/*.csv")).rows()).containsExactly(List.of("1"));
        assertThat(sandbox.peek(sandbox.root().resolve("in/**/*.csv")).statement())
                .contains("in/{**}/{*}.csv", "n int?");
    }

    @Test
    void anArchiveMayStartWithADocument() throws IOException {
        try (var zip = new ZipOutputStream(Files.newOutputStream(sandbox.root().resolve("in.zip")))) {
            for (String name : List.of("README.txt", "all data/a.csv")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write((name.endsWith("csv") ? "id,s\n1,a\n" : "Trees.\n").getBytes(UTF_8));
            }
        }
        assertThat(sandbox.peekedColumns("in.zip")).isEqualTo("id int, s string");
    }

    @Test
    void anEncodingIsAskedForAndNotGuessed() throws IOException {
        Charset latin = Charset.forName("windows-1252");
        Path file = sandbox.write("in.csv", "id,s\n1,café\n".getBytes(latin));
        assertThatThrownBy(() -> sandbox.peek(file)).hasMessageContaining("is not valid UTF-8");
        assertThat(sandbox.peek(file, sandbox.settings(), latin.name()).rows()).containsExactly(List.of("1", "café"));
        assertThat(sandbox.peek(file, sandbox.settings(), latin.name()).statement())
                .contains("encoding:Encoding.GetEncoding(\"windows-1252\")");
    }

    @Test
    void aDateWhoseOrderIsInDoubtStaysAStringUnlessTheSettingsHaveACulture(@TempDir Path folder) throws IOException {
        var sandbox = new Sandbox(folder);
        Path file = sandbox.write("in.csv", "doubt,us,gb\n5/6/2020,5/13/2020,13/5/2020\n");
        assertThat(sandbox.peekedColumns("in.csv")).isEqualTo("doubt string, us DateTime, gb string");
        assertThat(sandbox.peek(file).statement())
                .contains("The column 'doubt' is read as text", "// To read it as a DateTime, add culture:");

        sandbox.write("tarn.toml", "culture = \"en-GB\"");
        String statement = sandbox.peek(file, sandbox.settings(), "utf-8").statement();
        assertThat(statement).containsIgnoringWhitespaces("doubt DateTime, us string, gb DateTime");
        sandbox.succeed(
                RunMode.ONE_AU,
                statement + "OUTPUT (SELECT doubt.Month FROM @rows) TO \"o.csv\" USING Outputters.Csv();");
        assertThat(sandbox.lines("o.csv")).containsExactly("6");
    }
}
