package dev.tarn.engine.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Paths, the options of files, and the statements about tables mean what they do in DuckDB. */
class FilesAndTablesTest {
    private final Sandbox sandbox;

    FilesAndTablesTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    /** Each line must succeed on DuckDB, unless it starts with an exclamation mark. */
    private void assertAllAgree(String scripts) throws IOException, SQLException {
        try (var oracle = new SqlOracle(sandbox, RunMode.SEVERAL_AUS)) {
            for (String line : scripts.lines().toList()) {
                String sql = line.replaceFirst("^!", "");
                SqlOracle.Answer ours = oracle.onTarn(sql);
                SqlOracle.Answer theirs = oracle.onDuckDb(sql);
                assertThat(theirs.failed()).as("%s: %s", sql, theirs).isEqualTo(line.startsWith("!"));
                assertThat(oracle.difference(ours, theirs, false))
                        .as("%s%n%s%n%s", sql, ours, theirs)
                        .isEmpty();
            }
        }
    }

    @Test
    void foldersGiveColumns() throws IOException, SQLException {
        for (String folder : List.of(
                "one/z=01/d=2019-6-1/t=2019-06-01 10:00:00/n=-5/f=1.5/e=/u=NULL/w=20190601/p=+3/q=a+b%20c/big=99999999999999999999/no=2019-02-30",
                "mixed/k=1",
                "mixed/k=2019-01-01",
                "uneven/k=1",
                "uneven/other",
                "own/ID=8",
                "twice/k=1/k=2/a=b=c",
                "nulls/k=1",
                "nulls/k=NULL",
                "nulls/k=__HIVE_DEFAULT_PARTITION__",
                "marked/_k=1")) {
            sandbox.write(folder + "/x=1.csv", "id,s\n1,a\n");
        }
        assertAllAgree("""
                FROM 'one/**/*.csv'
                FROM 'mixed/*/*.csv'
                FROM 'uneven/*/*.csv'
                !FROM read_csv('uneven/*/*.csv', hive_partitioning = true)
                FROM 'own/ID=8/x=1.csv'
                FROM 'twice/**/*.csv'
                FROM 'marked/**/*.csv'
                FROM 'nulls/*/*.csv'
                FROM read_csv('nulls/', hive_types = {'k': DOUBLE})
                FROM read_csv('nulls/**', hive_types_autocast = 0)
                FROM read_csv('nulls/k=?/*', hive_partitioning = false)
                DESCRIBE FROM read_csv('mixed/*/*.csv', filename = 'path')
                """);
    }

    @Test
    void optionsOfText() throws IOException, SQLException {
        sandbox.write("bare.csv", "1,a\n2,b\n");
        sandbox.write("wide.csv", "0,1,2,3,4,5,6,7,8,9,10\n0,1,2,3,4,5,6,7,8,9,10\n");
        sandbox.write("named.csv", "id,s\n1,a\n");
        sandbox.write("odd.csv", ",a,A,filename\n1,2,3,x\n");
        sandbox.write("local.csv", "a;b;d\n1,5;NA;03/04/2019\n2,5;x;04/03/2019\n");
        sandbox.write("quoted.txt", "# note\nid\ts\td\n1\t'a\\'\tb'\t20190304\n");
        sandbox.write("bad.csv", "id,n\n1,2\n2,x\n3,4\n");
        sandbox.write("ragged.csv", "id,n\n1,2\n2\n3,4,5\n4,5\n5,6\n");
        sandbox.write("short.csv", "id,n\n1,2\n2\n");
        sandbox.write("latin.csv", "id,s\n1,é\n".getBytes(ISO_8859_1));
        sandbox.write("rows.json", "{\"a\":1,\"b\":{\"c\":[1,2]}}\n{\"a\":2}\n");
        assertAllAgree("""
                FROM 'bare.csv'
                SELECT column0 FROM bare.csv
                FROM read_csv('wide.csv', header = false)
                FROM read_csv('odd.csv', header = true)
                SELECT filename FROM 'odd.csv'
                FROM read_csv('bare.csv', header = true)
                FROM read_csv('bare.csv', names = ['a'], types = {'a': 'DOUBLE'})
                FROM read_csv('bare.csv', types = ['DECIMAL(4,1)'])
                FROM read_csv('named.csv', columns = {'q': 'INTEGER', 'r': 'TEXT'})
                FROM read_csv('named.csv', columns = {'q': 'INTEGER', 'r': 'TEXT'}, header = true, delim = ',')
                FROM read_csv('named.csv', columns = {'q': 'TEXT', 'r': 'TEXT'}, auto_detect = false)
                FROM read_csv_auto(['named.csv', 'na' || 'med.csv'], all_varchar = true)
                FROM read_csv('named.csv', skip = 1, sample_size = -1)
                FROM read_csv('local.csv', sep = ';', decimal_separator = ',', nullstr = 'NA', dateformat = '%d/%m/%Y')
                FROM read_csv('quoted.txt', delim = '\\t', quote = '''', escape = '\\', comment = '#', dateformat = '%Y%m%d')
                FROM read_csv('bad.csv', types = {'n': 'INTEGER'}, ignore_errors = true)
                !FROM read_csv('bad.csv', types = {'n': 'INTEGER'})
                FROM read_csv('short.csv', null_padding = true)
                FROM read_csv('ragged.csv', ignore_errors = true)
                FROM read_csv('ragged.csv', columns = {'a': 'INTEGER', 'b': 'INTEGER'}, ignore_errors = true)
                FROM read_csv('latin.csv', encoding = 'latin-1')
                FROM 'rows.json'
                FROM read_ndjson('rows.json', columns = {'a': 'VARCHAR', 'z': 'INTEGER'})
                DESCRIBE 'bare.csv'
                """);
    }

