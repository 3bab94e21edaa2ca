package dev.tarn.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A script for each operator and format, with its right answer. Each uses {@code text} above the operator in a way that no
 * rule can move below it, so that the operator must carry all the bytes.
 */
final class MemoryTrials extends TrialSet {
    static final String JAVA = """
            import dev.tarn.api.*;
            class Total implements Reducer, Combiner, Processor {
                public void reduce(Iterable<Row> group, RowWriter out) { out.set("n", sum(group) + sum(group)); out.emit(); }
                public void combine(Iterable<Row> left, Iterable<Row> right, RowWriter out) { out.set("n", sum(left) + sum(right)); out.emit(); }
                public void process(Row row, RowWriter out) { out.set("n", row.getLong("k") + row.getString("text").length()); out.emit(); }
                private long sum(Iterable<Row> rows) {
                    long sum = 0;
                    for (Row row : rows) sum += row.getString("text").length();
                    return sum;
                }
            }
            class Lengths {
                private long sum;
                public void add(String text) { sum += text.length(); }
                public long result() { return sum; }
            }""";

    private static final String ROWS = "@a = " + NumberedRows.EXTRACT + "; @b = " + NumberedRows.EXTRACT + ";\n";
    private static final String TOTALS =
            "\nOUTPUT (SELECT COUNT(*) AS rows, SUM(n) AS n FROM @r) TO \"out/totals.csv\" USING Outputters.Csv();";
    private static final int WIDE_COLUMNS = 300;

    private MemoryTrials(NumberedRows data) {
        super(data);
    }

    static List<MemoryTrial> on(NumberedRows data) {
        var all = new MemoryTrials(data);
        all.rowByRow();
        all.sorts();
        all.aggregates();
        all.joins();
        all.windows();
        all.userCode();
        all.formats();
        all.valuesThatCannotFit();
        return all.trials;
    }

    private void rowByRow() {
        totals("filter", "SELECT (long)text.Length AS n FROM @a WHERE k % 2 == 0", rows / 2, texts / 2);
        totals(
                "explode",
                "SELECT text.Length + e AS n FROM @a CROSS APPLY EXPLODE(new[] {0L, k}) AS t(e)",
                2 * rows,
                2 * texts + keys);
    }

    private void sorts() {
        trials.add(MemoryTrial.ofUsql(
                "sort",
                List.of(
                        ROWS
                                + "OUTPUT (SELECT k, text FROM @a) TO \"out/sorted.csv.zst\" ORDER BY k USING Outputters.Csv(quoting:false);"),
                (out, run) -> run.succeeded() && hasEveryKeyInOrder(out.resolve("sorted.csv.zst"))));
        totals(
                "sort-one-key",
                "SELECT text.Length + one AS n FROM (SELECT one, text FROM @a ORDER BY one OFFSET 1000 ROWS) AS t",
                rows - 1000,
                (rows - 1000) * (data.textLength() + 1));
        long half = rows / 2;
        totals(
                "top",
                "SELECT text.Length + k AS n FROM (SELECT k, text FROM @a ORDER BY k FETCH " + half + " ROWS) AS t",
                half,
                texts / 2 + half * (half - 1) / 2);
    }

    private void aggregates() {
        totals("group", "SELECT SUM(k) + text.Length AS n FROM @a GROUP BY text", rows, keys + texts);
        totals(
                "group-arrays",
                "SELECT (long)ARRAY_AGG(text).Sum(t => t.Length) + MAX(text).Length AS n FROM (SELECT k / 4 AS g, text FROM @a) AS t GROUP BY g",
                rows / 4,
                texts + texts / 4);
        totals(
                "group-sets",
                "SELECT (long)ARRAY_AGG(DISTINCT text).Sum(t => t.Length) AS n FROM (SELECT k / 4 AS g, text FROM @a) AS t GROUP BY g",
                rows / 4,
                texts);
        totals(
                "distinct-one-key",
                "SELECT COUNT(DISTINCT text) + SUM(DISTINCT k) AS n FROM @a GROUP BY one",
                1,
                rows + keys);
        totals("distinct-no-key", "SELECT COUNT(DISTINCT text) AS n FROM @a", 1, rows);
        totals(
                "except-all",
                "SELECT (long)text.Length AS n FROM (SELECT text FROM @a EXCEPT ALL SELECT text FROM @b WHERE k % 10 == 0) AS t",
                rows - rows / 10,
                texts - texts / 10);
        totals(
                "intersect-one-key",
                "SELECT (long)text.Length AS n FROM (SELECT text.Substring(0, 1).PadRight(text.Length) AS text FROM @a INTERSECT ALL SELECT text.Substring(0, 1).PadRight(text.Length) AS text FROM @b) AS t",
                rows,
                texts);
        totals(
                "sample-one-key",
                "SELECT (long)text.Length AS n FROM (SAMPLE @a ON one DISTINCT (0, 5)) AS t",
                5,
                5L * data.textLength());
    }

