package dev.tarn.engine.faults;

import java.util.List;

/**
 * A script to fail. It keeps the rows whose id is below {@code @most}, so that an earlier run can leave other outputs. One
 * in SQL has {@code $most} in its place.
 *
 * @param probe a query for what the script writes in other forms than CSV files, or in SQL a script
 */
record Trial(String name, String script, String probe) {
    static final String JAVA = """
            import dev.tarn.api.*;
            import java.io.*;
            class Code implements Processor, Applier, Reducer, Combiner, Extractor, Outputter {
                public void process(Row row, RowWriter out) { out.emit(); }
                public void apply(Row row, RowWriter out) { out.set("n", row.getLong("id")); out.emit(); }
                public void reduce(Iterable<Row> group, RowWriter out) { combine(group, group, out); }
                public void combine(Iterable<Row> left, Iterable<Row> right, RowWriter out) {
                    long sum = 0;
                    for (Row row : left) sum += row.getLong("id");
                    for (Row row : right) sum += row.getLong("id");
                    out.set("n", sum);
                    out.emit();
                }
                public void extract(String file, InputStream content, RowWriter out) throws IOException {
                    out.set("id", content.readAllBytes().length % 7);
                    out.emit();
                }
                public void write(Row row, OutputStream out) throws IOException { out.write((row.get("id") + "\\n").getBytes()); }
            }
            class Sum {
                private long sum;
                public void add(int id) { sum += id; }
                public long result() { return sum; }
            }""";

    private static final String COLUMNS = "EXTRACT id int, k int, text string FROM ";
    private static final String ROWS =
            "@a = SELECT * FROM (" + COLUMNS + "\"in/a.csv\" USING Extractors.Csv()) AS t WHERE id < @most;\n";
    private static final String NO_PROBE = "SELECT * FROM (VALUES (1)) AS t(n)";

    /** Makes the inputs that are not written by hand. */
    static final String SETUP = ROWS + """
            OUTPUT @a TO "in/a.csv.gz" USING Outputters.Csv();
            OUTPUT @a TO "in/a.csv.zst" USING Outputters.Csv();
            OUTPUT @a TO "in/a.zip" USING Outputters.Csv();
            OUTPUT @a TO "in/a.parquet" USING Outputters.Parquet();
            OUTPUT @a TO "in/a.avro" USING Outputters.Avro();
            OUTPUT @a TO "in/a.json" USING Outputters.Json();
            OUTPUT @a TO "in/set/{k}/{*}.csv" USING Outputters.Csv();""";

    /** Several outputs, partitions with older parts, an overwrite of another engine's files, and an insert into a table. */
    static final Trial COMMIT = new Trial("commit", ROWS + """
            OUTPUT @a TO "out/a.csv" USING Outputters.Csv();
            OUTPUT (SELECT COUNT(*) AS n FROM @a) TO "other/" + @most + "/deep/n.csv" USING Outputters.Csv();
            OUTPUT (SELECT id, id / 10 AS ten FROM @a) TO "out/parts/{ten}/p{*}.csv" USING Outputters.Csv();
            OUTPUT (SELECT id, @most AS most FROM @a) TO "out/whole/most={most}/p{*}.csv" USING Outputters.Csv(overwrite:true);
            CREATE TABLE IF NOT EXISTS T(id int, k int, text string);
            INSERT T SELECT * FROM @a;""", "SELECT * FROM T");

    private static final String TO_DATABASE = """
            OUTPUT @a TO "out/a.csv" USING Outputters.Csv();
            OUTPUT @a TO "shop" USING Outputters.Jdbc(table:"loaded", create:true, overwrite:true);""";

    /** The database commits inside the catalog's transaction. */
    static final Trial DATABASE = new Trial(
            "database-and-table",
            ROWS + TO_DATABASE + "CREATE TABLE IF NOT EXISTS T(id int, k int, text string); INSERT T SELECT * FROM @a;",
            "SELECT * FROM T");

