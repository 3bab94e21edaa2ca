package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs expressions in a JVM that has a small heap, and that ends at once if it is ever full. */
@Tag("slow")
class SmallHeapTest {
    /** Bodies of a lambda of {@code int n}. */
    private static final List<String> GREEDY = List.of(
            "return Enumerable.Range(n, 200000000).Select(x => new string('x', 500)).ToList().Count;",
            "return Enumerable.Range(n, 200000000).ToArray().Length;",
            "return Enumerable.Range(n, 200000000).Where(x => x > 0).ToList().Count;",
            "return Enumerable.Range(n, 200000000).Distinct().Count();",
            "return Enumerable.Range(n, 200000000).GroupBy(x => x).Count();",
            "return Enumerable.Range(n, 200000000).ToDictionary(x => x, x => new { x }).Count;",
            "return Enumerable.Range(n, 200000000).OrderBy(x => -x).First();",
            "return Enumerable.Range(n, 9).SelectMany(x => Enumerable.Range(x, 200000000)).Max();",
            "return string.Join(\",\", Enumerable.Range(n, 200000000)).Length;",
            "return new long[n + 2000000000].Length;",
            "return new byte[n + 2000000000].Length;",
            "return n.ToString().PadRight(2000000000).Length;",
            "var s = new string('x', n + 50000); return s.Replace(\"x\", s).Length;",
            "return new string(',', n + 9000000).Replace(\",\", \"a,\").Split(',').Length;",
            "return Regex.Matches(new string('x', n + 9000000), \".\").Count;",
            "return Regex.Split(new string('x', n + 100000), \"(?=(.{9000}))\").Length;",
            "return Regex.Replace(new string('x', n + 100000), \"x+\", new string('_', 9000).Replace(\"_\", \"$_\")).Length;",
            "return Regex.IsMatch(\"a\", new string('x', n + 3000000)) ? 1 : 0;",
            "return Regex.Escape(new string('*', n + 12000000)).Length;",
            "return System.Net.WebUtility.HtmlEncode(new string('\"', n + 12000000)).Length;",
            "return new string('\\u6F22', n + 9000000).Normalize().ToUpper().Length;",
            "var s = \"x\" + n; while (true) s += s;",
            "var b = new StringBuilder(); while (true) b.Append(\"some more text\");",
            "var l = new List<int> { n }; while (true) l.AddRange(l);",
            "var d = new Dictionary<int, string>(); for (var i = 0; ; i++) d.Add(i, \"v\" + i);",
            "var o = new { L = new List<int[]>() }; while (true) o.L.Add(new int[100]);",
            "Func<int> f = () => n; while (true) { var g = f; var m = n; f = () => g() + m; }",
            "Func<int, string> f = null; f = k => new string('x', 100000 + k) + f(k + 1); return f(n).Length;",
            "try { return new string('x', n + 2000000000).Length; } catch { return 0; }");

    /** These allocate more than the heap, or seem to, but hold little. */
    private static final Map<String, String> FRUGAL = Map.of(
            "var s = \"\"; for (var i = n; i < 4000; i++) s += \"ten chars.\"; return s.Length;", "40000",
            "return Enumerable.Range(n, 20000).Select(x => new string('x', 20000).Length).Sum();", "400000000",
            "var s = new string('x', n + 1000000); return Enumerable.Range(0, 9000).Select(x => new { x, s }).ToList().Count;",
                    "9000",
            "return Enumerable.Range(n, 80).Count(x => Regex.IsMatch(\"a\", x + new string('x', 40000)));", "0",
            "return Enumerable.Range(n, 2000000000).Take(5).Sum();", "10",
            "return Enumerable.Range(n, 300000).Select(x => x * 2).ToList().Count;", "300000");

    @Test
    void noExpressionFillsTheHeap(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-Xmx160m",
                        "-XX:+UseParallelGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeapTest.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int status = process.waitFor();
        assertThat(status).as(Files.readString(log)).isZero();
    }

