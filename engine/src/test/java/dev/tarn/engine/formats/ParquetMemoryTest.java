package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tarn.connectors.file.SchemaInference;
import dev.tarn.connectors.file.StoredSource;
import dev.tarn.connectors.parquet.ParquetInput;
import dev.tarn.connectors.store.LocalStore;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.LateReadFailure;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads files with far less memory for batches than their rows take. */
class ParquetMemoryTest {
    private static final long MOST_BATCH_BYTES = 16 << 20;
    private static final int POOL = 32 << 20;

    private final Path file;
    private final AtomicLong bytesRead = new AtomicLong();

    ParquetMemoryTest(@TempDir Path folder) {
        file = folder.resolve("in.parquet");
    }

    private void write(String fields, int rows, ObjIntConsumer<Group> fill) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withCodecFactory(new NoCompression())
                .withType(schema)
                .build()) {
            for (int row = 0; row < rows; row++) {
                var group = new SimpleGroup(schema);
                fill.accept(group, row);
                writer.write(group);
            }
        }
    }

    private long countRows(long poolBytes) throws IOException {
        var rows = new AtomicLong();
        read(poolBytes, Tuning.DEFAULT, batch -> {
            assertThat(batch.varyingBytes(batch.rows())).isLessThan(MOST_BATCH_BYTES);
            rows.addAndGet(batch.rows());
        });
        return rows.get();
    }

    private void read(long poolBytes, Tuning tuning, Consumer<Batch> output) throws IOException {
        read(poolBytes, tuning, ReadOptions.STRICT.withRejects("discarded"), output);
    }

    private void read(long poolBytes, Tuning tuning, ReadOptions options, Consumer<Batch> output) throws IOException {
        var store = new LocalStore();
        var spill = new SpillArea(file.getParent(), new MemoryPool(poolBytes), true);
        try (var workspace = new Workspace(spill, tuning, new EvaluationContext(0, 0), () -> false)) {
            var source = new StoredSource(
                    store.describe("in.parquet", file.toString()),
                    store,
                    workspace,
                    work -> false,
                    bytesRead::addAndGet);
            var input = new ParquetInput();
            var format = new Format.Named(input.name(), Map.of());
            List<Field> fields = new SchemaInference(store, workspace)
                            .fromAll(new InferenceRequest(format, true, options, Set.of()), List.of(source.file()))
                            .columns()
                            .stream()
                            .map(column -> new Field(column.name(), column.type()))
                            .toList();
            var plan = new Plan.Extract(fields, List.of(), format, options);
            var reporter = new ScanReporter(options, (bucket, block, length) -> {});
            input.read(format, new Scan(plan, VertexInput.Split.whole(source.file()), source, reporter, output));
        }
    }

    @Test
    void longValuesAfterManyShortOnesMakeShorterBatches() throws IOException {
        String filler = "x".repeat(20_000);
        write(
                "required binary s (UTF8);",
                101_500,
                (row, index) -> row.add("s", index + (index < 100_000 ? "" : filler)));
        assertThat(countRows(POOL)).isEqualTo(101_500);
    }

    @Test
    void pagesThatNothingAsksForStayInTheFile() throws IOException {
        write("optional int64 n;", 200_000, (row, index) -> row.add("n", (long) index));
        var rows = new AtomicLong();
        read(POOL, Tuning.DEFAULT, ReadOptions.STRICT, batch -> {
            if (rows.addAndGet(batch.rows()) == 200_000) {
                assertEquals(199_999, batch.column(0).getLong(batch.rows() - 1));
            }
        });
        assertThat(rows).hasValue(200_000);
        assertThat(bytesRead).hasValueLessThan(Files.size(file) / 2);
    }

    /** An index of inequalities takes a failure for that of a row's value, and goes on. */
    @Test
    void aPostponedPageThatDoesNotFitFailsTheScanAndNoOperator() throws IOException {
        write("required int64 n;", 20_000, (row, index) -> row.add("n", (long) index));
        Consumer<Batch> operator = batch -> assertThatThrownBy(() -> batch.column(0))
                .isInstanceOfSatisfying(LateReadFailure.class, failure -> {
                    throw failure;
                });
        assertThatThrownBy(() -> read(100_000, Tuning.DEFAULT, ReadOptions.STRICT, operator))
                .isInstanceOf(JobFailure.class)
                .hasMessageContaining("pages and dictionaries");
    }

    @Test
    void longListsOfOneNumberMakeShorterBatches() throws IOException {
        write(
                "repeated int64 v;",
                1200,
                (row, index) -> IntStream.range(0, 2000).forEach(element -> row.add("v", Long.MAX_VALUE)));
        assertThat(countRows(POOL)).isEqualTo(1200);
    }

    @Test
    void columnsWhoseDictionariesDoNotFitAreReadInBands() throws IOException {
        int columns = 40;
        String fields = IntStream.range(0, columns)
                .mapToObj(column -> "required int64 c" + column + ";")
                .collect(Collectors.joining());
        write(
                fields,
                100_000,
                (row, index) -> IntStream.range(0, columns).forEach(column -> row.add(column, index / 2L + column)));
        var next = new AtomicLong();
        read(POOL / 4, Tuning.DEFAULT.withOperatorBytes(POOL / 32), batch -> {
            for (int row = 0; row < batch.rows(); row++) {
                long first = next.getAndIncrement() / 2;
                for (int column = 0; column < columns; column++) {
                    assertEquals(first + column, batch.column(column).getLong(row));
                }
            }
        });
        assertThat(next).hasValue(100_000);
        assertThatThrownBy(() -> countRows(POOL / 4))
                .isInstanceOf(JobFailure.class)
                .hasMessageContaining("pages and dictionaries");
    }
}
