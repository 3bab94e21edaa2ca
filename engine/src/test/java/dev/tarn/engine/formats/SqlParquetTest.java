package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import dev.tarn.engine.sql.SqlOracle;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SQL on the Parquet files of DuckDB and of parquet-java, against DuckDB. */
class SqlParquetTest {
    private Sandbox sandbox;
    private SqlOracle oracle;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException, SQLException {
        sandbox = new Sandbox(folder);
        oracle = new SqlOracle(sandbox, RunMode.OVER_THE_WIRE);
    }

    @AfterEach
    void close() throws SQLException {
        oracle.close();
    }

    private void write(String fields, boolean withDictionaries, ObjIntConsumer<Group> fill) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        try (var writer = ExampleParquetWriter.builder(
                        new LocalOutputFile(sandbox.root().resolve("in.parquet")))
                .withConf(new PlainParquetConfiguration())
                .withCodecFactory(new NoCompression())
                .withDictionaryEncoding(withDictionaries)
                .withType(schema)
                .build()) {
            for (int row = 0; row < 200; row++) {
                var group = new SimpleGroup(schema);
                fill.accept(group, row % 7 - 3);
                writer.write(group);
            }
        }
    }

    private void assertReadsAsDuckDb(String query) {
        assertThat(oracle.onTarn(query).failure()).isEmpty();
        oracle.assertAgreesInOrder(query);
    }

    private static Binary bigEndian(BigInteger value, int width) {
        byte[] bytes = new byte[width];
        Arrays.setAll(
                new int[width],
                at -> bytes[at] = value.shiftRight(Byte.SIZE * (width - 1 - at)).byteValue());
        return Binary.fromConstantByteArray(bytes);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void decimalsAreStoredInManyForms(boolean withDictionaries) throws IOException {
        write("""
                required int32 a (DECIMAL(9,2)); optional int64 b (DECIMAL(18,18)); required int64 c (DECIMAL(4,0));
                required fixed_len_byte_array(3) d (DECIMAL(6,1)); optional fixed_len_byte_array(16) e (DECIMAL(12,2));
                required fixed_len_byte_array(9) f (DECIMAL(20,5)); optional fixed_len_byte_array(16) g (DECIMAL(38,10));
                required binary h (DECIMAL(5,2)); required binary i (DECIMAL(38,0));""", withDictionaries, (row, n) -> {
            BigInteger small = BigInteger.valueOf(n * 33_333L);
            BigInteger large =
                    BigInteger.TEN.pow(38).divide(BigInteger.valueOf(3)).multiply(BigInteger.valueOf(n));
            row.append("a", n * 333_333_333)
                    .append("c", n * 3333L)
                    .append("d", bigEndian(small, 3))
                    .append("f", bigEndian(large.divide(BigInteger.TEN.pow(18)), 9))
                    .append("h", Binary.fromConstantByteArray(small.toByteArray()))
                    .append("i", Binary.fromConstantByteArray(large.toByteArray()));
            if (n != 1) {
                row.append("b", n * 333_333_333_333_333_333L)
                        .append("e", bigEndian(small, 16))
                        .append("g", bigEndian(large, 16));
            }
        });
        assertReadsAsDuckDb("FROM 'in.parquet'");
        assertReadsAsDuckDb("FROM 'in.parquet' WHERE d < 0 AND e <= -333.33 AND g < 0 AND i < 0 AND h = -999.99");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void timesAreStoredInManyUnits(boolean withDictionaries) throws IOException {
        write(
                """
                required int96 a; required int64 b (TIMESTAMP(MILLIS,false)); required int64 c (TIMESTAMP(MILLIS,true));
                required int64 d (TIMESTAMP(NANOS,false)); required int64 e (TIMESTAMP(NANOS,true));
                required int32 f (TIME(MILLIS,false)); required int64 g (TIME(NANOS,false)); required int32 h (DATE);""",
                withDictionaries,
                (row, n) -> row.append("a", new NanoTime(2_440_588 + n * 100_000, (n + 3) * 1_234_567_891_000L))
                        .append("b", n * 1_234_567_890_123L)
                        .append("c", n * 1_234_567_890_123L)
                        .append("d", n * 1_234_567_890_123_456_000L)
                        .append("e", n * 1_234_567_890_123_456_000L)
                        .append("f", (n + 3) * 12_345_678)
                        .append("g", (n + 3) * 12_345_678_901_000L)
                        .append("h", n * 400_000));
        assertReadsAsDuckDb(
                "SELECT * REPLACE (d::TIMESTAMP AS d, e::TIMESTAMPTZ AS e, g::TIME AS g, h::VARCHAR AS h) FROM 'in.parquet'");
    }

    @Test
    void listsHaveOlderLayouts() throws IOException {
        write("""
                repeated int32 bare; repeated group pairs { required int32 x; optional int32 y; }
                optional group two (LIST) { repeated int32 element; }
                optional group avro (LIST) { repeated group array { required int32 x; } }
                optional group thrift (LIST) { repeated group thrift_tuple { required int32 x; } }
                required group outer { required group inner { repeated int32 v; } }
                optional group old (MAP) { repeated group map (MAP_KEY_VALUE) { required int32 key; optional int32 value; } }""", true, (row, n) -> {
            Group inner = row.addGroup("outer").addGroup("inner");
            if (n >= 0) {
                List<Group> lists = Stream.of("two", "avro", "thrift", "old")
                        .map(row::addGroup)
                        .toList();
                for (int item = 0; item < n; item++) {
                    row.append("bare", item).addGroup("pairs").append("x", item);
                    inner.append("v", item);
                    lists.get(0).append("element", item);
                    lists.get(1).addGroup("array").append("x", item);
                    lists.get(2).addGroup("thrift_tuple").append("x", item);
                    lists.get(3).addGroup("map").append("key", item).append("value", -item);
                }
            }
        });
        assertReadsAsDuckDb("SELECT * EXCLUDE (avro, thrift) FROM 'in.parquet'");
        // The specification makes structs of these, and DuckDB does not.
        assertThat(oracle.onTarn("SELECT DISTINCT avro::VARCHAR, thrift[2].x FROM 'in.parquet' WHERE len(bare) = 2")
                        .rows()
                        .orElseThrow()
                        .lines())
                .containsExactly("[{'x': 0}, {'x': 1}]|1");
    }

    @Test
    void rowGroupsAreSkippedByDatesTimesAndDecimals() throws IOException, SQLException {
        DuckDb.run(sandbox, """
                COPY (SELECT DATE '1969-01-01' + i::INT AS d, TIMESTAMP '1969-12-31' + to_minutes(i) AS t, to_timestamp(i) AS z,
                    TIME '00:00' + to_seconds(i) AS c, ((i - 4096) / 100)::DECIMAL(9,2) AS m, ((i - 4096) / 100)::DECIMAL(30,4) AS w
                    FROM range(8192) r(i)) TO 'ROOT/duck.parquet' (ROW_GROUP_SIZE 2048)""");
        assertThat(oracle.in(RunMode.ONE_AU, true)
                        .onTarn("COPY (FROM 'duck.parquet') TO 'tarn.parquet' (ROW_GROUP_SIZE 2048)")
                        .failure())
                .isEmpty();
        Map<String, Integer> groupsRead = Map.of(
                "d < '1970-01-01'",
                1,
                "d BETWEEN DATE '1974-01-01' AND DATE '1974-01-01' + INTERVAL 1 YEAR",
                2,
                "t >= '1970-01-05'",
                1,
                "t < DATE '1970-01-01'",
                1,
                "z = '1970-01-01 01:00:00+00'",
                1,
                "c > '02:00:00'",
                1,
                "m < -20.48",
                1,
                "m IN (1, 30.5)",
                2,
                "w >= 0",
                2,
                "w < -50",
                0);
        for (String file : List.of("duck.parquet", "tarn.parquet")) {
            for (String condition : groupsRead.keySet()) {
                String query = "SELECT count(*) AS n FROM '" + file + "' WHERE " + condition;
                assertReadsAsDuckDb(query);
                assertThat(sandbox.query(
                                        RunMode.ONE_AU.newEngine(),
                                        sandbox.options(1, sandbox.settings()),
                                        query,
                                        new ArrayList<>())
                                .rowsRead())
                        .as(query)
                        .isEqualTo(2048L * groupsRead.getOrDefault(condition, 0));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 9})
    void filesThatDriftAreWidenedWhetherOrNotTheSampleShowsIt(int count) throws IOException, SQLException {
        Files.createDirectory(sandbox.root().resolve("in"));
        DuckDb.run(
                sandbox,
                IntStream.range(0, count)
                        .mapToObj(file -> "COPY (SELECT "
                                + (file == count / 3
                                        ? "300::USMALLINT AS i, 0.125::DECIMAL(4,3) AS m, TIMESTAMP '2020-01-01 10:00' AS d, [{b: 'x', a: 2.5::DOUBLE}] AS s, 1 AS n, true AS extra"
                                        : "-1::TINYINT AS i, 12345.5::DECIMAL(18,1) AS m, DATE '2020-01-02' AS d, [{a: 1}] AS s, NULL AS n")
                                + ") TO 'ROOT/in/" + file + ".parquet';")
                        .collect(Collectors.joining()));
        assertReadsAsDuckDb(
                "SELECT i, m, d, s[1].a AS a, s[1].b AS b, n, extra FROM read_parquet('in/*.parquet', union_by_name = true) ORDER BY i");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro"})
    void damageIsNeverACrash(String format) throws IOException {
        assertThat(oracle.onTarn("""
                COPY (SELECT DATE '2020-01-01' + i::INT AS d, TIME '10:00' AS c, to_timestamp(i) AS z, (i / 8)::DECIMAL(30,3) AS w, (i / 8)::DECIMAL(9,3) AS m,
                    to_days(i::INT) AS v, [{a: i, b: MAP {i: [i, NULL]}}, NULL] AS s FROM range(30) r(i)) TO 'good.%s' %s""".formatted(format, format.equals("parquet") ? "(COMPRESSION uncompressed)" : ""))
                        .failure())
                .isEmpty();
        byte[] good = Files.readAllBytes(sandbox.root().resolve("good." + format));
        var random = new Random(1);
        for (int trial = 0; trial < Integer.getInteger("tarn.seeds", 60); trial++) {
            byte[] bad = good.clone();
            bad[random.nextInt(bad.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            sandbox.write("bad." + format, bad);
            String failure = oracle.onTarn("COPY (FROM 'bad." + format + "') TO 'out.json'")
                    .failure();
            if (!failure.isEmpty()) {
                assertThat(failure).as("trial %d", trial).containsAnyOf("Cannot read bad", "bad." + format + ":");
            }
        }
    }
}