    /** Each way of replacing a table's files, beside an output. */
    static final Trial CHANGES = new Trial("changes", """
            CREATE TABLE IF NOT EXISTS t (id INTEGER NOT NULL, k INTEGER, text VARCHAR CHECK (text <> '')) PARTITIONED BY (k);
            CREATE TEMP TABLE a AS FROM read_parquet('in/a.parquet') WHERE id < $most;
            INSERT OVERWRITE t BY NAME FROM a WHERE k = 0;
            ALTER TABLE t ADD COLUMN c$most INTEGER;
            MERGE INTO t USING a ON t.id = a.id AND t.k = a.k
            WHEN MATCHED AND a.k = 1 THEN UPDATE SET c$most = 1 WHEN NOT MATCHED THEN INSERT BY NAME;
            DELETE FROM t WHERE id = $most - 25;
            COPY (SELECT count(*) FROM t) TO 'out/a.csv';""", "COPY t TO 'out/probe.csv'");

    /** The probe loads what is left. A file would then be missing, or there twice, unless its rows and its record commit together. */
    static final Trial LOAD =
            new Trial("load", """
            CREATE TABLE IF NOT EXISTS t (id INTEGER, text VARCHAR, run INTEGER);
            COPY INTO t (id, text) FROM 'in/set/' || CASE WHEN $most < 30 THEN '0' ELSE '[01]' END || '/*.csv';
            UPDATE t SET run = $most WHERE run IS NULL;
            ASSERT NOT EXISTS (SELECT id FROM t GROUP BY id HAVING count(*) > 1);
            COPY (SELECT count(*) FROM t) TO 'out/a.csv';""", "COPY INTO t (id, text) FROM 'in/set/'; COPY t TO 'out/probe.csv'");

    static final List<Trial> ALL = List.of(
            COMMIT,
            CHANGES,
            LOAD,
            DATABASE,
            new Trial("database", ROWS + TO_DATABASE, NO_PROBE),
            query("rows", """
                    SELECT id, letter FROM @a CROSS APPLY EXPLODE(text.Split(' ')) AS t(letter) WHERE k > 0
                    UNION ALL SELECT * FROM (VALUES (1, "x")) AS v(id, letter)"""),
            new Trial(
                    "sort",
                    ROWS + "OUTPUT @a TO \"out/a.csv\" ORDER BY text DESC OFFSET 2 ROWS USING Outputters.Csv();",
                    NO_PROBE),
            query("group", """
                    SELECT k, SUM(id) AS total, COUNT(DISTINCT text) AS texts, string.Join("", ARRAY_AGG(DISTINCT id)) AS ids
                    FROM @a GROUP BY k"""),
            query("distinct", "SELECT COUNT(DISTINCT text) AS texts, SUM(DISTINCT id) AS total FROM @a"),
            query(
                    "broadcast-join",
                    "SELECT a.id, b.text FROM @a AS a INNER BROADCASTRIGHT JOIN @a AS b ON a.k == b.id"),
            query("shuffle-join", "SELECT a.id, b.text FROM @a AS a FULL OUTER PAIR JOIN @a AS b ON a.id == b.k"),
            query("sets", "SELECT k FROM @a EXCEPT ALL SELECT id AS k FROM @a"),
            query("window", """
                    SELECT id, MIN(text) OVER (PARTITION BY k / 9 ORDER BY id ROWS BETWEEN CURRENT ROW AND 30 FOLLOWING) AS least FROM @a"""),
            query("sliced-window", "SELECT id, SUM(id) OVER (ORDER BY id) AS total FROM @a"),
            new Trial("user-code", ROWS + """
                    @own = EXTRACT id int FROM "in/a.csv.gz" USING new Code();
                    @p = PROCESS @a PRODUCE id, k USING new Code();
                    @r = REDUCE @p ON k PRODUCE k, n long USING new Code();
                    @c = COMBINE @p AS p WITH @own AS o ON p.k == o.id PRODUCE n long USING new Code();
                    @all = SELECT n AS id FROM @r UNION ALL SELECT n AS id FROM @c UNION ALL SELECT AGG<Sum>(id) AS id FROM @p
                           UNION ALL SELECT n AS id FROM @own CROSS APPLY new Code() AS t(n long);
                    OUTPUT @all TO "out/a.csv" USING new Code();""", NO_PROBE),
            read("gzip", "a.csv.gz", "Csv()"),
            read("zstd", "a.csv.zst", "Csv()"),
            read("bzip2", "a.csv.bz2", "Csv()"),
            read("xz", "a.csv.xz", "Csv()"),
            read("zip", "a.zip", "Csv()"),
            read("tar", "a.tgz", "Csv()"),
            read("parquet", "a.parquet", "Parquet()"),
            read("avro", "a.avro", "Avro()"),
            read("json", "a.json", "Json()"),
            read("excel", "a.xlsx", "Excel(header:false)"),
            query("file-set", """
                    SELECT *, FILE.EXISTS("in/a.json") AS found
                    FROM (EXTRACT id int, text string, k int FROM "in/set/{k}/{*}.csv" USING Extractors.Csv()) AS t WHERE id < @most"""),
            query("rejects", """
                    SELECT * FROM (EXTRACT id int, k bool, text string FROM "in/a.csv" USING Extractors.Csv(rejects:"out/bad" + @most + ".csv")) AS t"""),
            write("write-gzip", "a.csv.gz", "Csv()"),
            write("write-zstd", "a.csv.zst", "Csv()"),
            write("write-zip", "a.zip", "Csv()"),
            write("write-parquet", "a.parquet", "Parquet()"),
            write("write-avro", "a.avro", "Avro()"),
            write("write-excel", "a.xlsx", "Excel()"),
            write("write-json", "a.json", "Json()"),
            sql("recursion", """
                    WITH RECURSIVE halves(n) AS (SELECT max(id) FROM a UNION SELECT a.id // 2 FROM halves JOIN a ON id = n)
                    FROM halves"""),
            sql(
                    "grouping-sets",
                    "SELECT k, median(id), mode(text), string_agg(text ORDER BY id) FROM a GROUP BY ROLLUP (k)"),
            sql(
                    "mark-join",
                    "SELECT id, id IN (SELECT k + 14 FROM a), (SELECT max(id) FROM a b WHERE b.k = a.k) FROM a"),
            sql("range-join", """
                    SELECT a.id, b.id FROM a JOIN a b ON a.id > b.id AND a.id < b.id + 3
                    UNION ALL SELECT a.id, b.id FROM a ASOF JOIN a b ON a.k = b.k AND a.id > b.id"""),
            sql(
                    "range-frame",
                    "SELECT id, median(id) OVER (ORDER BY id RANGE BETWEEN 3 PRECEDING AND 3 FOLLOWING) FROM a"),
            sql("limits", "(FROM a ORDER BY id DESC LIMIT 3) UNION ALL (FROM 'in/a.parquet' LIMIT 2)"),
            sql(
                    "inference",
                    "SELECT column0 FROM 'in/a.csv.gz' WHERE column0 < $most UNION ALL SELECT id FROM 'in/a.json'"),
            sql("delta", "FROM 'in/delta' WHERE id < $most"),
            sql("iceberg", "FROM 'in/iceberg' WHERE id < $most"));

