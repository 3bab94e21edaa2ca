package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TableOptions;
import dev.tarn.core.file.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** SQL's types, nested at random, come back from each format as they were, and other programs agree on what the files hold. */
class SqlTypesPropertyTest {
    private static final Format.Named PARQUET = named("Parquet");
    private static final TextFormat CSV = TextFormat.CSV.forSql(ZoneOffset.UTC);

    @TempDir
    Path folder;

    private static Format.Named named(String name) {
        return new Format.Named(name, Map.of()).forSql(ZoneOffset.UTC);
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("tarn.seeds", 6));
    }

    /** Returns the rows of the last statement, with bars between their values. */
    private List<String> duckDb(String statements) throws SQLException {
        return DuckDb.run(folder, "SET TimeZone = 'UTC'; " + statements);
    }

    private static void assertSameValues(List<String> rows, SqlRows expected) {
        assertSameLines(rows, expected.texts());
    }

    /** It shows only the text around the first difference, since rows are long. */
    private static void assertSameLines(List<String> rows, List<String> wanted) {
        assertThat(rows).hasSameSizeAs(wanted);
        for (int row = 0; row < rows.size(); row++) {
            int at = Math.max(0, StringUtils.indexOfDifference(rows.get(row), wanted.get(row)) - 40);
            assertThat(StringUtils.mid(rows.get(row), at, 100))
                    .as("row %d", row)
                    .isEqualTo(StringUtils.mid(wanted.get(row), at, 100));
        }
    }

    private void assertComesBack(SqlRows written, Format format, ReadOptions options) throws IOException {
        Path file = SqlFiles.write(folder.resolve("file"), format, written);
        assertSameValues(SqlFiles.read(file, format, options, written.columns()).texts(), written);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aTableHoldsEveryValue(long seed) throws IOException {
        assertComesBack(
                SqlRows.of(seed, true), new Format.Named("Parquet", Map.of("exact", "true")), ReadOptions.STRICT);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void jsonAndCsvHoldEveryValueInAnyZone(long seed) throws IOException {
        ZoneId zone = ZoneId.of(seed % 2 == 0 ? "UTC" : "America/St_Johns");
        assertComesBack(SqlRows.of(seed, true), new Format.Named("Json", Map.of()).forSql(zone), ReadOptions.STRICT);
        assertComesBack(
                SqlRows.of(seed, true),
                TextFormat.CSV.forSql(zone),
                ReadOptions.STRICT.with(ReadOptions.Header.WITH_GIVEN_DELIMITER, TableOptions.NONE));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void avroDeclaresEveryType(long seed) throws IOException {
        SqlRows written = SqlRows.of(seed, false);
        Path file = SqlFiles.write(folder.resolve("a.avro"), named("Avro"), written);
        SqlRows read = SqlFiles.read(file, named("Avro"));
        assertThat(read.columns()).isEqualTo(written.columns());
        assertSameValues(read.texts(), written);
        try (var records = new DataFileReader<GenericRecord>(file.toFile(), new GenericDatumReader<>())) {
            assertThat((Iterable<GenericRecord>) records)
                    .hasSameSizeAs(written.rows())
                    .allMatch(row -> GenericData.get().validate(records.getSchema(), row));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void parquetPassesThroughDuckDbUnchanged(long seed) throws IOException, SQLException {
        SqlRows written = SqlRows.of(seed, false);
        List<String> types = written.typeNames().stream()
                .map(name -> name.replace("HUGEINT", "DECIMAL(38,0)"))
                .toList();
        SqlRows read = SqlFiles.read(SqlFiles.write(folder.resolve("tarn.parquet"), PARQUET, written), PARQUET);
        assertThat(read.typeNames()).isEqualTo(types);
        assertThat(read.columns())
                .map(column -> column.type().nullable())
                .isEqualTo(written.columns().stream()
                        .map(column -> column.type().nullable())
                        .toList());
        assertSameValues(read.texts(), written);
        assertThat(duckDb("SELECT column_type FROM (DESCRIBE FROM 'ROOT/tarn.parquet')"))
                .isEqualTo(types);
        assertSameValues(duckDb("SELECT COLUMNS(*)::VARCHAR FROM 'ROOT/tarn.parquet'"), written);

        duckDb("COPY (FROM 'ROOT/tarn.parquet') TO 'ROOT/duck.parquet' (PARQUET_VERSION V" + (1 + seed % 2) + ")");
        SqlRows copied = SqlFiles.read(folder.resolve("duck.parquet"), PARQUET);
        assertThat(copied.typeNames()).isEqualTo(types);
        assertSameValues(copied.texts(), written);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void csvIsWhatDuckDbWritesAndItsJsonReadsTheSame(long seed) throws IOException, SQLException {
        SqlRows written = SqlRows.of(seed, false);
        SqlFiles.write(folder.resolve("tarn.parquet"), PARQUET, written);
        duckDb(
                "COPY (FROM 'ROOT/tarn.parquet') TO 'ROOT/duck.csv'; COPY (FROM 'ROOT/tarn.parquet') TO 'ROOT/duck.json'");
        assertSameLines(
                Files.readAllLines(SqlFiles.write(folder.resolve("tarn.csv"), CSV, written)),
                Files.readAllLines(folder.resolve("duck.csv")));

        assertSameValues(
                SqlFiles.read(folder.resolve("duck.json"), named("Json"), ReadOptions.STRICT, written.columns())
                        .texts(),
                written);
    }
}
