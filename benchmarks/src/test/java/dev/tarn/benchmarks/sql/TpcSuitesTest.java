package dev.tarn.benchmarks.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tarn.cluster.coordinator.TestCluster;
import dev.tarn.engine.Engine;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.sql.SqlSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every query of TPC-H, TPC-DS and db-benchmark, unchanged, gives DuckDB's answer. */
@Tag("slow")
class TpcSuitesTest {
    @TempDir
    static Path tpcdsFolder;

    @TestFactory
    Stream<DynamicTest> tpch(@TempDir Path folder) throws IOException, SQLException {
        return queriesOf(new TpchSuite(0.02), 22, folder);
    }

    @TestFactory
    Stream<DynamicTest> tpcds() throws IOException, SQLException {
        return tpcdsOn(new Engine(512 << 20), 2);
    }

    @TestFactory
    Stream<DynamicTest> dbBenchmark(@TempDir Path folder) throws IOException, SQLException {
        return queriesOf(new DbBenchmarkSuite(300_000), 15, folder);
    }

    @TestFactory
    Stream<DynamicTest> tpcdsOnWorkers(@TempDir Path folder) throws IOException, SQLException {
        TestCluster cluster = TestCluster.ofWorkers(folder, 3);
        return SqlSuite.sampled(tpcdsOn(cluster.pool().engineFor(3), 3), 4).onClose(cluster::close);
    }

    private static Stream<DynamicTest> tpcdsOn(Engine engine, int au) throws IOException, SQLException {
        return queriesOf(new TpcdsSuite(0.05), 103, tpcdsFolder, engine, au);
    }

    private static Stream<DynamicTest> queriesOf(Suite suite, int count, Path folder) throws IOException, SQLException {
        return queriesOf(suite, count, folder, new Engine(512 << 20), 2);
    }

    private static Stream<DynamicTest> queriesOf(Suite suite, int count, Path folder, Engine engine, int au)
            throws IOException, SQLException {
        var comparison = Comparison.inProcess(
                suite,
                suite.prepare(folder),
                Storage.PARQUET,
                engine,
                JobOptions.under(folder).withAu(au));
        assertThat(suite.queries()).hasSize(count);
        return suite.queries().entrySet().stream()
                .map(query -> DynamicTest.dynamicTest(
                        query.getKey(),
                        () -> assertThatCode(() -> comparison.of(query.getValue()))
                                .doesNotThrowAnyException()));
    }
}
