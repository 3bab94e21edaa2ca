package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.JobReport;
import dev.tarn.engine.RunMode;
import dev.tarn.engine.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as Spark writes them. The dates that are expected are those that Spark 4 reads. */
class SparkFilesTest {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;

    private final Sandbox sandbox;

    SparkFilesTest(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    /** Takes Spark's keys without their prefix, as in {@code version=3.5.0 legacyDateTime=}. */
    private static Map<String, String> metadata(String notes) {
        return Arrays.stream(notes.split(" "))
                .map(note -> note.split("=", -1))
                .collect(Collectors.toMap(note -> "org.apache.spark." + note[0], note -> note[1]));
    }

    private static int day(String date) {
        return (int) LocalDate.parse(date).toEpochDay();
    }

    private static long micros(String time) {
        return Instant.parse(time + "Z").toEpochMilli() * 1000;
    }

    private void write(String fields, String notes, CompressionCodecFactory codec, int rows, ObjIntConsumer<Group> fill)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        try (var writer = ExampleParquetWriter.builder(
                        new LocalOutputFile(sandbox.root().resolve("in.parquet")))
                .withConf(new PlainParquetConfiguration())
                .withCodecFactory(codec)
                .withType(schema)
                .withExtraMetaData(metadata(notes))
                .build()) {
            for (int row = 0; row < rows; row++) {
                var group = new SimpleGroup(schema);
                fill.accept(group, row);
                writer.write(group);
            }
        }
    }

    private List<String> read(String columns, String file, String extractor) throws IOException {
        sandbox.succeed(RunMode.ONE_AU, """
                OUTPUT (EXTRACT %s FROM "%s" USING Extractors.%s()) TO "out.csv" USING Outputters.Csv(quoting:false, dateTimeFormat:"s");""".formatted(columns, file, extractor));
        return sandbox.lines("out.csv");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            version=3.5.0,                              11, 11
            version=3.5.0 legacyDateTime=,              01, 11
            version=3.5.0 legacyINT96=,                 11, 01
            version=3.5.0 legacyDateTime= legacyINT96=, 01, 01
            version=3.0.1,                              11, 01
            version=2.4.8,                              01, 01
            """)
    void theFooterSaysWhichColumnsAreInTheOldCalendar(String notes, String usual, String int96) throws IOException {
        String fields = """
                required int32 d (DATE); required int64 us (TIMESTAMP(MICROS,true)); required int64 ms (TIMESTAMP(MILLIS,true));
                required int96 old; required int64 local (TIMESTAMP(MICROS,false));""";
        int day = day("1500-06-11");
        write(
                fields,
                notes,
                new NoCompression(),
                1,
                (row, index) -> row.append("d", day)
                        .append("us", day * MICROS_PER_DAY)
                        .append("ms", day * MICROS_PER_DAY / 1000)
                        .append("old", new NanoTime(day + JULIAN_DAY_OF_1970, 0))
                        .append("local", day * MICROS_PER_DAY));
        assertThat(read("d DateTime, us DateTime, ms DateTime, old DateTime, local DateTime", "in.parquet", "Parquet"))
                .containsExactly(List.of(usual, usual, usual, int96, "11").stream()
                        .map(dayOfMonth -> "1500-06-" + dayOfMonth + "T00:00:00")
                        .collect(Collectors.joining(",")));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            UTC,                 0000-12-30T00:00:00, 0001-01-01T00:00:00
            UTC,                 1000-03-06T12:00:00, 1000-03-01T12:00:00
            UTC,                 1582-10-14T23:59:59, 1582-10-04T23:59:59
            UTC,                 1582-10-15T00:00:00, 1582-10-15T00:00:00
            America/Los_Angeles, 1850-01-01T08:00:00, 1850-01-01T07:52:58
            Asia/Tokyo,          1500-06-10T15:00:00, 1500-05-31T14:41:01
            Europe/Paris,        1900-01-01T00:00:00, 1900-01-01T00:00:00
            """)
    void anOldTimeKeepsItsClockInTheWritersZone(String zone, String stored, String expected) throws IOException {
        write(
                "required int64 t (TIMESTAMP(MICROS,true));",
                "version=3.5.0 legacyDateTime= timeZone=" + zone,
                new NoCompression(),
                1,
                (row, index) -> row.append("t", micros(stored)));
        assertThat(read("t DateTime", "in.parquet", "Parquet")).containsExactly(expected);
    }