    private static Trial sql(String name, String query) {
        return new Trial(
                name,
                "CREATE TEMP VIEW a AS FROM 'in/a.parquet' WHERE id < $most; COPY (" + query + ") TO 'out/a.csv'",
                "COPY (SELECT 1) TO 'out/probe.csv'");
    }

    private static Trial query(String name, String query) {
        return new Trial(name, ROWS + "OUTPUT (" + query + ") TO \"out/a.csv\" USING Outputters.Csv();", NO_PROBE);
    }

    private static Trial read(String name, String file, String format) {
        return query(
                name,
                "SELECT * FROM (" + COLUMNS + "\"in/" + file + "\" USING Extractors." + format
                        + ") AS t WHERE id < @most");
    }

    private static Trial write(String name, String file, String format) {
        return new Trial(
                name,
                ROWS + "OUTPUT @a TO \"out/" + file + "\" USING Outputters." + format + ";",
                COLUMNS + "\"out/" + file + "\" USING Extractors." + format);
    }

    boolean loadsDatabase() {
        return script.contains(TO_DATABASE);
    }

    private boolean isSql() {
        return script.contains("$most");
    }

    /** Its extension tells the language. */
    String fileName() {
        return isSql() ? "job.sql" : "job.usql";
    }

    String keeping(int rows) {
        return isSql() ? script.replace("$most", Integer.toString(rows)) : "DECLARE @most = " + rows + ";\n" + script;
    }

    /** It writes {@code out/probe.csv}. */
    String probing() {
        return isSql() ? probe : "OUTPUT (" + probe + ") TO \"out/probe.csv\" USING Outputters.Csv();";
    }
}
