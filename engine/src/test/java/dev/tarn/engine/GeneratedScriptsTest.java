package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.host.MemoryBudget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts as programs write them. Each is too large for one method of the JVM, or for an ordinary stack. */
@Tag("slow")
class GeneratedScriptsTest {
    private static final int ROWS = 60;
    private static final String EXTRACT = "@r = EXTRACT k int, s string FROM \"r.csv\" USING Extractors.Csv();\n";

    private final Sandbox sandbox;

    GeneratedScriptsTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    @BeforeEach
    void writeRows() throws IOException {
        sandbox.write("r.csv", each(ROWS, "\n", k -> k + ",v" + k));
    }

    private static String each(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private static String output(String query) {
        return "OUTPUT (" + query + ") TO \"out.csv\" USING Outputters.Csv(quoting:false);";
    }

    private List<String> rowsOf(String script) throws IOException {
        var engine = new Engine(new MemoryBudget(256 << 20), Tuning.DEFAULT, RunMode::overTheWire);
        assertThat(Sandbox.messages(sandbox.run(engine, 2, script).diagnostics()))
                .isEmpty();
        return sandbox.lines("out.csv");
    }

    private void assertValues(String expression, IntFunction<Object> expected) throws IOException {
        assertThat(rowsOf(EXTRACT + output("SELECT " + expression + " AS x FROM @r")))
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToObj(k -> expected.apply(k).toString())
                        .toList());
    }

    private void assertKeeps(String condition, IntPredicate expected) throws IOException {
        assertThat(rowsOf(EXTRACT + output("SELECT k FROM @r WHERE " + condition)))
                .isEqualTo(IntStream.range(0, ROWS)
                        .filter(expected)
                        .mapToObj(String::valueOf)
                        .toList());
    }

    /** From the end, so that the terms which matter are the last. */
    private static int third(int index, int count) {
        return 3 * (count - 1 - index);
    }

    @Test
    void thousandsOfOrsAndAnds() throws IOException {
        assertKeeps(
                each(12_000, " OR ", n -> "k == " + third(n, 12_000) + " AND s != \"v6\""), k -> k % 3 == 0 && k != 6);
        assertKeeps(each(3000, " && ", n -> "s != \"v" + third(n, 3000) + "\""), k -> k % 3 != 0);
        assertKeeps("(".repeat(990) + "k < 0" + each(990, "", n -> " OR k == " + third(n, 990) + ")"), k -> k % 3 == 0);
    }

    @Test
    void longListsOfEachKind() throws IOException {
        assertKeeps("k IN (" + each(20_000, ",", n -> "" + third(n, 20_000)) + ")", k -> k % 3 == 0);
        assertKeeps("k * 1.0m IN (" + each(2000, ",", n -> third(n, 2000) + ".00m") + ")", k -> k % 3 == 0);
        assertKeeps(
                "(k == 1 ? double.NaN : k * -0.5) IN (double.NaN, " + each(99, ",", n -> "" + -1.5 * n) + ")",
                k -> k % 3 == 0);
        assertKeeps(
                "(k == 1 ? null : (DateTime?) new DateTime(2000 + k, 1, 1, 0, 0, 0, DateTimeKind.Utc)) IN (null, "
                        + each(99, ",", n -> "new DateTime(" + (2000 + 3 * n) + ", 1, 1)") + ")",
                k -> k == 1 || k % 3 == 0);
        assertKeeps("s.Trim() IN (" + each(2000, ",", n -> "\"v\" + (k + " + n + ") / 3 * 3") + ")", k -> k % 3 == 0);
        assertValues(
                "Array.IndexOf(new [] {" + each(30_000, ",", n -> "\"v" + (29_999 - n) + "\"") + "}, s)",
                k -> 29_999 - k);
        assertValues(
                "new Dictionary<int, int> {" + each(2000, ",", n -> "{" + (1999 - n) + "," + n + "}") + "}[k]",
                k -> 1999 - k);
    }

    @Test
    void longChains() throws IOException {
        assertValues(
                "CASE k " + each(9900, " ", n -> "WHEN " + third(n, 9900) + " THEN s") + " END + \"!\"",
                k -> k % 3 == 0 ? "v" + k + "!" : "!");
        assertValues(
                "CASE ".repeat(41) + "k" + " WHEN 1 THEN 2 WHEN 2 THEN 1 ELSE 0 END".repeat(41),
                k -> k < 3 ? 2 * k % 3 : 0);
        assertValues(each(9900, " + ", n -> "k"), k -> 9900 * k);
        assertValues(each(1000, " + ", n -> "(decimal?) k"), k -> 1000 * k);
        assertValues(each(2000, " ?? ", n -> "(k == " + (1999 - n) + " ? (int?) " + n + " : null)"), k -> 1999 - k);
        assertValues("s" + ".Replace(\"v\", \"w\").Replace(\"w\", \"v\")".repeat(500), k -> "v" + k);
    }

    @Test
    void aFailureInALargeExpressionHasItsPlaceAndCanBeCaught() throws IOException {
        String sum = "k + ".repeat(500) + "\nint.Parse(k == 7 ? s : \"0\")" + " + k".repeat(500);
        JobReport report = sandbox.run(RunMode.ONE_AU, EXTRACT + output("SELECT " + sum + " AS x FROM @r"));
        assertThat(Sandbox.messages(report.diagnostics()))
                .contains("job.usql:3:1: error: int.Parse(\"v7\") failed.", "The input is r.csv:8.");
        assertValues(
                "new [] {1}.Sum(one => { try { return " + sum + " + one; } catch (FormatException) { return -one; } })",
                k -> k == 7 ? -1 : 1000 * k + 1);
    }

