package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetTest {
    private static final String NUMBERS = """
            COPY (SELECT i::INTEGER AS id, DATE '2019-01-01' + (i // 1000)::INTEGER AS day, 'k' || (10 + i // 4096) AS key,
                         (i / 100)::DECIMAL(18, 2) AS price, CASE WHEN i >= 20000 THEN i / 2 END AS late, md5(i::VARCHAR) AS filler
                  FROM range(20480) AS t(i)) TO 'ROOT/in.parquet' (ROW_GROUP_SIZE 2048)""";
    private static final String COLUMNS =
            "id int, day DateTime, key string, price decimal, late double?, filler string";

    private final Sandbox sandbox;

    ParquetTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private void writeWithTheLibrary(WriterVersion version, String fields, int rows, ObjIntConsumer<Group> fill)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        try (var writer = ExampleParquetWriter.builder(
                        new LocalOutputFile(sandbox.root().resolve("in.parquet")))
                .withConf(new PlainParquetConfiguration())
                .withCodecFactory(new NoCompression())
                .withType(schema)
                .withWriterVersion(version)
                .withPageRowCountLimit(100)
                .withDictionaryPageSize(600)
                .build()) {
            for (int row = 0; row < rows; row++) {
                var group = new SimpleGroup(schema);
                fill.accept(group, row);
                writer.write(group);
            }
        }
    }

    private List<String> read(String columns) throws IOException {
        return sandbox.extracted(columns, "in.parquet", "Parquet()");
    }

    @Test
    void int96TimesKeepTheirYear() throws IOException {
        List<LocalDate> days = List.of(LocalDate.of(1600, 2, 29), LocalDate.of(9999, 12, 31));
        writeWithTheLibrary(
                WriterVersion.PARQUET_1_0,
                "required int96 t;",
                2,
                (row, index) -> row.add(
                        "t", new NanoTime((int) days.get(index).getLong(JulianFields.JULIAN_DAY), 3_723_000_001_000L)));
        assertThat(read("t DateTime"))
                .containsExactly("{\"t\":\"1600-02-29T01:02:03.000001\"}", "{\"t\":\"9999-12-31T01:02:03.000001\"}");
    }

    @ParameterizedTest
    @EnumSource
    void pagesOfBothVersionsAreReadAfterTheirDictionaryOverflows(WriterVersion version) throws IOException {
        String fields =
                "required int64 n; optional binary s (UTF8); required boolean b; repeated int32 r; required int64 t (TIMESTAMP(NANOS,true));";
        writeWithTheLibrary(version, fields, 1000, (row, index) -> {
            row.append("n", (long) index / 2).append("b", index % 3 == 0).append("t", -1000L);
            if (index % 5 > 0) {
                row.append("s", "tree " + index / 4).append("r", index).append("r", -index);
            }
        });
        assertThat(read("n int, s string, b bool, r SQL.ARRAY<long>, t DateTime"))
                .isEqualTo(IntStream.range(0, 1000)
                        .mapToObj(
                                index -> "{\"n\":%d,\"s\":%s,\"b\":%s,\"r\":[%s],\"t\":\"1969-12-31T23:59:59.999999\"}"
                                        .formatted(
                                                index / 2,
                                                index % 5 > 0 ? "\"tree " + index / 4 + "\"" : "null",
                                                index % 3 == 0,
                                                index % 5 > 0 ? index + "," + -index : ""))
                        .toList());
    }

    @Test
    void aBadValueThatIsDecodedLateIsBlamedAndNotTheNullInItsPlace() throws IOException {
        writeWithTheLibrary(
                WriterVersion.PARQUET_1_0,
                "required binary s (UTF8);",
                3,
                (row, index) ->
                        row.add("s", Binary.fromConstantByteArray(new byte[] {(byte) (index == 1 ? 0xFF : 'a')})));
        JobReport report = sandbox.run(RunMode.ONE_AU, """
                @r = EXTRACT s string FROM "in.parquet" USING Extractors.Parquet();
                OUTPUT (SELECT s.Length AS n FROM @r) TO "out.csv" USING Outputters.Csv();""");
        assertThat(Sandbox.messages(report.diagnostics())).contains("in.parquet:2: Column 's'", "UTF-8");
    }

    @Test
    void olderListsAndStructsAreReachedByTheirPaths() throws IOException {
        String fields = """
                optional group two (LIST) { repeated int32 element; }
                optional group items (LIST) { repeated group array { required int32 price; } }
                optional group user { required int32 id; }
                optional group m (MAP_KEY_VALUE) { repeated group map { required int32 key; optional int32 value; } }""";
        writeWithTheLibrary(WriterVersion.PARQUET_1_0, fields, 2, (row, index) -> {
            if (index == 0) {
                row.addGroup("two").append("element", 1).append("element", 2);
                row.addGroup("items").addGroup("array").append("price", 3);
                row.addGroup("user").append("id", 4);
                Group map = row.addGroup("m");
                map.addGroup("map").append("key", 9);
                map.addGroup("map").append("key", 5).append("value", 6);
            }
        });
        String columns = "two SQL.ARRAY<int>, [items.price] SQL.ARRAY<int>, [user.id] int?, m SQL.MAP<int, int?>";
        assertThat(sandbox.peekedColumns("in.parquet")).isEqualTo(columns);
        assertThat(read(columns))
                .containsExactly(
                        "{\"two\":[1,2],\"items.price\":[3],\"user.id\":4,\"m\":{\"5\":6,\"9\":null}}",
                        "{\"two\":null,\"items.price\":null,\"user.id\":null,\"m\":null}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            true;                                                20480; 10
            id < 2048;                                           2048;  1
            id <= 2048L;                                         2049;  2
            20000 < id || id == 7;                               480;   2
            id IN (1, 5000) && filler != "";                     2;     2
            day >= new DateTime(2019, 1, 31).AddDays(-10);       480;   1
            key == "k12";                                        4096;  2
            price BETWEEN 10 AND 20.47m;                         1048;  1
            late > 1;                                            480;   1
            late == null && id > 18000;                          1999;  2
            id != 5;                                             20479; 10
            id > 99999;                                          0;     0
            """)
    void rowGroupsAreSkippedByStatisticsInOurFilesAndDuckDbs(String condition, long rows, int groupsRead)
            throws IOException, SQLException {
        DuckDb.run(sandbox, NUMBERS);
        sandbox.succeed(
                RunMode.ONE_AU,
                "OUTPUT (EXTRACT " + COLUMNS
                        + " FROM \"in.parquet\" USING Extractors.Parquet()) TO \"ours.parquet\" USING Outputters.Parquet(rowGroupRows:2048);");
        for (String file : List.of("in.parquet", "ours.parquet")) {
            JobReport report = sandbox.succeed(RunMode.ONE_AU, """
                    @r = EXTRACT %s FROM "%s" USING Extractors.Parquet();
                    OUTPUT (SELECT id FROM @r WHERE %s) TO "out.csv" USING Outputters.Csv();""".formatted(COLUMNS, file, condition));
            assertThat(report.outputs().get(0).rows()).isEqualTo(rows);
            assertThat(report.rowsRead()).isEqualTo(2048L * groupsRead);
        }
    }

    @Test
    void unusedColumnsAreNotReadAndRowGroupsAreSpreadOverVertices() throws IOException, SQLException {
        DuckDb.run(sandbox, NUMBERS);
        JobReport report = sandbox.succeed(RunMode.OVER_THE_WIRE, """
                @r = EXTRACT %s FROM "in.parquet" USING Extractors.Parquet();
                OUTPUT (SELECT key FROM @r) TO "out/{*}.csv" USING Outputters.Csv();""".formatted(COLUMNS));
        assertThat(report.bytesRead()).isLessThan(Files.size(sandbox.root().resolve("in.parquet")) / 20);
        assertThat(Sandbox.filesUnder(sandbox.root().resolve("out"))).hasSize(10);
    }

    @ParameterizedTest
    @EnumSource
    void badValuesAreRejectedWithTheirRowNumbers(RunMode mode) throws IOException, SQLException {
        DuckDb.run(
                sandbox,
                "COPY (FROM (VALUES (1, [1]), (300, [1]), (3, [1, NULL, 2]), (NULL, []), (5, [5])) AS t(n, list)) TO 'ROOT/in.parquet'");
        sandbox.run(mode, """
                @r = EXTRACT n byte, list SQL.ARRAY<int> FROM "in.parquet" USING Extractors.Parquet(rejects:"bad.csv");
                OUTPUT (SELECT n FROM @r) TO "out.csv" USING Outputters.Csv();""");
        assertThat(sandbox.lines("out.csv")).containsExactly("1", "5");
        assertThat(sandbox.lines("bad.csv"))
                .containsExactly(
                        "file,line,column,reason,text",
                        "\"in.parquet\",2,\"n\",\"the value is outside the range of byte\",\"300\"",
                        "\"in.parquet\",3,\"list\",\"the value is null, which int cannot hold\",\"\"",
                        "\"in.parquet\",4,\"n\",\"the value is null, which byte cannot hold\",\"\"");
        assertThat(sandbox.failureOf("list int", "in.parquet", "Parquet()"))
                .contains("its column 'list' is a SQL.ARRAY<int?>, not a int");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1.5m;  -20.125m;                   ;                                   DECIMAL(38,9)|1.500000000 DECIMAL(38,9)|-20.125000000
            2.500000000000m; decimal.MinValue; ;                                   DECIMAL(38,9)|2.500000000 DECIMAL(38,9)|-79228162514264337593543950335.000000000
            0.0000000001m; -98765432109.5m;    ;                                   DECIMAL(38,10)|0.0000000001 DECIMAL(38,10)|-98765432109.5000000000
            uint.MaxValue; 1u;                 ;                                   BIGINT|4294967295 BIGINT|1
            ulong.MaxValue; 1ul;               ;                                   DECIMAL(20,0)|18446744073709551615 DECIMAL(20,0)|1
            ulong.MaxValue; 1ul;               columnOptions:"0:native";           UBIGINT|18446744073709551615 UBIGINT|1
            Guid.Empty; (Guid?)null;           ;                                   VARCHAR|00000000-0000-0000-0000-000000000000 VARCHAR|null
            Guid.Empty; (Guid?)null;           columnOptions:"0:native";           UUID|00000000-0000-0000-0000-000000000000 UUID|null
            1m/3m; 1000m;                      ;                                   DECIMAL(38,28)|0.3333333333333333333333333333 DECIMAL(38,28)|1000.0000000000000000000000000000
            1.005m; -7m;                       columnOptions:"0:9.2~gzip";         DECIMAL(9,2)|1.01 DECIMAL(9,2)|-7.00
            DateTime.Parse("1969-12-31T01:02:03.4567"); DateTime.MinValue; columnOptions:"0:days"; DATE|1969-12-31 DATE|0001-01-01
            """)
    void aColumnGetsATypeThatAllToolsReadUnlessTheScriptGivesOne(
            String first, String second, String options, String expected) throws IOException, SQLException {
        sandbox.succeed(RunMode.ONE_AU, writing(first, second, Objects.toString(options, "")));
        assertThat(String.join(" ", DuckDb.run(sandbox, "SELECT typeof(v), v::VARCHAR FROM 'ROOT/out.parquet'")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1m/3m; 1000000000000m; rowGroupSize:1;       up to 13 digits before the point and 28 after it
            1m;    1000m;          columnOptions:"0:4.2"; holds 1000, which does not fit 4 digits with a scale of 2
            1;     2;              columnOptions:"0:days"; does not suit 'v', which is a int
            1;     2;              columnOptions:"1~gzip"; is not an option for one of the file's 1 columns
            1;     2;              compression:"lzo";    cannot compress Parquet with "lzo"
            1;     2;              rowGroupRows:0;       rowGroupRows cannot be 0
            """)
    void whatCannotBeWrittenIsRefused(String first, String second, String options, String message) throws IOException {
        assertThat(Sandbox.messages(sandbox.run(RunMode.ONE_AU, writing(first, second, options))
                        .diagnostics()))
                .contains(message);
        assertThat(sandbox.root()).isEmptyDirectory();
    }

    private static String writing(String first, String second, String options) {
        return "OUTPUT (SELECT * FROM (VALUES (%s), (%s)) AS t(v)) TO \"out.parquet\" USING Outputters.Parquet(%s);"
                .formatted(first, second, options);
    }

    @Test
    void manyPagesOfOursAreReadByDuckDb() throws IOException, SQLException {
        String rows =
                "SELECT i AS id, CASE WHEN i % 7 > 0 THEN 'user ' || i // 3 END AS name, [i % 3, NULL] AS list FROM range(300000) AS t(i)";
        DuckDb.run(sandbox, "COPY (" + rows + ") TO 'ROOT/in.parquet'");
        sandbox.succeed(RunMode.SEVERAL_AUS, """
                @r = EXTRACT id long, name string, list SQL.ARRAY<long?> FROM "in.parquet" USING Extractors.Parquet();
                OUTPUT @r TO "out.parquet" USING Outputters.Parquet();""");
        assertThat(DuckDb.run(sandbox, "SELECT count(*) FROM (FROM 'ROOT/out.parquet' INTERSECT ALL " + rows + ")"))
                .containsExactly("300000");
    }

    @Test
    void halfPrecisionNumbersAreFloats() throws IOException {
        int[] bits = {0x3E00, 0xFBFF, 0x0001, 0x7C00, 0x7E00};
        writeWithTheLibrary(
                WriterVersion.PARQUET_1_0,
                "required fixed_len_byte_array(2) h (FLOAT16);",
                bits.length,
                (row, index) -> row.add("h", Binary.fromConstantByteArray(new byte[] {
                    (byte) bits[index], (byte) (bits[index] >> 8)
                })));
        assertThat(sandbox.peekedColumns("in.parquet")).isEqualTo("h float");
        assertThat(read("h double").stream().map(row -> Double.valueOf(row.replaceAll("[{}h:\"]", ""))))
                .containsExactly(1.5, -65504.0, 0x1p-24, Double.POSITIVE_INFINITY, Double.NaN);
    }

    @Test
    void theNullTypeFitsAnythingNullableAndAStructNamesItsFields() throws IOException {
        writeWithTheLibrary(
                WriterVersion.PARQUET_1_0,
                "optional int32 n (UNKNOWN); optional group user { required int32 id; }",
                1,
                (row, index) -> {});
        assertThat(read("n SQL.ARRAY<int>, [n.id] Guid?")).containsExactly("{\"n\":null,\"n.id\":null}");
        assertThat(read("n SQL.MAP<string, int?>")).containsExactly("{\"n\":null}");
        assertThat(sandbox.failureOf("n int", "in.parquet", "Parquet()")).contains("is null, which int cannot hold");
        assertThat(sandbox.failureOf("user string", "in.parquet", "Parquet()"))
                .contains("its column 'user' is a struct, with the fields \"user.id\"", "such as [user.id]");
    }
}
