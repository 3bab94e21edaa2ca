package dev.tarn.benchmarks;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/** As {@link MemoryTrials}, for the operators and statements that only SQL has. */
final class SqlMemoryTrials extends TrialSet {
    private static final String COLUMNS = "id BIGINT, k BIGINT, one BIGINT, text VARCHAR";
    private static final String ROWS = """
            CREATE TEMP VIEW a AS FROM read_csv('rows/*.csv.zst', auto_detect = false, header = false,
                columns = {'id': 'BIGINT', 'k': 'BIGINT', 'one': 'BIGINT', 'text': 'VARCHAR'});
            """;
    private static final String LOAD =
            "CREATE OR REPLACE TABLE t (" + COLUMNS + "); COPY INTO t FROM 'rows/*.csv.zst' (auto_detect false)";
    private static final int SHEET_ROWS = 1_000_000;

    private SqlMemoryTrials(NumberedRows data) {
        super(data);
    }

    static List<MemoryTrial> on(NumberedRows data) {
        var all = new SqlMemoryTrials(data);
        all.queries();
        all.quantilesOfNumbers();
        all.changes();
        all.formats();
        return all.trials;
    }

    private void queries() {
        query("recursion", """
                WITH RECURSIVE r(round, text) AS (SELECT 0, text FROM a UNION SELECT 1, text FROM r)
                SELECT round + length(text) AS n FROM r""", 2 * rows, rows + 2 * texts);
        query(
                "rollup",
                "SELECT coalesce(length(text), 0) + sum(k) AS n FROM a GROUP BY ROLLUP (text)",
                rows + 1,
                texts + 2 * keys);
        query(
                "median-one-key",
                "SELECT left(quantile_disc(text, 0.5), 10)::BIGINT AS n FROM a GROUP BY one",
                1,
                rows / 2 - 1);
        query("mark-join", "SELECT (text IN (SELECT text FROM a WHERE k % 2 = 0))::BIGINT AS n FROM a", rows, rows / 2);
        query(
                "asof-join-one-key",
                "SELECT left(b.text, 10)::BIGINT AS n FROM a ASOF JOIN a b ON a.one = b.one AND a.k > b.k",
                rows - 1,
                keys - (rows - 1));
    }

    /** Each row gives as many bytes of numbers as its text has. Together they count from 0. */
    private void quantilesOfNumbers() {
        long each = Math.max(1, data.textLength() / Long.BYTES);
        String numbers = " FROM (SELECT one, k, k * %1$d + i AS x FROM a, range(%1$d) t(i)) ".formatted(each);
        query(
                "quantile-one-key",
                "SELECT (2 * median(x::DOUBLE))::BIGINT AS n" + numbers + "GROUP BY one",
                1,
                rows * each - 1);
        query("quantile-no-key", "SELECT quantile_disc(x, 0.25) AS n" + numbers, 1, rows * each / 4 - 1);
        query(
                "quantile-groups",
                "SELECT (2 * median(x))::BIGINT AS n" + numbers + "GROUP BY k // 1000",
                rows / 1000,
                rows / 1000 * (rows * each - 1));
    }

    private void changes() {
        change("copy-into", "", rows, keys + texts);
        change(
                "delete",
                "DELETE FROM t WHERE text IN (SELECT text FROM a WHERE k % 2 = 1);",
                rows / 2,
                (keys - rows / 2) / 2 + texts / 2);
        change("update", "UPDATE t SET text = a.text || 'x' FROM a WHERE t.k = a.id;", rows, keys + texts + rows);
        change("merge", """
                MERGE INTO t USING (SELECT id, 2 * k AS k, one, text FROM a) AS s ON t.k = s.k
                WHEN MATCHED THEN UPDATE SET text = s.text || 'x' WHEN NOT MATCHED THEN INSERT BY NAME;""", rows + rows / 2, keys + (2 * keys - (keys - rows / 2) / 2) + texts + texts / 2 + rows / 2);
    }

    private void formats() {
        // As many bytes as the others, in as many rows as a sheet holds.
        long kept = Math.min(rows, SHEET_ROWS);
        long copies = rows / kept;
        trials.add(new MemoryTrial(
                "excel",
                List.of(
                        script("COPY (SELECT k, 'x' || repeat(text, %d) AS text FROM a WHERE k < %d) TO 'out/rows.xlsx'"
                                .formatted(copies, kept)),
                        script(totalsOf("SELECT k + length(text) AS n FROM 'out/rows.xlsx'"))),
                MemoryTrial.hasTotals(kept, kept * (kept - 1) / 2 + kept * (copies * data.textLength() + 1))));
        lakeTable(
                "delta",
                "COPY (SELECT k, text FROM a) TO 'out/lake' (FORMAT parquet, PER_THREAD_OUTPUT)",
                LakeLogs::writeDelta,
                MemoryTrial.hasTotals(rows, keys + texts));
        lakeTable(
                "iceberg",
                """
                COPY (SELECT k, text FROM a) TO 'out/lake/rows.parquet';
                COPY (SELECT text FROM a WHERE k % 2 = 1) TO 'out/lake/deleted.parquet'""",
                folder -> LakeLogs.writeIceberg(folder, rows, rows / 2),
                MemoryTrial.hasTotals(rows / 2, (keys - rows / 2) / 2 + texts / 2));
    }

    private void lakeTable(String name, String writeFiles, IOConsumer<Path> writeLog, MemoryTrial.Check check) {
        var read = new MemoryTrial.Script(
                "job.sql",
                totalsOf("SELECT k + length(text) AS n FROM 'out/lake'"),
                root -> writeLog.accept(root.resolve("out/lake")));
        trials.add(new MemoryTrial(name, List.of(script(writeFiles), read), check));
    }

    private void query(String name, String query, long count, long sum) {
        trials.add(new MemoryTrial(name, List.of(script(totalsOf(query))), MemoryTrial.hasTotals(count, sum)));
    }

    private void change(String name, String statement, long count, long sum) {
        trials.add(new MemoryTrial(
                name,
                List.of(
                        script(LOAD),
                        script(statement),
                        script(totalsOf("SELECT k + length(text) AS n FROM t") + "; DROP TABLE t")),
                MemoryTrial.hasTotals(count, sum)));
    }

    private static MemoryTrial.Script script(String statements) {
        return new MemoryTrial.Script("job.sql", ROWS + statements, IOConsumer.noop());
    }

    private static String totalsOf(String query) {
        return "COPY (SELECT count(*), sum(n) FROM (" + query + ")) TO 'out/totals.csv' (HEADER false)";
    }
}
