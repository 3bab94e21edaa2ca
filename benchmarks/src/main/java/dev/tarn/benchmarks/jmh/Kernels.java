package dev.tarn.benchmarks.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.tarn.connectors.gzip.Framing;
import dev.tarn.connectors.gzip.InflatingStream;
import dev.tarn.connectors.output.FileWriter;
import dev.tarn.connectors.text.TextLayout;
import dev.tarn.core.error.Site;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.executor.aggregate.FinalAggregate;
import dev.tarn.executor.aggregate.Grouping;
import dev.tarn.executor.join.BroadcastJoinOperator;
import dev.tarn.executor.join.JoinTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Nanoseconds for each page view. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Fixture.ROWS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC"})
public class Kernels {
    private static final int BUFFER_BYTES = 256 << 10;

    private final Fixture fixture = new Fixture();
    private byte[] packed = new byte[0];
    private byte[] text = new byte[0];
    private List<Batch> views = List.of();
    private List<Batch> wholeViews = List.of();

    @Setup
    public void load() throws IOException {
        packed = fixture.packedViews();
        text = fixture.views();
        views = fixture.batches(Fixture.VIEWS);
        wholeViews = fixture.batches(Fixture.ALL_VIEW_COLUMNS);
    }

    @TearDown
    public void close() {
        fixture.close();
    }

    @Benchmark
    public long inflate() throws IOException {
        return drain(new InflatingStream(new ByteArrayInputStream(packed), Framing.gzip()));
    }

    @Benchmark
    public long inflateWithTheJdk() throws IOException {
        return drain(new GZIPInputStream(new ByteArrayInputStream(packed), BUFFER_BYTES));
    }

    private static long drain(InputStream stream) throws IOException {
        try (stream) {
            byte[] buffer = new byte[BUFFER_BYTES];
            long total = 0;
            for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
                total += count;
            }
            return total;
        }
    }

    @Benchmark
    public void scan(Blackhole sink) throws IOException {
        fixture.scan(text, Fixture.VIEWS, sink::consume);
    }

    @Benchmark
    public void scanWithUnivocity(Blackhole sink) {
        var settings = new CsvParserSettings();
        settings.selectIndexes(0, 1);
        settings.setReadInputOnSeparateThread(false);
        for (String[] row : new CsvParser(settings).iterate(new ByteArrayInputStream(text), UTF_8)) {
            sink.consume(row[0]);
            sink.consume(Integer.parseInt(row[1]));
        }
    }

    /** Builds a table of the views by user, and streams the views past it. */
    @Benchmark
    public void join(Blackhole sink) {
        var side = new JoinSpec.Side(List.of(0), List.of(1));
        var spec = new JoinSpec(JoinType.INNER, side, side, null);
        var table = new JoinTable(Fixture.VIEWS.schema(), spec.build(), Fixture.ROWS);
        views.forEach(batch -> table.add(batch.columns(side.columns()), new long[0][], batch.rows()));
        table.startIndex(moreBytes -> true);
        table.link(0, table.size());
        table.sealForGood();
        try (Workspace scope = fixture.workspace().nested()) {
            var plan = new Plan.BroadcastJoin(Fixture.VIEWS, Fixture.VIEWS, spec, Fixture.ROWS);
            views.forEach(new BroadcastJoinOperator(plan, table, scope, sink::consume)::accept);
        }
    }

    /** Each user's distinct documents. */
    @Benchmark
    public void aggregate(Blackhole sink) {
        var documents = AggregateCall.of(AggregateCall.Function.ARRAY_AGG, true, Type.INT, 1, Site.NONE);
        try (Workspace scope = fixture.workspace().nested()) {
            var aggregate = new FinalAggregate(
                    new Grouping(Fixture.VIEWS.schema(), List.of(0), List.of(documents)), scope, sink::consume);
            views.forEach(aggregate::accept);
            aggregate.endPartition();
        }
    }

    @Benchmark
    public void write(Blackhole sink) {
        var file = new Sink.File("views.csv", Fixture.CSV, Fixture.VIEW_FIELDS, false, Map.of());
        var writer = new FileWriter(
                file,
                new TextLayout(Fixture.CSV, file),
                fixture.workspace(),
                (bucket, block, length) -> sink.consume(block));
        wholeViews.forEach(writer::accept);
        writer.finish();
    }
}
