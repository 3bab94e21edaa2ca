package dev.tarn.planner.physical;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.file.Checkpoint;
import dev.tarn.core.file.Format;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.TextFormat;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Divides a stage's input among its vertices. */
final class VertexInputs {
    /** Several for each slot, so that the slots finish close together. */
    static final int VERTICES_PER_SLOT = 8;

    static final long SMALLEST_SPLIT = 4 << 20;

    /** Opening a file takes about as long as reading this much. */
    private static final long OPENING_BYTES = 32 << 10;

    private static final long SAMPLE_BYTES = 4 << 20;
    private static final int SAMPLED_FILES = 2;

    /** A series costs nothing to write down, however long it is, and so its plan must not either. */
    private static final int MOST_SERIES_VERTICES = 4096;

    private VertexInputs() {}

    static StageVertices cut(Stage stage, IntFunction<StageOutput> outputOf, Capacity capacity) {
        List<Stage.Branch> branches = stage.branches();
        List<StageVertices.Part> parts = new ArrayList<>();
        for (int branch = 0; branch < branches.size(); branch++) {
            OperatorTree.Source source = branches.get(branch).source();
            List<StageOutput> shuffles =
                    source.reads().map(read -> outputOf.apply(read.stage())).toList();
            for (VertexInput vertexInput : vertexInputs(stage.purpose(), source, shuffles, outputOf, capacity)) {
                parts.add(new StageVertices.Part(branch, vertexInput, bytesOf(vertexInput, shuffles)));
            }
        }
        return new StageVertices(stage, branches, List.copyOf(parts), capacity.tuning());
    }

    private static List<VertexInput> vertexInputs(
            Stage.Purpose purpose,
            OperatorTree.Source source,
            List<StageOutput> shuffles,
            IntFunction<StageOutput> outputOf,
            Capacity capacity) {
        if (purpose instanceof Stage.Survey survey) {
            return survey.splits();
        }
        if (purpose instanceof Stage.Sample) {
            return startsOf(source.files());
        }
        if (source.undivided() || (purpose instanceof Stage.Output output && output.oneVertex())) {
            return List.of(new VertexInput.BucketRange(0, shuffles.get(0).bucketCount()));
        }
        if (source.plan() instanceof Plan.Extract extract) {
            Map<InputFile, List<Checkpoint>> checkpoints = source.survey().isPresent()
                    ? outputOf.apply(source.survey().getAsInt()).checkpoints()
                    : Map.of();
            return ofFiles(source.files(), extract.format(), checkpoints, capacity);
        }
        if (source.plan() instanceof Plan.Series series) {
            return ofSeries(series.count(), capacity);
        }
        return shuffles.isEmpty() ? List.of(new VertexInput.Whole()) : ofBuckets(shuffles, capacity);
    }

    private static List<VertexInput> ofSeries(long rows, Capacity capacity) {
        long rowsEach = Math.max(1, target(bytesOfSeries(rows), SMALLEST_SPLIT, capacity) / Long.BYTES);
        long count = Math.min(MOST_SERIES_VERTICES, Math.max(0, rows - 1) / rowsEach + 1);
        long size = rows / count;
        return LongStream.range(0, count)
                .<VertexInput>mapToObj(
                        index -> new VertexInput.RowRange(index * size, index == count - 1 ? rows : (index + 1) * size))
                .toList();
    }

    private static long bytesOfSeries(long rows) {
        return Math.min(rows, Long.MAX_VALUE / Long.BYTES / MOST_SERIES_VERTICES / 2) * Long.BYTES;
    }

    private static long bytesOf(VertexInput vertexInput, List<StageOutput> shuffles) {
        if (vertexInput instanceof VertexInput.RowRange rows) {
            return bytesOfSeries(rows.to() - rows.from());
        }
        return vertexInput instanceof VertexInput.BucketRange range
                ? IntStream.range(range.from(), range.to())
                        .mapToLong(bucket -> bytes(shuffles, bucket))
                        .sum()
                : vertexInput.splits().stream()
                        .mapToLong(VertexInput.Split::storedBytes)
                        .sum();
    }

    /** Whether its files are large enough for a sample to pay. Only text can stop at any byte. */
    static boolean isWorthSampling(OperatorTree.Source scan) {
        return scan.plan() instanceof Plan.Extract extract
                && extract.format() instanceof TextFormat
                && scan.files().stream()
                                .mapToLong(InputFile::likelyContentBytes)
                                .sum()
                        > 8 * SAMPLE_BYTES;
    }

