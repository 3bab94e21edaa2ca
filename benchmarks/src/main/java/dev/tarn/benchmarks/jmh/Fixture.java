package dev.tarn.benchmarks.jmh;

import dev.tarn.benchmarks.Benchmarks;
import dev.tarn.benchmarks.ClickLog;
import dev.tarn.connectors.file.StoredSource;
import dev.tarn.connectors.gzip.Framing;
import dev.tarn.connectors.gzip.InflatingStream;
import dev.tarn.connectors.store.MemoryStore;
import dev.tarn.connectors.text.TextReader;
import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.Scan;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Click-log files, and a workspace for the operators that are measured. */
final class Fixture implements AutoCloseable {
    static final int ROWS = 1_000_000;
    static final TextFormat CSV = new TextFormat(',', true, null);
    static final List<Field> VIEW_FIELDS = List.of(
            new Field("uuid", Type.STRING),
            new Field("document_id", Type.INT),
            new Field("timestamp", Type.INT),
            new Field("platform", Type.INT),
            new Field("geo_location", Type.STRING),
            new Field("traffic_source", Type.INT));
    static final Plan.Extract VIEWS = new Plan.Extract(VIEW_FIELDS, CSV).keeping(List.of(0, 1));
    static final Plan.Extract ALL_VIEW_COLUMNS = new Plan.Extract(VIEW_FIELDS, CSV);

    private final ClickLog log = ClickLog.standard(ROWS, 1);
    private final Workspace workspace = new Workspace(
            new SpillArea(Benchmarks.dataFolder(), new MemoryPool(Long.MAX_VALUE), true),
            Tuning.DEFAULT,
            new EvaluationContext(0, 0),
            () -> false);

    Workspace workspace() {
        return workspace;
    }

    byte[] packedViews() throws IOException {
        return Files.readAllBytes(
                log.writeUnder(Benchmarks.dataFolder()).resolve(log.viewFiles().get(0)));
    }

    byte[] views() throws IOException {
        return new InflatingStream(new ByteArrayInputStream(packedViews()), Framing.gzip()).readAllBytes();
    }

    void scan(byte[] text, Plan.Extract plan, Consumer<Batch> output) throws IOException {
        try (Workspace scope = workspace.nested()) {
            var split = VertexInput.Split.whole(new InputFile("views", "views", text.length, ""));
            var source = new StoredSource(split.file(), new MemoryStore(text), scope);
            TextReader.read(
                    CSV,
                    new Scan(
                            plan,
                            split,
                            source,
                            new ScanReporter(plan.options(), (bucket, block, length) -> {}),
                            output));
        }
    }

    List<Batch> batches(Plan.Extract plan) throws IOException {
        List<Batch> batches = new ArrayList<>();
        scan(views(), plan, batch -> {
            var copy = new RowStore(plan.schema(), batch.rows());
            copy.append(batch.columns(Plan.leading(batch.width())), batch.rows());
            batches.add(new Batch(copy.columns()).seal(batch.rows()));
        });
        return batches;
    }

    @Override
    public void close() {
        workspace.close();
    }
}