    private static String lambdaWith(int loops) {
        return "new [] {s}.Sum(text => { long sum = 0; "
                + "foreach (var c in text.Trim()) sum += c == 'v' ? text.Trim().Length : 0; ".repeat(loops)
                + "return sum; })";
    }

    @Test
    void aLambdaAtTheLimit() throws IOException {
        assertValues(lambdaWith(166), k -> 166 * ("v" + k).length());
    }

    @Test
    void aLongValuesList() throws IOException {
        assertThat(rowsOf(output("SELECT COUNT(*) AS n, SUM(a) AS a, MAX(b) AS b FROM (VALUES "
                        + each(20_000, ",", n -> "(" + n + ", \"" + n + "\")") + ") AS t(a, b)")))
                .containsExactly("20000,199990000,9999");
    }

    @Test
    void thousandsOfColumns() throws IOException {
        int width = 2000;
        sandbox.write("wide.csv", each(width, ",", n -> "c" + n) + "\n" + each(width, ",", n -> "" + n));
        String wide = "@w = EXTRACT " + each(width, ",", n -> "c" + (width - 1 - n) + " int?")
                + " FROM \"wide.csv\" USING Extractors.Csv(header:true);";
        assertThat(rowsOf(wide
                        + output("SELECT " + each(width, ",", n -> "SUM(c" + n + " + " + n + ") AS d" + n)
                                + " FROM (SELECT * FROM @w UNION ALL SELECT * FROM @w) AS u GROUP BY c0")))
                .containsExactly(each(width, ",", n -> "" + 4 * n));
        assertThat(rowsOf(wide
                        + output("SELECT name, v FROM @w UNPIVOT (v FOR name IN (" + each(width, ",", n -> "c" + n)
                                + ")) AS u")))
                .isEqualTo(each(width, "\n", n -> "c" + n + "," + n).lines().toList());
        assertThat(rowsOf(wide
                        + output("SELECT v FROM @w CROSS APPLY VALUES " + each(width, ",", n -> "(c" + n + ")")
                                + " AS t(v)")))
                .isEqualTo(each(width, "\n", n -> "" + n).lines().toList());
    }

    @Test
    void hundredsOfRowsetsAndUnions() throws IOException {
        assertThat(rowsOf(EXTRACT
                        + "@r = SELECT k + 1 AS k, s FROM @r WHERE k != 520;\n".repeat(500)
                        + output("SELECT COUNT(*) AS n, MAX(k) AS k FROM @r")))
                .containsExactly("21,520");
        assertThat(rowsOf(EXTRACT
                        + output("SELECT COUNT(*) AS n, SUM(n) AS s FROM ("
                                + each(
                                        300,
                                        " UNION ALL ",
                                        n -> "SELECT k, " + n + " AS n FROM @r WHERE k == " + n % ROWS)
                                + ") AS u WHERE k < 30")))
                .containsExactly("150,"
                        + IntStream.range(0, 300).filter(n -> n % ROWS < 30).sum());
    }

    private String refusalOf(String script) throws IOException {
        return Sandbox.messages(
                sandbox.job(RunMode.ONE_AU.newEngine(), 1, script).check().diagnostics());
    }

    @Test
    void whatIsPastALimitIsRefused() throws IOException {
        assertThat(refusalOf(" ".repeat((8 << 20) + 1))).contains("larger than the limit of 8 MB");
        assertThat(refusalOf(";".repeat(1_000_001))).contains("more tokens than the limit of 1,000,000");
        assertThat(refusalOf("DECLARE @a = " + "(".repeat(1001))).contains("job.usql:1:1014:", "limit of 1,000");
        assertThat(refusalOf("DECLARE @a = $\"{" + "(".repeat(1001) + "}\";")).contains("Brackets nest more deeply");
        assertThat(refusalOf("DECLARE @a = " + "1".repeat(1001) + "m;")).contains("more digits than the limit");
        assertThat(refusalOf("DECLARE @a " + "List<".repeat(101))).contains("This type nests more deeply");
        assertThat(refusalOf("DECLARE @f0 Func<int, int> = x => x;"
                        + each(
                                40,
                                "",
                                n -> "DECLARE @f" + (n + 1) + " Func<int, int> = x => @f" + n + "(@f" + n + "(x));")))
                .contains("With its variables written out");
        for (String chain : List.of("1 + ".repeat(10_001), "- ".repeat(100_000), "@a" + ".b".repeat(10_001) + " + ")) {
            assertThat(refusalOf("DECLARE @a = " + chain + "1;")).contains("more levels than the limit of 10,000");
        }
        assertThat(refusalOf(EXTRACT + output("SELECT " + each(20_001, ",", n -> "k AS c" + n) + " FROM @r")))
                .contains("more columns than the limit of 20,000");
        assertThat(refusalOf(EXTRACT + "@r = SELECT k FROM @r;".repeat(10_000)))
                .contains("more queries and calls than the limit of 10,000");
        assertThat(refusalOf(EXTRACT + output("SELECT " + lambdaWith(167) + " AS x FROM @r")))
                .contains("more statements than the limit of 500");
    }
}
