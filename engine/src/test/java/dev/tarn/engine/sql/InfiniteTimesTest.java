package dev.tarn.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other programs write infinite times into files. They pass through and compare, and nothing is worked out from them. */
class InfiniteTimesTest {
    @Test
    void aCalculationRefusesOne(@TempDir Path folder) throws IOException, SQLException {
        var sandbox = new Sandbox(folder);
        try (var oracle = new SqlOracle(sandbox, RunMode.ONE_AU)) {
            String rows =
                    "SELECT x::DATE AS d, x::TIMESTAMP AS t FROM (VALUES ('infinity'), ('-infinity'), ('2020-02-29')) v(x)";
            assertThat(oracle.onDuckDb("COPY (" + rows + ") TO '" + sandbox.root() + "/times.parquet'")
                            .failure())
                    .isEmpty();
            oracle.assertAgreesInOrder(
                    "SELECT d::VARCHAR AS d, t::VARCHAR AS t, t::DATE::VARCHAR AS a, d::TIMESTAMPTZ::VARCHAR AS b FROM 'times.parquet' p ORDER BY p.t");
            oracle.assertAgrees(
                    "SELECT year(d) AS y FROM 'times.parquet' WHERE d BETWEEN '1900-01-01' AND '9999-12-31'");
            for (String value :
                    List.of("year(d)", "d + 1", "date_trunc('month', t)", "epoch(t)", "strftime(d, '%Y')", "t - t")) {

                assertThat(oracle.onTarn("SELECT " + value + " FROM 'times.parquet'")
                                .failure())
                        .as(value)
                        .contains("cannot calculate with the time infinity");
            }
        }
    }
}
