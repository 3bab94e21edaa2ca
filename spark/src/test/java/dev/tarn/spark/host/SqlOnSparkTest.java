package dev.tarn.spark.host;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tarn.benchmarks.sql.Comparison;
import dev.tarn.benchmarks.sql.Storage;
import dev.tarn.benchmarks.sql.TpcdsSuite;
import dev.tarn.core.plan.Tuning;
import dev.tarn.engine.JobOptions;
import dev.tarn.engine.sql.SqlSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
class SqlOnSparkTest extends SqlSuite {
    private static SparkEngine spark;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        spark = LocalSpark.start(folder, Tuning.DEFAULT);
        runOn(spark::engine, spark.au());
    }

    @TestFactory
    Stream<DynamicTest> tpcds(@TempDir Path folder) throws IOException, SQLException {
        var suite = new TpcdsSuite(0.05);
        var comparison = Comparison.inProcess(
                suite,
                suite.prepare(folder),
                Storage.PARQUET,
                spark.engine(),
                JobOptions.under(folder).withAu(spark.au()));
        return sampled(
                suite.queries().entrySet().stream()
                        .map(query -> DynamicTest.dynamicTest(
                                query.getKey(),
                                () -> assertThatCode(() -> comparison.of(query.getValue()))
                                        .doesNotThrowAnyException())),
                10);
    }

    @AfterAll
    static void stop() {
        spark.close();
    }
}