    private void joins() {
        String lengths = "SELECT (long)((a.text ?? \"\") + b.text).Length AS n FROM ";
        totals("join", lengths + "@a AS a FULL JOIN @b AS b ON a.k == b.id", rows, 2 * texts);
        long withOneKey = 3 * texts - data.textLength();
        totals("join-one-key-left", lengths + "@a AS a FULL JOIN @b AS b ON a.one == b.k", 2 * rows - 1, withOneKey);
        totals("join-one-key-right", lengths + "@a AS a FULL JOIN @b AS b ON a.k == b.one", 2 * rows - 1, withOneKey);
        totals(
                "antijoin-one-key",
                "SELECT (long)a.text.Length AS n FROM @a AS a ANTISEMIJOIN @b AS b ON a.k == b.one AND b.text.Length >= a.text.Length",
                rows - 1,
                texts - data.textLength());
        totals(
                "cross-join",
                lengths + "@a AS a CROSS JOIN (SELECT text FROM @b WHERE k < 2) AS b",
                2 * rows,
                4 * texts);
    }

    private void windows() {
        String lengths = "SELECT place + text.Length AS n FROM (SELECT text, %s AS place FROM @a) AS t";
        totals(
                "window",
                lengths.formatted("ROW_NUMBER() OVER (PARTITION BY k / 1000 ORDER BY k)"),
                rows,
                texts + rows / 1000 * 500_500);
        totals(
                "window-one-key",
                lengths.formatted("SUM(one) OVER (PARTITION BY one ORDER BY k)"),
                rows,
                texts + keys + rows);
        totals(
                "window-no-key",
                lengths.formatted("LEAD(k, " + rows / 2 + ", 0) OVER (ORDER BY k)"),
                rows,
                texts + keys - rows / 2 * (rows / 2 - 1) / 2);
        totals(
                "window-long-frame",
                "SELECT long.Parse(least.Substring(0, 10)) AS n FROM (SELECT MIN(text) OVER (PARTITION BY one ORDER BY k ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS least FROM @a) AS t",
                rows,
                keys);
        totals(
                "percentile-one-key",
                "SELECT long.Parse(median.Substring(0, 10)) AS n FROM (SELECT PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY text) OVER (PARTITION BY one) AS median FROM @a) AS t",
                rows,
                rows * (rows / 2 - 1));
    }

    private void userCode() {
        totals("process", "PROCESS @a PRODUCE n long USING new Total()", rows, keys + texts);
        totals("reduce-one-key", "REDUCE @a PRESORT k ON one PRODUCE n long USING new Total()", 1, 2 * texts);
        totals(
                "combine-one-key",
                "COMBINE @a AS a WITH @b AS b ON a.one == b.k PRODUCE n long USING new Total()",
                rows,
                2 * texts);
        totals("aggregator-one-key", "SELECT AGG<Lengths>(text) AS n FROM @a GROUP BY one", 1, texts);
    }

