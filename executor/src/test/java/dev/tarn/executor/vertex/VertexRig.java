package dev.tarn.executor.vertex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.expr.EvaluationContext;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.VertexFiles;
import dev.tarn.core.memory.MemoryPool;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.OperatorWork;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.spill.SpillArea;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.executor.shuffle.Partition;
import dev.tarn.executor.shuffle.PartitionReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs vertices over rows of nullable longs, with no planner, host or file. Closing it checks that they left no memory taken. */
final class VertexRig implements AutoCloseable {
    static final Type NUMBER = Type.LONG.orNull();

    /** As a job runs, with boundaries everywhere, and with every operator spilling. */
    static final List<Tuning> TUNINGS = List.of(
            Tuning.DEFAULT,
            new Tuning(2, 8, 11, 40, Tuning.DEFAULT.operatorBytes(), true),
            new Tuning(3, 64, 200, 1 << 20, 1, false));

    private static final EvaluationContext EVALUATION = new EvaluationContext(0, 0);

    private final Tuning tuning;
    private final MemoryPool pool = new MemoryPool(256 << 20);
    private final SpillArea area;
    private final List<BucketStore> shuffles = new ArrayList<>();
    private final Map<Integer, Broadcast> broadcasts = new HashMap<>();
    private List<OperatorWork> work = List.of();

    VertexRig(Path folder, int seed) {
        tuning = TUNINGS.get(seed % TUNINGS.size());
        area = new SpillArea(folder, pool, tuning.keepsBlocks());
    }

    /** Each column has as many values around zero as its bound says, and one in eight is null. */
    static List<List<Long>> randomRows(SplittableRandom random, int mostRows, int... bounds) {
        return Stream.generate(() -> IntStream.of(bounds)
                        .mapToObj(bound ->
                                random.nextInt(8) == 0 ? null : (Long) random.nextLong(-bound / 2, bound - bound / 2))
                        .toList())
                .limit(random.nextInt(mostRows + 1))
                .toList();
    }

    static Plan values(List<List<Long>> rows, int width) {
        return new Plan.Values(
                Collections.nCopies(width, NUMBER),
                rows.stream()
                        .map(row -> row.stream()
                                .map(value -> value == null
                                        ? Expr.Constant.nullOf(NUMBER)
                                        : new Expr.Constant(NUMBER, false, value, ""))
                                .toList())
                        .toList());
    }

    /** Spreads the plan's rows by their first columns, for one vertex to read. */
    Plan.ShuffleRead shuffle(Plan plan, int keyCount) {
        return new Plan.ShuffleRead(run(plan, new Sink.Shuffle(keyCount)), plan.schema(), keyCount, false);
    }

    /** A bool comes as 0 or 1. */
    List<List<Long>> rowsOf(Plan plan) {
        BucketStore kept = shuffles.get(run(plan, Sink.Keep.PLAIN));
        List<List<Long>> rows = new ArrayList<>();
        try (var workspace = new Workspace(area, tuning, EVALUATION, () -> false)) {
            new PartitionReader(
                            plan.schema(),
                            workspace,
                            batch -> IntStream.range(0, batch.rows()).forEach(row -> rows.add(rowOf(batch, row))))
                    .read(new Partition(kept, 0, kept.bucketCount()));
        }
        return rows;
    }

    /** Of the latest vertex. */
    List<OperatorWork> work() {
        return work;
    }

    private static List<Long> rowOf(Batch batch, int row) {
        return IntStream.range(0, batch.width())
                .mapToObj(batch::column)
                .map(column -> column.isNull(row) ? null : (Long) column.getBits(row))
                .toList();
    }

    private int run(Plan plan, Sink sink) {
        var output = new BucketStore(area, sink.buckets(1));
        shuffles.add(output);
        BucketStore.Writer writer = output.newWriter();
        Plan source = plan.source() instanceof Plan.ShuffleJoin join ? join.probe() : plan.source();
        VertexInput input = source instanceof Plan.ShuffleRead read
                ? new VertexInput.BucketRange(0, shuffles.get(read.stage()).bucketCount())
                : source instanceof Plan.Series series
                        ? new VertexInput.RowRange(0, series.count())
                        : new VertexInput.Whole();
        VertexResult result = VertexRunner.run(new Vertex(plan, sink, input, tuning, EVALUATION), new Context(writer));
        assertThat(result.problem()).isNull();
        writer.accept();
        work = result.operators();
        return shuffles.size() - 1;
    }

    private final class Context implements VertexContext {
        private final BlockSink output;

        Context(BlockSink output) {
            this.output = output;
        }

        @Override
        public VertexFiles files() {
            throw new AssertionError("these plans have no files");
        }

        @Override
        public Buckets shuffle(int stage) {
            return shuffles.get(stage);
        }

        @Override
        public BlockSink output() {
            return output;
        }

        @Override
        public BlockSink rejects() {
            return BlockSink.DISCARD;
        }

        @Override
        public Broadcast broadcast(int stage) {
            return broadcasts.computeIfAbsent(stage, first -> new Broadcast(pool));
        }

        @Override
        public SpillArea spillArea() {
            return area;
        }

        @Override
        public void advance(long bytes) {}

        @Override
        public boolean isCancelled() {
            return false;
        }
    }

    @Override
    public void close() {
        broadcasts.values().forEach(Broadcast::close);
        shuffles.forEach(BucketStore::close);
        assertThat(pool.used()).as("memory still reserved").isZero();
    }
}
