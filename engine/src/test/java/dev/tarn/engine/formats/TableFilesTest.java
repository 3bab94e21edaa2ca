package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tables give back exactly what they were given, and other tools can read their files. */
class TableFilesTest {
    private final Sandbox sandbox;

    TableFilesTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    @ParameterizedTest
    @MethodSource("dev.tarn.engine.formats.TypedRoundTripTest#seeds")
    void anyTableReadsBackEqual(int seed) throws IOException {
        RandomTable table = RandomTable.of(new SplittableRandom(seed), false);
        RunMode mode = List.of(RunMode.values()).get(seed % RunMode.values().length);
        sandbox.write("in.json", String.join("\n", table.lines()));
        sandbox.succeed(
                mode, "CREATE TABLE T AS EXTRACT " + table.columns() + " FROM \"in.json\" USING Extractors.Json();");
        sandbox.succeed(mode, "OUTPUT T TO \"out.json\" USING Outputters.Json();");
        assertThat(sandbox.lines("out.json")).as(table.columns()).isEqualTo(table.lines());
    }

    @Test
    void scalesTicksAndKindsComeBackAndDuckDbSeesTheNearestValues() throws IOException, SQLException {
        sandbox.succeed(RunMode.ONE_AU, """
                CREATE TABLE T(d decimal?, t DateTime?, a SQL.ARRAY<decimal>, m SQL.MAP<string, DateTime?>);
                DECLARE @odd = new DateTime(637000000001234567L, DateTimeKind.Utc);
                INSERT T VALUES
                    (1.50m, @odd, new SQL.ARRAY<decimal> { 1m, 1.0m }, new SQL.MAP<string, DateTime?> { { "k", @odd } }),
                    (Decimal.MaxValue, DateTime.MaxValue, null, null),
                    (0.0000000000000000000000000001m, new DateTime(1L, DateTimeKind.Local), null, null),
                    (null, null, null, null);""");
        sandbox.succeed(RunMode.ONE_AU, """
                OUTPUT (SELECT d, t?.Ticks AS ticks, t?.Kind.ToString() AS kind, a == null ? "" : string.Join(" ", a) AS a,
                    m == null ? 0 : m["k"].Value.Ticks AS inner FROM T) TO "out.csv" USING Outputters.Csv(quoting:false);""");
        assertThat(sandbox.lines("out.csv"))
                .containsExactly(
                        "1.50,637000000001234567,Utc,1 1.0,637000000001234567",
                        "79228162514264337593543950335,3155378975999999999,Unspecified,,0",
                        "0.0000000000000000000000000001,1,Local,,0",
                        ",,,,0");
        assertThat(DuckDb.run(
                        sandbox,
                        "SELECT d, t::TIMESTAMP::VARCHAR FROM 'ROOT/.tarn/data/master.dbo.T/*.parquet' LIMIT 2"))
                .containsExactly(
                        "1.500000000|2019-07-29 12:26:40.123456",
                        "79228162514264337593543950335.000000000|9999-12-31 23:59:59.999999");
    }
}
