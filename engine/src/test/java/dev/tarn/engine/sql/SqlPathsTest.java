package dev.tarn.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tarn.engine.Job;
import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where SQL's paths lead under each policy. */
class SqlPathsTest {
    private final Sandbox sandbox;
    private final Path outside;

    SqlPathsTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        outside =
                Files.createDirectories(folder.resolve("out side/100%20/below")).resolveSibling("");
        Files.writeString(outside.resolve("a.csv"), "n\n1\n");
        Files.createSymbolicLink(sandbox.root().resolve("link"), outside.resolve("below"));
    }

    /** The rows, and then the messages. */
    private String run(Settings settings, String sql) throws IOException {
        List<Rows> results = new ArrayList<>();
        JobReport report = sandbox.query(
                RunMode.ONE_AU.newEngine(),
                sandbox.options(1, settings),
                sql.replace("OUTSIDE", outside.toString()),
                results);
        return results.stream().flatMap(rows -> rows.lines().stream()).collect(Collectors.joining("\n"))
                + Sandbox.messages(report.diagnostics());
    }

    @Test
    void asInAShellTheyLeaveTheRoot() throws IOException {
        Settings settings = sandbox.settings().withShellPaths();
        Path home = Path.of(Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
        for (String path : List.of(
                "OUTSIDE/a.csv",
                "OUTSIDE/*.csv",
                "../out side/*/a.csv",
                "link/../a.csv",
                "~/" + home.toRealPath().relativize(outside.toRealPath()))) {
            assertThat(run(settings, "FROM '" + path + "'")).as(path).isEqualTo("1");
        }
        assertThat(
                        run(
                                settings,
                                "COPY (SELECT 2 AS n, 3 AS k) TO 'OUTSIDE/p' (PARTITION_BY k); CREATE TABLE t WITH (external_location = '../t') AS SELECT 4"))
                .isEmpty();
        assertThat(outside.resolve("p/k=3")).isNotEmptyDirectory();
        assertThat(run(sandbox.settings(), "FROM t")).isEqualTo("4");
    }

    @Test
    void anOpenStreamIsNoFileToReplace() throws IOException {
        Path log = Files.writeString(outside.resolve("log"), "kept");
        Settings settings = sandbox.settings().withShellPaths();
        assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")));
        try (var unused = Files.newInputStream(log);
                Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                if (Files.isRegularFile(descriptor) && Files.isSameFile(descriptor, log)) {
                    assertThat(run(settings, "COPY (SELECT 1) TO '" + descriptor + "'"))
                            .contains("a device");
                }
            }
        }
        assertThat(log).hasContent("kept");
    }

    @Test
    void anExternalTableReplacesNothingThatCameWhileItsJobRan() throws IOException {
        Job job = RunMode.ONE_AU
                .newEngine()
                .newJob(
                        "job.sql",
                        "CREATE TABLE t WITH (external_location = 't') AS SELECT 1 AS n",
                        sandbox.options(1, sandbox.settings()));
        job.whenCommitting(
                () -> Uncheck.get(() -> run(sandbox.settings(), "COPY (SELECT 2 AS n) TO 't/data_0000000.parquet'")));

        assertThat(Sandbox.messages(job.run().diagnostics())).contains("has appeared since");
        assertThat(run(sandbox.settings(), "FROM 't/'")).isEqualTo("2");
    }

    @Test
    void otherwiseTheyLieUnderIt() throws IOException {
        sandbox.write("a.csv", "n\n2\n");
        assertThat(run(sandbox.settings(), "FROM '/a.csv'")).isEqualTo("2");
        assertThat(run(sandbox.settings(), "FROM 'OUTSIDE/a.csv'")).contains("does not exist");
        assertThat(run(sandbox.settings(), "FROM '../out side/*/a.csv'")).contains("leads out of");
    }

    @Test
    void aConfinedScriptStaysInside() throws IOException {
        sandbox.write("tarn.toml", "");
        assertThat(
                        run(
                                sandbox.settings(),
                                "CREATE TABLE far (n INT) WITH (external_location = 'file://OUTSIDE'); CREATE VIEW v AS FROM 'file://OUTSIDE/a.csv'"))
                .isEmpty();
        Settings confined =
                sandbox.settings().withShellPaths().confined(Set.of()).withShellPaths();
        for (String sql : List.of(
                "FROM far",
                "FROM v",
                "FROM 'file://OUTSIDE/*.csv'",
                "FROM '../out side/**'",
                "FROM 'link/'",
                "FROM read_csv('tarn.toml')",
                "FROM '.tarn/**'",
                "COPY (SELECT 1) TO 'link/b.csv'",
                "COPY (SELECT 1 AS n, 1 AS k) TO '.tarn' (PARTITION_BY k)",
                "COPY (SELECT 1) TO 'b.avro' (SCHEMA '../b.avsc')",
                "CREATE TABLE t WITH (external_location = 'link') AS SELECT 1",
                "CREATE TABLE t (n INT) WITH (external_location = '.tarn/data')")) {
            assertThat(run(confined, sql))
                    .as(sql)
                    .containsPattern("[Aa] submitted script|out of the root and the mounts");
        }
        assertThat(outside.resolve("below")).isEmptyDirectory();
    }

    @Test
    void aPartitionBehindALinkKeepsItsFiles() throws IOException {
        Files.createSymbolicLink(
                Files.createDirectory(sandbox.root().resolve("p")).resolve("k=1"), outside);
        assertThat(run(sandbox.settings(), "COPY (SELECT 2 AS n, 1 AS k) TO 'p' (PARTITION_BY k)"))
                .contains("a.csv is not a part of this output");
        assertThat(outside.resolve("a.csv")).exists();
    }
}
