package dev.tarn.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.connectors.file.SchemaInference;
import dev.tarn.connectors.file.StoredSource;
import dev.tarn.connectors.store.LocalStore;
import dev.tarn.connectors.text.TextLayout;
import dev.tarn.connectors.text.TextReader;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferredSchema;
import dev.tarn.core.format.Layout;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Constants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;

/** Writes and reads one file at a time through a format, with no job around it. */
final class SqlFiles {
    private static final long MEMORY = 256 << 20;

    private SqlFiles() {}

    private static <T> T inWorkspace(Path file, IOFunction<Workspace, T> work) throws IOException {
        var spill = new SpillArea(file.getParent(), new MemoryPool(MEMORY), true);
        try (var workspace = new Workspace(spill, Tuning.DEFAULT, new EvaluationContext(0, 0), () -> false)) {
            return work.apply(workspace);
        }
    }

    static Path write(Path file, Format format, SqlRows content) throws IOException {
        var sink = new Sink.File(file.toString(), format, content.columns(), true, Map.of());
        Layout layout = format instanceof Format.Named named
                ? Connectors.output(named).layout(named, sink)
                : new TextLayout((TextFormat) format, sink);
        Bytes whole = layout.head();
        List<Layout.Placed> placed = new ArrayList<>();
        return inWorkspace(file, workspace -> {
            Layout.Encoder encoder = layout.newEncoder(workspace, (piece, note) -> {
                placed.add(new Layout.Placed(whole.length(), note));
                whole.append(piece);
                piece.clear();
            });
            Batch batch = workspace.newBatch(
                    content.columns().stream().map(Field::type).toList());
            for (int row = 0; row < content.rows().size(); row++) {
                for (int column = 0; column < batch.width(); column++) {
                    Constants.write(content.rows().get(row).get(column), batch.column(column), row);
                }
            }
            encoder.append(batch.seal(content.rows().size()), 0, batch.rows());
            encoder.flush();
            whole.append(layout.tail(placed));
            return Files.write(file, Arrays.copyOf(whole.array(), whole.length()));
        });
    }

    /** With the columns that it infers. */
    static SqlRows read(Path file, Format format) throws IOException {
        var store = new LocalStore();
        InferredSchema schema = inWorkspace(
                file,
                workspace -> new SchemaInference(store, workspace)
                        .fromAll(
                                new InferenceRequest(format, true, ReadOptions.STRICT, Set.of()),
                                List.of(store.describe("in", file.toString()))));
        return read(
                file,
                schema.format(),
                schema.reading(),
                schema.columns().stream()
                        .map(column -> new Field(column.name(), column.type()))
                        .toList());
    }

    static SqlRows read(Path file, Format format, ReadOptions options, List<Field> columns) throws IOException {
        var store = new LocalStore();
        var reporter = new ScanReporter(options, BlockSink.DISCARD);
        List<List<Expr.Constant>> rows = new ArrayList<>();
        inWorkspace(file, workspace -> {
            InputFile input = store.describe("in", file.toString());
            var scan = new Scan(
                    new Plan.Extract(columns, List.of(), format, options),
                    VertexInput.Split.whole(input),
                    new StoredSource(input, store, workspace, work -> false, bytes -> {}),
                    reporter,
                    batch -> IntStream.range(0, batch.rows())
                            .forEach(row -> rows.add(IntStream.range(0, batch.width())
                                    .mapToObj(column -> Constants.read(batch.column(column), row))
                                    .toList())));
            if (format instanceof Format.Named named) {
                Connectors.input(named).read(named, scan);
            } else {
                TextReader.read((TextFormat) format, scan);
            }
            return rows;
        });
        assertThat(reporter.report().badRows()).isEmpty();
        return new SqlRows(columns, rows);
    }
}
