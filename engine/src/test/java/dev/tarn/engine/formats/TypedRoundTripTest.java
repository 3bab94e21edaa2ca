package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any table reads back equal from any typed format, however it is split, and DuckDB and Tarn read each other's files. */
@Tag("slow")
class TypedRoundTripTest {
    private final Sandbox sandbox;

    TypedRoundTripTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("tarn.seeds", 60));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aTableReadsBackEqual(int seed) throws IOException {
        var random = new SplittableRandom(seed);
        RandomTable table = write(random, false);
        String format = pick(random, "Parquet", "Parquet", "Avro", "Json");
        String file = pick(random, "t.x", "t.x", "t.x", "t.gz", "t.zst", "t.zip", "parts/{*}.x");
        copy(random, table, "in.json", "Json()", file, format.equals("Parquet") ? parquet(random) : format + "()");
        assertReads(random, table, file, format + "()");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void duckDbReadsOursAndWeReadIts(int seed) throws IOException, SQLException {
        var random = new SplittableRandom(-1 - seed);
        RandomTable table = write(random, true);
        copy(random, table, "in.json", "Json()", "ours.parquet", parquet(random));
        copy(random, table, "ours.parquet", "Parquet()", "ours.json", "Json()");
        String json =
                "FROM read_json('ROOT/%s', format = 'newline_delimited', columns = " + table.duckDbColumns() + ")";
        String source =
                json.formatted(sandbox.write("exact.json", table.forDuckDb()).getFileName());
        List<String> expected = DuckDb.run(sandbox, source);
        assertThat(withoutPadding(DuckDb.run(sandbox, "FROM 'ROOT/ours.parquet'")))
                .as(table.columns())
                .isEqualTo(withoutPadding(expected));
        assertThat(DuckDb.run(sandbox, json.formatted("ours.json")))
                .as(table.columns())
                .isEqualTo(DuckDb.run(sandbox, json.formatted("in.json")));
        DuckDb.run(
                sandbox,
                "COPY (%s) TO 'ROOT/its.parquet' (COMPRESSION %s, PARQUET_VERSION %s); COPY (%1$s) TO 'ROOT/its.json' (ARRAY %s)"
                        .formatted(
                                source,
                                pick(random, "uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4_raw"),
                                pick(random, "V1", "V2"),
                                random.nextBoolean()));
        assertReads(random, table, "its.parquet", "Parquet()");
        // DuckDB writes a decimal in JSON as the nearest double.
        if (!table.columns().contains("decimal")) {
            assertReads(random, table, "its.json", "Json()");
        }
    }

    /** Our decimals are stored with a scale of at least 9. */
    private static List<String> withoutPadding(List<String> rows) {
        return rows.stream()
                .map(row ->
                        row.replaceAll("(?:\\.|(\\.\\d*[1-9]))0*(?!\\d)", "$1").replaceAll("\\b0E-\\d+", "0"))
                .toList();
    }

    private RandomTable write(SplittableRandom random, boolean forDuckDb) throws IOException {
        RandomTable table = RandomTable.of(random, forDuckDb);
        sandbox.write("in.json", String.join("\n", table.lines()));
        return table;
    }

    private static String parquet(SplittableRandom random) {
        return "Parquet(compression:\"%s\", rowGroupRows:%s)"
                .formatted(pick(random, "snappy", "zstd", "gzip", "brotli", "uncompressed"), pick(random, "7", "1000"));
    }

    private void assertReads(SplittableRandom random, RandomTable table, String file, String extractor)
            throws IOException {
        copy(random, table, file, extractor, "out.json", "Json()");
        assertThat(sandbox.lines("out.json"))
                .as("%s from %s", table.columns(), file)
                .isEqualTo(table.lines());
    }

    private void copy(
            SplittableRandom random, RandomTable table, String from, String extractor, String to, String outputter)
            throws IOException {
        sandbox.succeed(
                pick(random, RunMode.values()),
                "OUTPUT (EXTRACT %s FROM \"%s\" USING Extractors.%s) TO \"%s\" USING Outputters.%s;"
                        .formatted(table.columns(), from, extractor, to, outputter));
    }

    @SafeVarargs
    private static <T> T pick(SplittableRandom random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