    @Test
    void tablesAndViews() throws IOException, SQLException {
        assertAllAgree("""
                CREATE TABLE T (a INT NOT NULL, "B c" TEXT, d DATE[], e DECIMAL(5,2), f TIMESTAMP, g BOOL, h REAL, i TIME, j UUID, \
                k HUGEINT, l INTERVAL, m STRUCT(a INT, "b c" MAP(TEXT, INT)), n UBIGINT, o TIMESTAMPTZ, p BLOB, q DECIMAL(38,10))
                DESCRIBE t
                INSERT INTO t VALUES (1, 'x', ['2020-01-01'], 2.255, '0001-01-01', true, 1.5, '10:00', \
                '00000000-0000-0000-0000-000000000001', -170141183460469231731687303715884105727, '-1 month 3 days 0.000001 seconds', \
                {'a': 1, 'b c': MAP {'x': NULL}}, 18446744073709551615, '2020-01-01 10:00+02', 'a\\x00', 1e27)
                INSERT INTO t (a, e) VALUES ('7', 1.005), (2.5, '3')
                INSERT INTO t (a) VALUES ((SELECT 5)), (6)
                INSERT INTO t (SELECT * FROM t)
                INSERT INTO t BY NAME SELECT 1 AS E, 2 AS A
                !INSERT INTO t (e) VALUES (1)
                !INSERT INTO t (a, e) SELECT 1, 1000
                FROM t
                SUMMARIZE SELECT a, "B c", d, e, f, g, i FROM t WHERE a = 1
                SUMMARIZE SELECT a FROM t WHERE false
                SELECT column_name, "null" FROM (DESCRIBE t) WHERE column_type LIKE 'DECIMAL%'
                SELECT s.min, d.column_type FROM (SUMMARIZE SELECT a, e FROM t) s JOIN (DESC t) d USING (column_name)
                CREATE TABLE u AS SELECT 2 AS b, 3 AS B, 4 AS b; FROM u
                CREATE OR REPLACE TABLE u (x) AS SELECT 1 AS a, 2 AS b; FROM u
                CREATE VIEW v (x) AS SELECT 1 AS a, 2 AS b, 3 AS b; FROM v
                !CREATE TABLE V (a INT)
                CREATE TABLE IF NOT EXISTS v (a INT)
                CREATE TEMP TABLE counted AS FROM range(10) ORDER BY 1 DESC; FROM counted LIMIT 2
                INSERT INTO counted SELECT range + 10 FROM counted; SELECT count(*) FROM counted
                CREATE OR REPLACE TEMP TABLE counted AS SELECT sum(range) AS s FROM counted
                FROM temp.counted
                CREATE TEMP TABLE r AS SELECT random() AS r FROM range(5); SELECT count(*) FROM r JOIN r AS other USING (r)
                CREATE SCHEMA s; CREATE TABLE s.w (a INT); SHOW TABLES
                USE s
                SHOW TABLES
                FROM u
                USE main
                !DROP SCHEMA s
                DROP SCHEMA s CASCADE; DROP TABLE IF EXISTS s.w; TRUNCATE u; FROM u
                !CREATE TEMP TABLE unread (n INT NOT NULL); INSERT INTO unread SELECT e FROM t
                !CREATE TABLE dropped (n INT); INSERT INTO dropped SELECT "B c" FROM t; DROP TABLE dropped
                """);
    }

    @Test
    void whatIsCopiedReadsBack() throws IOException, SQLException {
        assertAllAgree("""
                CREATE TABLE t AS SELECT 1 AS a, 'x y/z=%' AS k, NULL::INT AS n, 2.5 AS f, DATE '2020-01-02' AS d, [true] AS l
                COPY t TO 'ROOT/out' (FORMAT parquet, PARTITION_BY (k, n, f, d))
                FROM 'ROOT/out/**/*.parquet'
                COPY t TO 'ROOT/t.parquet' (CODEC 'gzip'); FROM 'ROOT/t.parquet'
                COPY t TO 'ROOT/t.csv.gz' (HEADER 0, SEP '|', NULLSTR 'NA', DATEFORMAT '%d %b %Y')
                FROM read_csv('ROOT/t.csv.gz', all_varchar = true, header = false, delim = '|')
                COPY t (l, a) TO 'ROOT/t.json'
                FROM 'ROOT/t.json'
                """);
    }
}
