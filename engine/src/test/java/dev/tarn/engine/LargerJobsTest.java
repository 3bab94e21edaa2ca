package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.plan.Tuning;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Limits;
import dev.tarn.engine.host.MemoryBudget;
import dev.tarn.executor.vertex.VertexContext;
import dev.tarn.executor.vertex.VertexRunner;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs whose inputs are generated, because their point is their size. */
class LargerJobsTest {
    private static final String ROWS = "@r = EXTRACT k int, v string FROM \"r.csv\" USING Extractors.Csv();\n";
    private static final Tuning CRAMPED = new Tuning(256, 4096, 100_000, 20_000, 50_000, true);

    private final Sandbox sandbox;

    LargerJobsTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private void write(String name, int rows, IntFunction<String> row) throws IOException {
        sandbox.write(name, IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", "", "\n")));
    }

    private JobReport runCramped(String script) throws IOException {
        JobReport report = sandbox.run(new Engine(new MemoryBudget(5 << 20), CRAMPED, VertexRunner::run), 2, script);
        assertThat(report.result()).as(Sandbox.messages(report.diagnostics())).isEqualTo(JobReport.Result.SUCCEEDED);
        assertThat(report.bytesSpilled()).isPositive();
        return report;
    }

    @Test
    void aReducerGoesTwiceThroughAGroupLargerThanMemory() throws IOException {
        write("r.csv", 200_000, row -> "1," + "%040d".formatted(row * 7919L % 200_000));
        sandbox.write("job.usql.java", """
                import dev.tarn.api.*;
                class InPlace implements Reducer {
                    public void reduce(Iterable<Row> group, RowWriter out) {
                        for (int pass = 0; pass < 2; pass++) {
                            long next = 0;
                            for (Row row : group) next += Long.parseLong(row.getString("v")) == next ? 1 : 0;
                            out.set("n", next).emit();
                        }
                    }
                }""");
        runCramped(
                ROWS
                        + "OUTPUT (REDUCE @r PRESORT v ON k PRODUCE k, n long USING new InPlace()) TO \"o.csv\" USING Outputters.Csv();");
        assertThat(sandbox.lines("o.csv")).containsExactly("1,200000", "1,200000");
    }

    @Test
    void aWindowOverAllRowsAndDistinctTotalsAreSpreadOverVertices() throws IOException {
        int rows = 200_000;
        // 7919 is prime, so n takes each value once.
        sandbox.write(
                "in.csv",
                LongStream.range(0, rows)
                        .map(row -> row * 7919 % rows)
                        .mapToObj(n -> n + "," + n / 4 + ",user " + n / 2)
                        .collect(Collectors.joining("\n")));
        String extract = "@r = EXTRACT n long, quad long, user string FROM \"in.csv\" USING Extractors.Csv();";
        JobReport windows = sandbox.succeed(RunMode.SEVERAL_AUS, extract + """
     OUTPUT (SELECT n, SUM(n) OVER (ORDER BY n) AS sum, LAG(n, 70000) OVER (ORDER BY n) AS back, DENSE_RANK() OVER (ORDER BY quad) AS rank, COUNT(user) OVER () AS total FROM @r)
     TO "out.csv" USING Outputters.Csv();""");
        assertThat(Set.copyOf(sandbox.lines("out.csv")))
                .isEqualTo(LongStream.range(0, rows)
                        .mapToObj(n -> n + "," + n * (n + 1) / 2 + "," + (n < 70_000 ? "" : n - 70_000) + ","
                                + (n / 4 + 1) + "," + rows)
                        .collect(Collectors.toSet()));
        assertThat(windows.stages())
                .filteredOn(stage -> stage.name().contains("Window"))
                .isNotEmpty()
                .allMatch(stage -> stage.vertices() > 1);
        JobReport totals = sandbox.succeed(RunMode.SEVERAL_AUS, extract + """
     OUTPUT (SELECT COUNT(DISTINCT user) AS users, MAX(n) AS last, SUM(DISTINCT quad) AS sum FROM @r) TO "out.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("out.csv")).containsExactly("100000,199999,1249975000");
        assertThat(totals.stages()).anyMatch(stage -> stage.name().contains("DistinctValues"));
    }

    /** Each join has some ten billion pairs, which no test could wait for. */
    @Test
    void semijoinsOnHotKeysAndJoinsOnRangesDoNotTryEveryPair() throws IOException {
        int rows = 200_000;
        sandbox.write(
                "in.csv",
                IntStream.range(0, rows).mapToObj(n -> n % 3 + "," + n + "\n").collect(Collectors.joining()) + "3,0\n");
        sandbox.succeed(RunMode.SEVERAL_AUS, """
        @r = EXTRACT k int, v int FROM "in.csv" USING Extractors.Csv();
        @bands = SELECT 2 * v AS least, 2 * v + 1 AS most FROM @r WHERE k < 3;
        @some = SELECT k == 0 ? (int?) null : v AS at FROM @r;
        @ends = SELECT v AS least, v == 199999 ? (int?) null : v + 1 AS beyond FROM @r WHERE k < 3;
        @counts = SELECT "semi" AS kind, COUNT(*) AS n FROM @r AS a SEMIJOIN @r AS b ON a.k == b.k AND a.v != b.v
            UNION ALL SELECT "anti" AS kind, COUNT(*) AS n FROM @r AS a ANTISEMIJOIN @r AS b ON a.k == b.k AND a.v < b.v
            UNION ALL SELECT "range" AS kind, COUNT(*) AS n FROM @r CROSS JOIN @bands WHERE k <= most + 3 AND v BETWEEN least AND most
            UNION ALL SELECT "guarded" AS kind, COUNT(*) AS n FROM @r RIGHT JOIN @some ON at.HasValue AND v >= at.Value AND v <= at.Value
            UNION ALL SELECT "open" AS kind, COUNT(*) AS n FROM @r JOIN @ends ON v >= least AND (beyond == null OR v < beyond);
        OUTPUT @counts TO "out.csv" USING Outputters.Csv(quoting:false);""");
        assertThat(sandbox.lines("out.csv"))
                .containsExactly(
                        "semi," + rows, "anti,4", "range," + (rows + 1), "guarded," + (rows + 2), "open," + (rows + 1));
    }

    @Test
    void smallFilesShareVerticesAndKeepTheirOrderAndTheirLineNumbers() throws IOException {
        for (int file = 100; file < 400; file++) {
            sandbox.write("in/" + file + ".csv.gz", file + (file % 150 == 0 ? "\nbad\n" : "\n"));
        }
        JobReport report = sandbox.run(RunMode.SEVERAL_AUS, """
     OUTPUT (EXTRACT n int FROM "in/{*}.csv.gz" USING Extractors.Csv(rejects:"bad.csv")) TO "out.csv" USING Outputters.Csv();""");
        assertThat(report.filesRead()).isEqualTo(300);
        assertThat(report.stages().get(0).vertices()).isBetween(2, 10);
        assertThat(sandbox.lines("out.csv"))
                .isEqualTo(IntStream.range(100, 400).mapToObj(String::valueOf).toList());
        assertThat(sandbox.lines("bad.csv"))
                .map(line -> line.replaceFirst(",\"n\".*", ""))
                .endsWith("\"in/150.csv.gz\",2", "\"in/300.csv.gz\",2");
    }

    @Test
    void distinctValuesOfOneGroupOutgrowMemory() throws IOException {
        write("r.csv", 120_000, row -> row % 70_000 + ",value-" + row % 50_000);
        runCramped(ROWS + """
                OUTPUT (SELECT COUNT(DISTINCT v) AS a, SUM(DISTINCT k) AS b, COUNT(*) AS c, MAX(v) AS d FROM @r)
                TO "o.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("o.csv")).containsExactly("50000," + 70_000L * 69_999 / 2 + ",120000,\"value-9999\"");
    }

    @Test
    void largeStatesTravelInPiecesAndCountOnce() throws IOException {
        write("r.csv", 90_000, row -> row * 20_011 + ",a-value-that-is-long-" + row % 60_000);
        var largestBlock = new AtomicInteger();
        var engine = new Engine(
                new MemoryBudget(1 << 28),
                Tuning.DEFAULT,
                (vertex, context) -> VertexRunner.run(vertex, watching(context, largestBlock)));
        sandbox.run(engine, 2, ROWS + """
                OUTPUT (SELECT COUNT(DISTINCT v) AS a, COUNT(DISTINCT k) AS b, COUNT(*) AS c, ARRAY_AGG(v).Count AS d, MIN(k) AS e FROM @r)
                TO "o.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("o.csv")).containsExactly("60000,90000,90000,90000,0");
        assertThat(largestBlock.get()).isBetween(Limits.PIECE_BYTES, 4 * Limits.PIECE_BYTES);
    }

    private static VertexContext watching(VertexContext context, AtomicInteger largestBlock) {
        BlockSink output = (bucket, block, length) -> {
            largestBlock.accumulateAndGet(length, Math::max);
            context.output().write(bucket, block, length);
        };
        return (VertexContext) Proxy.newProxyInstance(
                VertexContext.class.getClassLoader(),
                new Class<?>[] {VertexContext.class},
                (proxy, method, arguments) ->
                        method.getName().equals("output") ? output : method.invoke(context, arguments));
    }

    @Test
    void oneWindowOutgrowsMemory() throws IOException {
        write("r.csv", 60_000, row -> 59_999 - row + "," + "x".repeat(100));
        runCramped(ROWS + """
                @w = SELECT k, v, SUM(k) OVER (ORDER BY k ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) AS s, COUNT(*) OVER () AS n FROM @r;
                OUTPUT (SELECT COUNT(*) AS rows, MAX(v).Length AS v FROM @w WHERE s == 3 * k && n == 60000) TO "o.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("o.csv")).containsExactly("59998,100");
    }

    @Test
    void groupsAndASortOutgrowMemory() throws IOException {
        write("r.csv", 150_000, row -> row % 50_000 + "," + (char) ('c' - row / 50_000));
        JobReport report = runCramped(ROWS + """
                OUTPUT (SELECT k, string.Join("", ARRAY_AGG(DISTINCT v)) AS vs FROM @r GROUP BY k)
                TO "o.csv" ORDER BY k DESC USING Outputters.Csv(quoting:false);""");
        assertThat(sandbox.lines("o.csv"))
                .isEqualTo(IntStream.range(0, 50_000)
                        .mapToObj(row -> 49_999 - row + ",abc")
                        .toList());
        assertThat(report.stages().get(report.stages().size() - 1).vertices())
                .as("vertices that sort")
                .isGreaterThan(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"@r AS r FULL PAIR JOIN @s AS s", "@s AS s FULL JOIN @r AS r"})
    void oneJoinKeyOutgrowsMemoryOnBothSides(String join) throws IOException {
        write("r.csv", 1500, row -> "7," + row + "x".repeat(1000));
        write("s.csv", 1500, row -> "7," + (row + 1000) + "x".repeat(1000));
        runCramped(ROWS + """
                @s = EXTRACT k int, v string FROM "s.csv" USING Extractors.Csv();
                OUTPUT (SELECT COUNT(*) AS a, COUNT(r.v) AS b, COUNT(s.v) AS c FROM %s ON r.k == s.k && !(r.v != s.v))
                TO "o.csv" USING Outputters.Csv();""".formatted(join));
        assertThat(sandbox.lines("o.csv")).containsExactly("2500,1500,1500");
    }

    @Test
    void aSideThatDoesNotFitIsShuffledEvenAgainstAHint() throws IOException {
        write("r.csv", 100_000, row -> row + ",v");
        JobReport report = runCramped(ROWS + """
                OUTPUT (SELECT COUNT(*) AS n FROM @r AS a BROADCASTLEFT JOIN @r AS b ON a.k == b.k) TO "o.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("o.csv")).containsExactly("100000");
        assertThat(Sandbox.messages(report.diagnostics())).contains("does not fit in memory");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 7, 16, 17, 40, 333})
    void linesInsideQuotesAreNeverTakenForRows(int splitBytes) throws IOException {
        write("r.csv", 200, row -> row + 1 + ",\"\n900,q\n901,\"");
        var engine = new Engine(
                new MemoryBudget(1 << 28), new Tuning(8, 16, splitBytes, 1 << 20, 1 << 20, true), VertexRunner::run);
        JobReport report = sandbox.run(
                engine,
                3,
                ROWS + "OUTPUT (SELECT COUNT(*) AS n, SUM(k) AS s FROM @r) TO \"o.csv\" USING Outputters.Csv();");
        assertThat(sandbox.lines("o.csv")).containsExactly("200,20100");
        assertThat(report.rowsRead()).isEqualTo(200);
        assertThat(report.stages().get(0).attempts())
                .isGreaterThan(report.stages().get(0).vertices());
    }

    @ParameterizedTest
    @CsvSource({"v, SV4_Join_Aggregate_Output", "g, SV3_Extract_Join_Aggregate"})
    void aSampleDecidesWhetherToShuffleBeforeTheJoin(String key, String expectedStage) throws IOException {
        write("big.csv", 400_000, row -> row % 10 + "," + row + "," + row % 3 + "," + "x".repeat(90));
        write("r.csv", 10, row -> row + ",t" + row);
        JobReport report = sandbox.run(RunMode.SEVERAL_AUS, ROWS + """
                @big = EXTRACT k int, v int, g int, pad string FROM "big.csv" USING Extractors.Csv();
                OUTPUT (SELECT b.%1$s, MAX(r.v) AS m FROM @big AS b JOIN @r AS r ON b.k == r.k GROUP BY b.%1$s)
                TO "o.csv" USING Outputters.Csv();""".formatted(key));
        assertThat(report.stages()).anyMatch(stage -> stage.name().endsWith(expectedStage.substring(3)));
        assertThat(sandbox.lines("o.csv")).hasSize(key.equals("v") ? 400_000 : 3);
        assertThat(report.rowsRead()).isEqualTo(400_010);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void noMoreVerticesRunAtOnceThanThereAreAus(int au) throws IOException {
        write("r.csv", 30_000, row -> row + ",v");
        var running = new AtomicInteger();
        var most = new AtomicInteger();
        var allStarted = new CompletableFuture<Boolean>();
        var engine = new Engine(
                new MemoryBudget(1 << 28), new Tuning(64, 4096, 9000, 1 << 20, 1 << 20, true), (vertex, context) -> {
                    if (most.accumulateAndGet(running.incrementAndGet(), Math::max) == au) {
                        allStarted.complete(true);
                    }
                    allStarted.orTimeout(1, TimeUnit.MINUTES).join();
                    VertexResult result = VertexRunner.run(vertex, context);
                    running.decrementAndGet();
                    return result;
                });
        sandbox.run(engine, au, ROWS + "OUTPUT @r TO \"o.csv\" USING Outputters.Csv(quoting:false);");
        assertThat(most).hasValue(au);
        assertThat(sandbox.lines("o.csv")).isEqualTo(sandbox.lines("r.csv"));
    }
}