    /** In the first case the Julian 29 February and 1 March fall on one day, so that the times change places. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1000-03-06T23:00:00; 1000-03-07T01:00:00; t > new DateTime(1000, 3, 1, 12, 0, 0); 1; 2
            1500-06-11T00:00:00; 1500-06-12T00:00:00; d == new DateTime(1500, 6, 1);          1; 2
            1500-06-11T00:00:00; 1500-06-12T00:00:00; d == new DateTime(1500, 6, 11);         0; 0
            2019-03-04T00:00:00; 2019-03-05T00:00:00; t < new DateTime(2019, 1, 1);           0; 0
            """)
    void aRowGroupIsSkippedByTheValuesAsTheyAreRead(
            String first, String second, String condition, long rows, long rowsRead) throws IOException {
        write(
                "required int32 d (DATE); required int64 t (TIMESTAMP(MICROS,true));",
                "version=3.5.0 legacyDateTime=",
                new NoCompression(),
                2,
                (row, index) -> {
                    String time = index == 0 ? first : second;
                    row.append("d", day(time.substring(0, 10))).append("t", micros(time));
                });
        JobReport report = sandbox.succeed(RunMode.ONE_AU, """
                @r = EXTRACT d DateTime, t DateTime FROM "in.parquet" USING Extractors.Parquet();
                OUTPUT (SELECT * FROM @r WHERE %s) TO "out.csv" USING Outputters.Csv();""".formatted(condition));
        assertThat(report.outputs().get(0).rows()).isEqualTo(rows);
        assertThat(report.rowsRead()).isEqualTo(rowsRead);
    }

    @ParameterizedTest
    @CsvSource({"version=3.5.0, 11", "version=3.5.0 legacyDateTime=, 01", "version=2.4.8, 01"})
    void avroHasTheSameMarks(String notes, String dayOfMonth) throws IOException {
        Schema schema = new Schema.Parser().parse("""
                {"type": "record", "name": "R", "fields": [
                  {"name": "t", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}]},
                  {"name": "local", "type": {"type": "long", "logicalType": "local-timestamp-micros"}},
                  {"name": "days", "type": {"type": "array", "items": {"type": "int", "logicalType": "date"}}}]}""");
        int day = day("1500-06-11");
        try (var file = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            metadata(notes).forEach(file::setMeta);
            file.create(schema, sandbox.root().resolve("in.avro").toFile())
                    .append(new GenericRecordBuilder(schema)
                            .set("t", day * MICROS_PER_DAY)
                            .set("local", day * MICROS_PER_DAY)
                            .set("days", List.of(day))
                            .build());
        }
        assertThat(read("t DateTime, local DateTime, days string", "in.avro", "Avro"))
                .containsExactly("1500-06-%1$sT00:00:00,1500-06-11T00:00:00,[\"1500-06-%1$s\"]".formatted(dayOfMonth));
    }

    /** A block of no bytes stands for the bare form. */
    @ParameterizedTest
    @CsvSource({"100000, 100000", "100000, 1000", "3000, 1000", "0, 0"})
    void lz4PagesAreReadHoweverHadoopCutThem(int blockBytes, int chunkBytes) throws IOException {
        write(
                "required int64 n;",
                "version=3.5.0",
                new HadoopLz4(blockBytes, chunkBytes),
                2000,
                (row, index) -> row.append("n", (long) index));
        assertThat(read("n long", "in.parquet", "Parquet"))
                .isEqualTo(IntStream.range(0, 2000).mapToObj(String::valueOf).toList());
    }

    private record HadoopLz4(int blockBytes, int chunkBytes) implements WriteOnlyCodec {
        @Override
        public BytesInput compress(BytesInput bytes) throws IOException {
            var plain = new ByteArrayOutputStream();
            bytes.writeAllTo(plain);
            byte[] page = plain.toByteArray();
            var lz4 = LZ4Factory.safeInstance().fastCompressor();
            if (blockBytes == 0) {
                return BytesInput.from(lz4.compress(page));
            }
            var stored = new ByteArrayOutputStream();
            var out = new DataOutputStream(stored);
            for (int block = 0; block < page.length; block += blockBytes) {
                int end = Math.min(page.length, block + blockBytes);
                out.writeInt(end - block);
                for (int at = block; at < end; at += chunkBytes) {
                    byte[] chunk = lz4.compress(page, at, Math.min(chunkBytes, end - at));
                    out.writeInt(chunk.length);
                    out.write(chunk);
                }
            }
            return BytesInput.from(stored.toByteArray());
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.LZ4;
        }
    }
}