    public static void main(String[] arguments) throws IOException {
        var sandbox = new Sandbox(Path.of(arguments[0]));
        var engine = new Engine(Runtime.getRuntime().maxMemory());
        sandbox.write(
                "ids.csv", IntStream.range(0, 10_000).mapToObj(id -> id + "\n").collect(Collectors.joining()));
        onlyTheGreedyFail(sandbox, engine);
        for (Map.Entry<String, String> frugal : FRUGAL.entrySet()) {
            assertThat(run(sandbox, engine, calling(frugal.getKey())))
                    .as(frugal.getKey())
                    .isEmpty();
            assertThat(sandbox.lines("out.csv")).containsExactly(frugal.getValue());
        }
        largeValuesMakeSmallBatches(sandbox, engine);
        // This checks that all memory has come back to the pool.
        sandbox.run(engine, 1, calling("return n;"));
    }

    private static void onlyTheGreedyFail(Sandbox sandbox, Engine engine) {
        var done = new AtomicBoolean();
        var healthy = CompletableFuture.runAsync(() -> {
            do {
                assertThat(run(sandbox, engine, """
                        @a = EXTRACT id int FROM "ids.csv" USING Extractors.Csv();
                        OUTPUT (SELECT SUM(Enumerable.Range(0, id == 7 ? 50000 : 3).Select(x => "v" + x).ToList().Count) AS n FROM @a)
                        TO "healthy.csv" USING Outputters.Csv();
                        """)).isEmpty();
            } while (!done.get());
        });
        try {
            for (String body : GREEDY) {
                // The last line of the log then tells which one filled the heap.
                System.out.println(body);
                assertThat(run(sandbox, engine, calling(body)))
                        .containsPattern("job.usql:2:\\d+: error: This expression needs too much memory for one row");
            }
        } finally {
            done.set(true);
        }
        healthy.join();
    }

    private static void largeValuesMakeSmallBatches(Sandbox sandbox, Engine engine) throws IOException {
        String ids = "@a = EXTRACT id int FROM \"ids.csv\" USING Extractors.Csv();\n";
        assertThat(run(sandbox, engine, ids + """
                @b = SELECT id, id.ToString().PadRight(20000) AS a, id.ToString().PadLeft(id % 7 * 1000) AS b, id * 2 AS c FROM @a;
                OUTPUT @b TO "wide.csv.gz" USING Outputters.Csv();
                """)).isEmpty();
        assertThat(run(sandbox, engine, ids + """
                @b = EXTRACT id int, a string, b string, c int FROM "wide.csv.gz" USING Extractors.Csv();
                OUTPUT (SELECT COUNT(*) AS n FROM @b WHERE a == id.ToString().PadRight(20000) AND int.Parse(b) == id AND c == id * 2)
                TO "out.csv" USING Outputters.Csv();
                OUTPUT (SELECT SUM(s.Length) AS n FROM @a CROSS APPLY EXPLODE(Enumerable.Repeat(new string('x', 10000 + id % 2), 2)) AS e(s))
                TO "exploded.csv" USING Outputters.Csv();
                """)).isEmpty();
        assertThat(sandbox.lines("out.csv")).containsExactly("10000");
        assertThat(sandbox.lines("exploded.csv")).containsExactly("200010000");
    }

    private static String calling(String body) {
        return """
                DECLARE @f Func<int, int> = n => {
                %s
                };
                OUTPUT (SELECT @f(n) AS r FROM (VALUES (0)) AS t(n)) TO "out.csv" USING Outputters.Csv();
                """.formatted(body);
    }

    private static String run(Sandbox sandbox, Engine engine, String script) {
        return Sandbox.messages(Uncheck.get(
                        () -> sandbox.job(engine, 1, sandbox.settings(), script).run())
                .diagnostics());
    }
}
