package dev.tarn.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;

/** As {@link MemoryTrials}, for the operators and statements that only SQL has. */
final class SqlMemoryTrials {
    private static final String COLUMNS = "id BIGINT, k BIGINT, one BIGINT, text VARCHAR";
    private static final String ROWS = """
            CREATE TEMP VIEW a AS FROM read_csv('rows/*.csv.zst', auto_detect = false, header = false,
                columns = {'id': 'BIGINT', 'k': 'BIGINT', 'one': 'BIGINT', 'text': 'VARCHAR'});
            """;
    private static final String LOAD =
            "CREATE OR REPLACE TABLE t (" + COLUMNS + "); COPY INTO t FROM 'rows/*.csv.zst' (auto_detect false)";
    private static final int SHEET_ROWS = 1_000_000;

    private final NumberedRows data;
    private final long rows;
    private final long keys;
    private final long texts;
    private final List<MemoryTrial> trials = new ArrayList<>();

    private SqlMemoryTrials(NumberedRows data) {
        this.data = data;
        rows = data.count();
        keys = data.sumOfKeys();
        texts = rows * data.textLength();
    }

    static List<MemoryTrial> on(NumberedRows data) {
        var all = new SqlMemoryTrials(data);
        all.queries();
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
        trials.add(new MemoryTrial(
                "delta",
                List.of(
                        script("COPY (SELECT k, text FROM a) TO 'out/lake' (FORMAT parquet, PER_THREAD_OUTPUT)"),
                        new MemoryTrial.Script(
                                "job.sql",
                                totalsOf("SELECT k + length(text) AS n FROM 'out/lake'"),
                                root -> writeDeltaLog(root.resolve("out/lake")))),
                MemoryTrial.hasTotals(rows, keys + texts)));
    }

    /** One commit, which adds all the files in the folder. */
    private static void writeDeltaLog(Path table) throws IOException {
        String field = "{'name':'%s','type':'%s','nullable':true,'metadata':{}}";
        String schema = "{'type':'struct','fields':[" + field.formatted("k", "long") + ","
                + field.formatted("text", "string") + "]}";
        var log = new StringBuilder("""
                {'protocol':{'minReaderVersion':1,'minWriterVersion':2}}
                {'metaData':{'id':'rows','format':{'provider':'parquet','options':{}},'schemaString':'%s','partitionColumns':[],'configuration':{}}}
                """.formatted(schema.replace("'", "\\'")));
        for (File file : FileUtils.listFiles(table.toFile(), null, false)) {
            log.append("{'add':{'path':'%s','partitionValues':{},'size':%d,'modificationTime':0,'dataChange':true}}\n"
                    .formatted(file.getName(), file.length()));
        }
        Files.writeString(
                Files.createDirectory(table.resolve("_delta_log")).resolve("0".repeat(20) + ".json"),
                log.toString().replace('\'', '"'));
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
