package dev.tarn.executor.vertex;

import dev.tarn.executor.aggregate.ExpandOperator;
import dev.tarn.executor.aggregate.FinalAggregate;
import dev.tarn.executor.aggregate.Grouping;
import dev.tarn.executor.aggregate.MergeAggregate;
import dev.tarn.executor.aggregate.PartialAggregate;
import dev.tarn.executor.batch.Batch;
import dev.tarn.executor.batch.Constants;
import dev.tarn.executor.error.Cancellation;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.error.Problem;
import dev.tarn.executor.format.FileSource;
import dev.tarn.executor.format.Findings;
import dev.tarn.executor.join.BroadcastJoinOperator;
import dev.tarn.executor.join.JoinTable;
import dev.tarn.executor.join.ShuffleJoinOperator;
import dev.tarn.executor.join.SieveOperator;
import dev.tarn.executor.operator.BatchBuilder;
import dev.tarn.executor.operator.ExplodeOperator;
import dev.tarn.executor.operator.FilterOperator;
import dev.tarn.executor.operator.Operator;
import dev.tarn.executor.operator.ProjectOperator;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.output.DigitMeter;
import dev.tarn.executor.output.FileWriter;
import dev.tarn.executor.output.PartsWriter;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.ReadOptions;
import dev.tarn.executor.plan.Share;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.plan.Tuning;
import dev.tarn.executor.plan.Type;
import dev.tarn.executor.plan.Vertex;
import dev.tarn.executor.plan.VertexResult;
import dev.tarn.executor.shuffle.HashBits;
import dev.tarn.executor.shuffle.Partition;
import dev.tarn.executor.shuffle.PartitionReader;
import dev.tarn.executor.shuffle.Partitioner;
import dev.tarn.executor.shuffle.ShuffleWriter;
import dev.tarn.executor.sort.KeySampler;
import dev.tarn.executor.sort.RangeWriter;
import dev.tarn.executor.sort.SortOperator;
import dev.tarn.executor.spill.BlockSink;
import dev.tarn.executor.spill.Buckets;
import dev.tarn.executor.udo.EachGroupOperator;
import dev.tarn.executor.udo.EachRowOperator;
import dev.tarn.executor.window.Slices;
import dev.tarn.executor.window.WindowOperator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One attempt at a vertex: makes the operators for its plan, and feeds them its share of the input. */
public final class VertexRunner {
    /** Keeps a batch of very many columns as small as an ordinary one. */
    private static final int VALUES_PER_BATCH = 1 << 16;

    /** However many operators there are, their batches together hold no more values than this many such batches. */
    private static final int WIDE_BATCHES = 8;

    /** Read buffers and batches, which are not counted one by one. */
    private static final long BUFFER_BYTES = 4 << 20;

    private final Vertex vertex;
    private final VertexContext context;
    private final Workspace workspace;
    private @Nullable Findings findings;
    private @Nullable KeySampler sampler;
    private @Nullable DigitMeter digitMeter;
    private long rowsRead;
    private long rowsWritten;
    private long bytesWritten;

    private VertexRunner(Vertex vertex, VertexContext context) {
        this.vertex = vertex;
        this.context = context;
        workspace = new Workspace(
                context.allocator(), context.spillArea(), fitted(vertex), vertex.moment(), context::isCancelled);
    }

    /** Throws {@link CancellationException} if the host cancels the attempt. */
    public static VertexResult run(Vertex vertex, VertexContext context) {
        return Cancellation.watching(context::isCancelled, () -> new VertexRunner(vertex, context).run());
    }

