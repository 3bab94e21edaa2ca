package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file that is cut fails the job. One that is changed fails it or, where no checksum covers the byte, is read cleanly. */
class DamageTest {
    private static final String COPY = """
            @r = EXTRACT id int?, s string, list SQL.ARRAY<int?> FROM "%s" USING Extractors.%s(silent:true);
            OUTPUT @r TO "%s" USING Outputters.%s();""";

    @ParameterizedTest
    @CsvSource({"Parquet, false", "Parquet, true", "Avro, false"})
    void damageIsNeverACrash(String format, boolean byDuckDb, @TempDir Path folder) throws IOException, SQLException {
        var sandbox = new Sandbox(folder);
        String rows = "COPY (SELECT i AS id, 'tree ' || i % 9 AS s, [i, NULL] AS list FROM range(200) AS t(i)) TO ";
        DuckDb.run(
                sandbox,
                rows + "'ROOT/in.json'; " + rows
                        + "'ROOT/good' (FORMAT parquet, COMPRESSION uncompressed, PARQUET_VERSION V2)");
        if (!byDuckDb) {
            sandbox.succeed(RunMode.ONE_AU, COPY.formatted("in.json", "Json", "good", format));
        }
        byte[] good = Files.readAllBytes(sandbox.root().resolve("good"));
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < Integer.getInteger("tarn.seeds", 150); trial++) {
            boolean cut = trial % 5 == 0;
            byte[] bad = Arrays.copyOf(good, cut ? trial / 5 * good.length / 31 % good.length : good.length);
            if (!cut) {
                bad[random.nextInt(bad.length)] ^= (byte) (1 << random.nextInt(8));
            }
            sandbox.write("bad", bad);
            JobReport report = sandbox.run(RunMode.ONE_AU, COPY.formatted("bad", format, "out.json", "Json"));
            if (cut || report.result() != JobReport.Result.SUCCEEDED) {
                assertThat(Sandbox.messages(report.diagnostics()))
                        .as("trial %d", trial)
                        .containsAnyOf("Cannot read bad", "bad:");
            }
        }
    }
}
