package dev.tarn.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.ResultFormat;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.SqlSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlSessionTest {
    private final Sandbox sandbox;
    private final SqlSession session;

    SqlSessionTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
        session = new SqlSession(sandbox.spill());
    }

    @AfterEach
    void leavesNothingBehind() throws IOException {
        session.close();
        sandbox.assertTidy();
    }

    private Job job(String sql) throws IOException {
        return RunMode.SEVERAL_AUS.newEngine().newJob("shell", sql, session, sandbox.options(2, sandbox.settings()));
    }

    private List<String> rowsOf(String sql) throws IOException {
        List<Rows> results = new ArrayList<>();
        assertThat(Sandbox.messages(job(sql).run(ResultFormat.ARROW, Rows.collector(results))
                        .diagnostics()))
                .isEmpty();
        return results.stream().flatMap(rows -> rows.lines().stream()).toList();
    }

    private long temporaryFiles() throws IOException {
        return Sandbox.filesUnder(sandbox.spill()).stream()
                .filter(file -> file.endsWith(".parquet"))
                .count();
    }

    @Test
    void aTemporaryTableKeepsItsRowsUntilItIsDropped() throws IOException {
        sandbox.write("a.csv", "n\n1\n");
        rowsOf("CREATE TEMP TABLE t AS FROM 'a.csv'; CREATE TEMP VIEW v AS FROM 'a.csv'");
        sandbox.write("a.csv", "n\n20\n");
        rowsOf("INSERT INTO t FROM v");
        assertThat(rowsOf("SELECT sum(n) FROM t")).containsExactly("21");
        assertThat(temporaryFiles()).isEqualTo(2);
        rowsOf("DROP TABLE t");
        assertThat(temporaryFiles()).isZero();
        assertThat(Sandbox.filesUnder(sandbox.root())).containsExactly("a.csv");
    }

    @Test
    void onlyAJobThatCommitsChangesIt() throws IOException {
        rowsOf("CREATE SCHEMA s; USE s; SET TimeZone = 'Asia/Tokyo'; CREATE TEMP TABLE t AS SELECT 1 AS n");
        String changes = "USE main; SET TimeZone = 'UTC'; CREATE OR REPLACE TEMP TABLE t AS SELECT 2 AS n; ";
        assertThat(job(changes).check().succeeded()).isTrue();
        assertThat(job(changes + "SELECT (n || 'x')::INT FROM t").run().result())
                .isEqualTo(JobReport.Result.FAILED);
        rowsOf("CREATE TABLE u AS SELECT n, hour(TIMESTAMPTZ '2019-06-30 00:00+00') FROM t");
        assertThat(rowsOf("FROM s.u")).containsExactly("1|9");
        assertThat(temporaryFiles()).isEqualTo(1);
    }
}