    private static Tuning fitted(Vertex vertex) {
        IntSummaryStatistics widths = vertex.plan()
                .walk()
                .mapToInt(plan -> plan instanceof Plan.Extract extract
                        ? extract.fields().size()
                        : plan.schema().size())
                .summaryStatistics();
        long width = Math.max(1, Math.max(widths.getMax(), widths.getSum() / WIDE_BATCHES));
        return vertex.tuning().withBatchRows((int) Math.min(vertex.tuning().batchRows(), VALUES_PER_BATCH / width + 1));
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
                rowsRead,
                rowsWritten,
                bytesWritten,
                sampler == null ? List.of() : sampler.samples(),
                digitMeter == null ? List.of() : digitMeter.digits(),
                findings == null ? null : findings.report(),
                problem);
    }

    private void execute() {
        var pipeline = new Pipeline(sink(), workspace);
        pipeline.prepend(output -> batch -> {
            rowsWritten += batch.rows();
            if (sampler != null) {
                sampler.accept(batch);
            }
            if (digitMeter != null) {
                digitMeter.accept(batch);
            }
            output.accept(batch);
        });
        Plan source = prependSteps(vertex.plan(), pipeline);
        if (source instanceof Plan.Extract extract) {
            scan(extract, pipeline);
        } else if (source instanceof Plan.Survey) {
            survey((Share.Split) vertex.share());
        } else if (source instanceof Plan.Values values) {
            list(values, pipeline);
        } else if (source instanceof Plan.ShuffleJoin join) {
            join(join, pipeline);
        } else {
            var shuffle = (Plan.ShuffleRead) source;
            var reader = new PartitionReader(shuffle.schema(), workspace, pipeline::accept);
            forEachPartition(List.of(shuffle), pipeline, partitions -> reader.read(partitions.get(0)));
        }
        pipeline.finish();
    }

    private Operator sink() {
        BlockSink blocks = (bucket, block, length) -> {
            bytesWritten += length;
            context.output().write(bucket, block, length);
        };
        List<Type> schema = vertex.plan().schema();
        if (vertex.sink() instanceof Sink.File file) {
            return new FileWriter(file, workspace, blocks);
        }
        if (vertex.sink() instanceof Sink.Parts parts) {
            return new PartsWriter(parts, schema.size(), workspace, blocks);
        }
        if (vertex.sink() instanceof Sink.Range range) {
            return new RangeWriter(schema, range, workspace, blocks);
        }
        if (vertex.sink() instanceof Sink.Keep keep) {
            sampler = keep.samples() > 0 ? new KeySampler(keep) : null;
            digitMeter = keep.measuresDigits() ? new DigitMeter(schema) : null;
        }
        return new ShuffleWriter(
                schema,
                vertex.sink() instanceof Sink.Shuffle shuffle ? shuffle.keyCount() : 0,
                HashBits.SHUFFLE,
                workspace,
                blocks);
    }

    /** Returns the source that the steps read. */
    private Plan prependSteps(Plan plan, Pipeline pipeline) {
        Plan rest = plan;
        while (rest instanceof Plan.Step step) {
            for (Plan.Step part : step instanceof Plan.Filter filter ? FilterOperator.inTurn(filter) : List.of(step)) {
                pipeline.prepend(output -> operatorFor(part, output));
            }
            rest = step.input();
        }
        return rest;
    }

    private Operator operatorFor(Plan.Step step, Consumer<Batch> output) {
        if (step instanceof Plan.Filter filter) {
            return new FilterOperator(filter, workspace, output);
        }
        if (step instanceof Plan.Project project) {
            return new ProjectOperator(project, workspace, output);
        }
        if (step instanceof Plan.Sort sort) {
            return new SortOperator(sort, workspace, output);
        }
        if (step instanceof Plan.Window window) {
            return new WindowOperator(window, slicesOf(window), workspace, output);
        }
        if (step instanceof Plan.User user) {
            return user.operation().role().takesGroups()
                    ? new EachGroupOperator(user, workspace, output)
                    : new EachRowOperator(user, workspace, output);
        }
        if (step instanceof Plan.Expand expand) {
            return new ExpandOperator(expand, workspace, output);
        }
        if (step instanceof Plan.Explode explode) {
            return new ExplodeOperator(explode, workspace, output);
        }
        if (step instanceof Plan.BroadcastJoin join) {
            return new BroadcastJoinOperator(join, broadcastTable(join), workspace, output);
        }
        if (step instanceof Plan.Sieve sieve) {
            return new SieveOperator(sieve, broadcastTable(sieve), workspace, output);
        }
        var aggregate = (Plan.Aggregate) step;
        return switch (aggregate.phase()) {
            case PARTIAL -> new PartialAggregate(Grouping.of(aggregate), workspace, output);
            case MERGE -> new MergeAggregate(Grouping.of(aggregate), workspace, output);
            case FINAL -> new FinalAggregate(Grouping.of(aggregate), workspace, output);
        };
    }

    private void scan(Plan.Extract extract, Pipeline pipeline) {
        findings = new Findings(extract.options(), context.rejects());
        new FileScans(extract, context, findings).read(vertex.share(), workspace, batch -> {
            rowsRead += batch.rows();
            pipeline.accept(batch);
        });
    }

    private void survey(Share.Split split) {
        findings = new Findings(ReadOptions.STRICT, context.rejects());
        SurveyScan.run(
                split,
                new FileSource(split.file(), context.store(), workspace, context.spareSlots(), context::advance),
                findings);
    }

    private void list(Plan.Values values, Pipeline pipeline) {
        var builder = new BatchBuilder(values.schema(), workspace, pipeline::accept);
        for (List<Expr.Constant> row : values.rows()) {
            for (int column = 0; column < row.size(); column++) {
                Constants.write(row.get(column), builder.batch().column(column), builder.row());
            }
            builder.endRow(0);
        }
        builder.flush();
    }

    private void join(Plan.ShuffleJoin join, Pipeline pipeline) {
        ShuffleJoinOperator operator = pipeline.prepend(output -> new ShuffleJoinOperator(join, workspace, output));
        var build = (Plan.ShuffleRead) prependSteps(join.build(), pipeline);
        var reader = new PartitionReader(build.schema(), workspace, pipeline::accept);
        forEachPartition(List.of(build, join.probe()), pipeline, partitions -> {
            operator.startPartition(partitions.get(1));
            reader.read(partitions.get(0));
        });
    }

    private void forEachPartition(List<Plan.ShuffleRead> shuffles, Pipeline pipeline, Consumer<List<Partition>> read) {
        List<Buckets> inputs = shuffles.stream()
                .map(shuffle -> context.shuffle(shuffle.stage()))
                .toList();
        var partitioner = new Partitioner(shuffles, workspace, partitions -> {
            read.accept(partitions);
            pipeline.endPartition();
            context.advance(partitions.stream().mapToLong(Partition::bytes).sum());
        });
        partitioner.run(inputs, (Share.BucketRange) vertex.share());
    }

    private @Nullable Slices slicesOf(Plan.Window window) {
        Plan.Slicing slicing = window.slicing();
        return slicing == null
                ? null
                : new Slices(
                        window,
                        (Share.BucketRange) vertex.share(),
                        context.shuffle(((Plan.ShuffleRead) window.input()).stage()),
                        context.shuffle(slicing.summaries().stage()),
                        workspace);
    }

    private JoinTable broadcastTable(Plan.Broadcasting join) {
        return context.broadcast(join.buildStage()).table(join, context.shuffle(join.buildStage()), workspace);
    }
}
