package dev.tarn.executor.vertex;

import dev.tarn.core.error.Cancellation;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Problem;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.ScanReporter;
import dev.tarn.core.operator.BatchBuilder;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Tuning;
import dev.tarn.core.plan.Vertex;
import dev.tarn.core.result.VertexResult;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.executor.join.ShuffleJoin;
import dev.tarn.executor.shuffle.Partition;
import dev.tarn.executor.shuffle.PartitionReader;
import dev.tarn.executor.shuffle.Partitioner;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One attempt at a vertex: feeds its input through its steps to its sink. */
public final class VertexRunner {
    /** Keeps a batch of very many columns as small as an ordinary one. */
    private static final int VALUES_PER_BATCH = 1 << 16;

    /** However many operators there are, their batches together hold no more values than this many such batches. */
    private static final int WIDE_BATCHES = 8;

    /** A vertex's memory allows for so many operators that hold rows, and any more must share it. */
    private static final int USUAL_HOLDERS = 2;

    /** Read buffers and batches, which are not counted one by one. */
    private static final long BUFFER_BYTES = 4 << 20;

    private final Vertex vertex;
    private final VertexContext context;
    private final Workspace workspace;
    private final List<Plan> plans;
    private final Pipeline pipeline;
    private final VertexSink sink;
    private @Nullable ScanReporter reporter;

    private VertexRunner(Vertex vertex, VertexContext context) {
        this.vertex = vertex;
        this.context = context;
        workspace = new Workspace(context.spillArea(), fitted(vertex), vertex.evaluation(), context::isCancelled);
        plans = vertex.plan().pipeline();
        pipeline = new Pipeline(plans.size(), workspace);
        sink = new VertexSink(vertex.sink(), vertex.plan().schema());
    }

    /** Throws {@link CancellationException} if the host cancels the attempt. */
    public static VertexResult run(Vertex vertex, VertexContext context) {
        return Cancellation.watching(context::isCancelled, () -> new VertexRunner(vertex, context).run());
    }

    private static Tuning fitted(Vertex vertex) {
        IntSummaryStatistics widths = vertex.plan()
                .walk()
                .mapToInt(plan -> plan instanceof Plan.Extract extract && holdsEveryField(extract)
                        ? extract.fields().size()
                        : plan.schema().size())
                .summaryStatistics();
        long width = Math.max(1, Math.max(widths.getMax(), widths.getSum() / WIDE_BATCHES));
        long holders = vertex.plan().pipeline().stream()
                .filter(plan ->
                        plan instanceof Plan.Sort || plan instanceof Plan.ShuffleJoin || plan instanceof Plan.Aggregate)
                .count();
        Tuning tuning = vertex.tuning();
        return tuning.withBatchRows((int) Math.min(tuning.batchRows(), VALUES_PER_BATCH / width + 1))
                .withOperatorBytes(
                        Math.max(1, tuning.operatorBytes() * USUAL_HOLDERS / Math.max(USUAL_HOLDERS, holders)));
    }

    /** Text is cut into all its fields, and a row is set aside for a bad value in any. */
    private static boolean holdsEveryField(Plan.Extract extract) {
        return !(extract.format() instanceof Format.Named) || extract.options().survivesBadRows();
    }

    private VertexResult run() {
        Problem problem = null;
        try (workspace) {
            workspace.newReservation().growTo(BUFFER_BYTES);
            execute();
        } catch (JobFailure failure) {
            problem = failure.problem();
        }
        return new VertexResult(
                pipeline.work(),
                sink.bytes(),
                sink.samples(),
                sink.digits(),
                reporter == null ? null : reporter.report(),
                problem,
                problem == null ? VertexResult.NO_OPERATOR : pipeline.current());
    }

    private void execute() {
        pipeline.place(plans.size(), unused -> sink.open(context, workspace));
        var factory = new OperatorFactory(vertex.vertexInput(), context, workspace);
        for (int position = plans.size() - 1; position > 0; position--) {
            var step = (Plan.Step) plans.get(position);
            pipeline.place(position, output -> factory.operatorFor(step, output));
        }
        pipeline.untilSatisfied(() -> read(plans.get(0)));
        pipeline.finish();
    }

    private void read(Plan source) {
        if (source instanceof Plan.Extract extract) {
            scan(extract);
        } else if (source instanceof Plan.Survey) {
            survey((VertexInput.Split) vertex.vertexInput());
        } else if (source instanceof Plan.Values values) {
            list(values);
        } else if (source instanceof Plan.Series series) {
            count(series, (VertexInput.RowRange) vertex.vertexInput());
        } else if (source instanceof Plan.ShuffleJoin join) {
            join(join);
        } else {
            var shuffle = (Plan.ShuffleRead) source;
            var reader = new PartitionReader(shuffle.schema(), workspace, pipeline::accept);
            forEachPartition(List.of(shuffle), partitions -> reader.read(partitions.get(0), context::advance));
        }
    }

    /** A reader is asked to stop, and not unwound, so that it still reports what its rows so far have shown. */
    private void scan(Plan.Extract extract) {
        var scanning = new ScanReporter(extract.options(), context.rejects());
        reporter = scanning;
        if (!extract.options().survivesBadRows()) {
            scanning.narrowBy(new ScanBounds(plans, pipeline));
        }
        context.files().scan(extract, vertex.vertexInput(), scanning, workspace, batch -> {
            if (!scanning.isFull() && !pipeline.untilSatisfied(() -> pipeline.accept(batch))) {
                scanning.stop();
            }
        });
    }

    private void survey(VertexInput.Split split) {
        reporter = new ScanReporter(ReadOptions.STRICT, context.rejects());
        context.files().survey(split, reporter, workspace);
    }

    private void list(Plan.Values values) {
        var builder = new BatchBuilder(values.schema(), workspace, pipeline::accept);
        for (List<Expr.Constant> row : values.rows()) {
            for (int column = 0; column < row.size(); column++) {
                Constants.write(row.get(column), builder.batch().column(column), builder.row());
            }
            builder.endRow(0);
        }
        builder.flush();
    }

    private void count(Plan.Series series, VertexInput.RowRange range) {
        Batch batch = workspace.newBatch(series.schema());
        for (long first = range.from(); first < range.to(); first += batch.rows()) {
            int rows = (int) Math.min(workspace.batchRows(), range.to() - first);
            if (batch.width() > 0) {
                Column numbers = batch.column(0);
                long number = series.start() + first * series.step();
                for (int row = 0; row < rows; row++, number += series.step()) {
                    numbers.setLong(row, number);
                }
            }
            pipeline.accept(batch.seal(rows));
            context.advance((long) rows * Long.BYTES);
        }
    }

    private void join(Plan.ShuffleJoin join) {
        var operator = new ShuffleJoin(join, workspace, pipeline::accept);
        forEachPartition(
                List.of((Plan.ShuffleRead) join.build().source(), join.probe()),
                partitions -> operator.join(partitions.get(0), partitions.get(1), context::advance));
    }

    private void forEachPartition(List<Plan.ShuffleRead> shuffles, Consumer<List<Partition>> read) {
        List<Buckets> inputs = shuffles.stream()
                .map(shuffle -> context.shuffle(shuffle.stage()))
                .toList();
        var partitioner = new Partitioner(shuffles, workspace, partitions -> {
            read.accept(partitions);
            pipeline.endPartition();
        });
        partitioner.run(inputs, (VertexInput.BucketRange) vertex.vertexInput());
    }
}