    private void formats() {
        roundTrip("parquet", "rows.parquet", "Parquet()");
        roundTrip("avro", "rows.avro", "Avro()");
        roundTrip("json", "rows.json.zst", "Json()");
        roundTrip("gzip", "rows.csv.gz", "Csv()");
        roundTrip("zip", "rows.zip", "Csv()");
        readBack(
                "partitions",
                "OUTPUT (SELECT k, text, k % 1000 AS part FROM @a) TO \"out/{part}/{*}.parquet\" USING Outputters.Parquet();",
                "EXTRACT k long, text string FROM \"out/{*}/{*}.parquet\" USING Extractors.Parquet()");
        trials.add(MemoryTrial.ofUsql(
                "table",
                List.of(
                        ROWS
                                + "DROP TABLE IF EXISTS Rows; CREATE TABLE Rows(k long, text string, INDEX i CLUSTERED(k) DISTRIBUTED BY HASH(k)); INSERT Rows SELECT k, text FROM @a;",
                        "@r = SELECT k + text.Length AS n FROM Rows;" + TOTALS + "DROP TABLE Rows;"),
                MemoryTrial.hasTotals(rows, keys + texts)));
        trials.add(MemoryTrial.ofUsql(
                "rejects",
                List.of(
                        "@r = EXTRACT id long, k long, n long, text bool FROM \"rows/{*}.csv.zst\" USING Extractors.Csv(rejects:\"out/bad.csv\");"
                                + TOTALS,
                        "@r = SELECT line AS n FROM (EXTRACT line long FROM \"out/bad.csv\" USING Extractors.Csv(header:true)) AS t;"
                                + TOTALS),
                MemoryTrial.hasTotals(rows, rows * (rows / NumberedRows.FILES + 1) / 2)));
        wideParquet();
    }

    /** As many bytes as the others, in fewer rows. */
    private void wideParquet() {
        long kept = rows / 1000 * 4;
        trials.add(MemoryTrial.ofUsql(
                "wide-parquet",
                List.of(
                        ROWS + "OUTPUT (SELECT " + eachColumn("text + %1$d %% 10 AS c%1$d", ", ")
                                + " FROM @a WHERE k < " + kept
                                + ") TO \"out/wide.parquet\" USING Outputters.Parquet();",
                        "@r = SELECT (long)new[] {" + eachColumn("c%d", ", ")
                                + "}.Sum(c => c.Length) AS n FROM (EXTRACT " + eachColumn("c%d string", ", ")
                                + " FROM \"out/wide.parquet\" USING Extractors.Parquet()) AS t;" + TOTALS),
                MemoryTrial.hasTotals(kept, kept * WIDE_COLUMNS * (data.textLength() + 1))));
    }

    private static String eachColumn(String format, String separator) {
        return IntStream.range(0, WIDE_COLUMNS).mapToObj(format::formatted).collect(Collectors.joining(separator));
    }

    private void valuesThatCannotFit() {
        refused("giant-array", "SELECT ARRAY_AGG(text).Count AS n FROM @a GROUP BY one", "64 MB");
        refused("giant-set", "SELECT ARRAY_AGG(DISTINCT text)[0].Length AS n FROM @a GROUP BY one", "64 MB");
        refused("giant-map", "SELECT MAP_AGG(k, text).Count AS n FROM @a", "64 MB");
        refused("giant-string", "SELECT text.PadRight(2000000000).Length AS n FROM @a", "--memory");
    }

    private void totals(String name, String query, long count, long sum) {
        trials.add(MemoryTrial.ofUsql(
                name, List.of(ROWS + "@r = " + query + ";" + TOTALS), MemoryTrial.hasTotals(count, sum)));
    }

    private void refused(String name, String query, String words) {
        trials.add(MemoryTrial.ofUsql(
                name,
                List.of(ROWS + "@r = " + query + ";" + TOTALS),
                (out, run) -> run.exitStatus() == 1 && run.output().contains(words) && !Files.exists(out)));
    }

    private void roundTrip(String name, String file, String format) {
        readBack(
                name,
                "OUTPUT (SELECT k, text FROM @a) TO \"out/%s\" USING Outputters.%s;".formatted(file, format),
                "EXTRACT k long, text string FROM \"out/%s\" USING Extractors.%s".formatted(file, format));
    }

    private void readBack(String name, String output, String extract) {
        trials.add(MemoryTrial.ofUsql(
                name,
                List.of(ROWS + output, "@r = SELECT k + text.Length AS n FROM (" + extract + ") AS t;" + TOTALS),
                MemoryTrial.hasTotals(rows, keys + texts)));
    }

    private boolean hasEveryKeyInOrder(Path file) throws IOException {
        try (var lines = new BufferedReader(
                new InputStreamReader(new ZstdInputStream(Files.newInputStream(file)), ISO_8859_1), 1 << 16)) {
            for (long key = 0; key < rows; key++) {
                if (!(key + "," + data.textOf(key)).equals(lines.readLine())) {
                    return false;
                }
            }
            return lines.readLine() == null;
        }
    }
}
