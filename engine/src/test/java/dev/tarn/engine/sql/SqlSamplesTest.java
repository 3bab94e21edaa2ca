package dev.tarn.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlSamplesTest {
    private static final Path SAMPLES = Path.of("../samples");

    private final Sandbox sandbox;

    SqlSamplesTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        PathUtils.copyDirectory(SAMPLES.resolve("data"), sandbox.root().resolve("data"));
        Files.copy(SAMPLES.resolve("tarn.toml"), sandbox.root().resolve("tarn.toml"));
    }

    private Job job(String sample) throws IOException {
        return RunMode.SEVERAL_AUS.newEngine().newJob(SAMPLES.resolve(sample), sandbox.options(2, sandbox.settings()));
    }

    @Test
    void theDailyJobOpensOnlyItsOwnFolders() throws IOException, SQLException {
        String expected =
                "SELECT DISTINCT col1, col2 FROM 'data/events/*/*.parquet' WHERE date BETWEEN '20190531' AND '20190630'";
        try (var oracle = new SqlOracle(sandbox, RunMode.ONE_AU)) {
            SqlOracle.Answer rows = oracle.onDuckDb(expected);
            assertThat(rows.rows().orElseThrow().values()).isNotEmpty();
            for (int day : List.of(528, 529, 530, 701, 702, 703)) {
                sandbox.write("data/events/date=20190" + day + "/data_0000000.parquet", "A job that opens this fails.");
            }
            String asInAthena =
                    Files.readString(SAMPLES.resolve("daily-roll-up.sql")).replace("CREATE OR REPLACE", "CREATE");
            for (JobReport report : List.of(
                    sandbox.query(
                            RunMode.ONE_AU.newEngine(),
                            sandbox.options(1, sandbox.settings()),
                            asInAthena,
                            new ArrayList<>()),
                    job("daily-roll-up.sql").run())) {
                assertThat(report.diagnostics()).isEmpty();
                assertThat(report.filesRead()).isEqualTo(31);
            }
            assertThat(oracle.difference(oracle.onTarn("FROM output_table"), rows, false))
                    .isEmpty();
            assertThat(oracle.difference(
                            oracle.onDuckDb("SELECT col1, col2 FROM 'output/events/*/*.parquet'"), rows, false))
                    .isEmpty();
        }
    }

    @Test
    void theHeadlineJobHasTheStagesAndTheRowsOfUsql() throws IOException {
        assertThat(operatorsOf("user-topics.sql"))
                .isEqualTo(operatorsOf("user-topics.usql"))
                .hasSizeGreaterThan(10);
        assertThat(topicsOf("user-topics.sql"))
                .isEqualTo(topicsOf("user-topics.usql"))
                .isNotEmpty();
    }

    /** SQL's keys can be null, and it leaves those out. */
    private List<String> operatorsOf(String sample) throws IOException {
        return job(sample)
                .explain()
                .stages()
                .lines()
                .filter(line -> !line.endsWith("!= null") && !line.endsWith("IS NOT NULL"))
                .map(line -> line.replace(" == ", " = "))
                .map(line -> line.replaceFirst("compute .*", "compute"))
                .toList();
    }

    private Map<String, Set<String>> topicsOf(String sample) throws IOException {
        assertThat(job(sample).run().diagnostics()).isEmpty();
        return sandbox.lines("data/user_topics.tsv").stream()
                .map(line -> line.split("\t", -1))
                .collect(Collectors.toMap(fields -> fields[0], fields -> Set.of(fields[1].split(",", -1))));
    }
}