    private static List<VertexInput> startsOf(List<InputFile> files) {
        return files.stream()
                .sorted(Comparator.comparingLong(InputFile::size).reversed())
                .limit(SAMPLED_FILES)
                .<VertexInput>map(file -> new VertexInput.Split(file, 0, SAMPLE_BYTES, true))
                .toList();
    }

    /** Large files are split, and small ones that follow each other share a vertex. */
    private static List<VertexInput> ofFiles(
            List<InputFile> files, Format format, Map<InputFile, List<Checkpoint>> checkpoints, Capacity capacity) {
        long target = Math.max(targetFor(files, capacity), smallestFor(files, format, capacity));
        List<VertexInput> vertexInputs = new ArrayList<>();
        int from = 0;
        while (from < files.size()) {
            int to = from + 1;
            long work = work(files.get(from));
            while (to < files.size() && work + work(files.get(to)) <= target) {
                work += work(files.get(to++));
            }
            InputFile file = files.get(from);
            if (to - from > 1) {
                vertexInputs.add(new VertexInput.Files(files.subList(from, to)));
            } else {
                vertexInputs.addAll(
                        checkpoints.containsKey(file)
                                ? CompressedSplits.toRead(file, checkpoints.get(file))
                                : splits(file, format, target));
            }
            from = to;
        }
        return vertexInputs;
    }

    /** A job reads only a small part of most files that keep their columns apart, so their splits may be larger. */
    private static long smallestFor(List<InputFile> files, Format format, Capacity capacity) {
        if (!(format instanceof Format.Named named && Connectors.input(named).usesBounds())) {
            return 0;
        }
        long total = files.stream().mapToLong(VertexInputs::work).sum();
        return Math.min(capacity.tuning().splitBytes(), total / (2L * capacity.slots()) + 1);
    }

    /** How much text each vertex should have. */
    static long targetFor(List<InputFile> files, Capacity capacity) {
        return target(files.stream().mapToLong(VertexInputs::work).sum(), SMALLEST_SPLIT, capacity);
    }

    static long work(InputFile file) {
        return OPENING_BYTES + file.likelyContentBytes();
    }

    private static List<VertexInput> splits(InputFile file, Format format, long target) {
        long count = file.sequential() || !splits(format) ? 1 : Math.max(1, (file.size() + target - 1) / target);
        long size = file.size() / count;
        return LongStream.range(0, count)
                .<VertexInput>mapToObj(index -> new VertexInput.Split(
                        file, index * size, index == count - 1 ? Long.MAX_VALUE : (index + 1) * size, index == 0))
                .toList();
    }

    static boolean splits(Format format) {
        if (format instanceof Format.Custom custom) {
            return custom.splits();
        }
        return format instanceof Format.Named named
                ? Connectors.input(named).splits()
                : ((TextFormat) format).charset().equals(UTF_8);
    }

    /** There is always a vertex, since an aggregate without keys gives a row even for no input. */
    static List<VertexInput> ofBuckets(List<StageOutput> inputs, Capacity capacity) {
        long left = inputs.stream().mapToLong(StageOutput::totalBytes).sum();
        // What fits one partition always goes to one vertex, which a small sort relies on.
        long target = Math.max(capacity.tuning().partitionBytes(), target(left, 0, capacity));
        List<VertexInput> ranges = new ArrayList<>();
        int from = 0;
        long bytes = 0;
        for (int bucket = 0; bucket < inputs.get(0).bucketCount(); bucket++) {
            bytes += bytes(inputs, bucket);
            if (bytes >= target && bytes < left) {
                ranges.add(new VertexInput.BucketRange(from, bucket + 1));
                from = bucket + 1;
                left -= bytes;
                bytes = 0;
            }
        }
        ranges.add(new VertexInput.BucketRange(from, inputs.get(0).bucketCount()));
        return ranges;
    }

    private static long target(long total, long least, Capacity capacity) {
        return Math.min(
                capacity.tuning().splitBytes(), Math.max(least, total / ((long) capacity.slots() * VERTICES_PER_SLOT)));
    }

    private static long bytes(List<StageOutput> shuffles, int bucket) {
        return shuffles.stream().mapToLong(shuffle -> shuffle.bytes(bucket)).sum();
    }
}
