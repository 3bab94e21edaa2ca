package dev.tarn.engine.stage;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.executor.join.JoinTable;
import dev.tarn.executor.plan.Checkpoint;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Share;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.plan.TextFormat;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Turns fragments into numbered stages, has them run, and keeps each shuffle until its consumer has ended. */
final class Stages implements AutoCloseable {
    private static final long SAMPLE_BYTES = 4 << 20;
    private static final int SAMPLED_FILES = 2;

    /** Sieves only save time, so they leave most of the room for tables to the joins. */
    private static final int ROOM_PER_SIEVE_BYTE = 4;

    private final StageRunner runner;
    private final Capacity capacity;
    private final Map<Integer, Shuffle> shuffles = new HashMap<>();
    private final Map<Integer, Integer> usesLeft = new HashMap<>();
    private final Map<Integer, Long> sieveBytes = new HashMap<>();
    private int count;

    Stages(StageRunner runner, Capacity capacity) {
        this.runner = runner;
        this.capacity = capacity;
    }

    Capacity capacity() {
        return capacity;
    }

    StageRunner runner() {
        return runner;
    }

    /** Ends the fragment's stage with a shuffle by its leading columns. */
    Plan.ShuffleRead exchange(Fragment fragment, int keyCount) {
        return store(fragment, new Sink.Shuffle(keyCount));
    }

    Plan.ShuffleRead store(Fragment fragment, Sink sink) {
        return store(fragment, vertices -> sink);
    }

    /** Ends the fragment's stage with a sink that is chosen for the number of its vertices. */
    Plan.ShuffleRead store(Fragment fragment, IntFunction<Sink> sink) {
        Stage stage = cut(fragment, sink);
        shuffles.put(stage.number(), runner.shuffle(stage));
        freeInputs(stage);
        return new Plan.ShuffleRead(
                stage.number(),
                fragment.plan().schema(),
                stage.sink() instanceof Sink.Shuffle shuffle ? shuffle.keyCount() : 0,
                false);
    }

    /** Keeps stored rows until so many stages have read them. */
    Plan.ShuffleRead reuse(Plan.ShuffleRead read, int uses) {
        usesLeft.put(read.stage(), uses);
        return new Plan.ShuffleRead(read.stage(), read.schema(), 0, true);
    }

    /** Keeps the stored rows for one more reader, a sieve, if there is room for its table. That lasts as long as they do. */
    boolean tryToSieveBy(Plan.ShuffleRead read, Plan streamed) {
        if (ROOM_PER_SIEVE_BYTE * (sieveBytes() + tableBytes(read)) > capacity.broadcastBytes()
                || !canBroadcast(read, streamed)) {
            return false;
        }
        sieveBytes.put(read.stage(), tableBytes(read));
        usesLeft.put(read.stage(), usesLeft.getOrDefault(read.stage(), 1) + 1);
        return true;
    }

    private long sieveBytes() {
        return sieveBytes.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Whether a table of the stored rows fits beside those that the plan already streams past. */
    boolean canBroadcast(Plan.ShuffleRead build, Plan streamed) {
        long others = streamed.walk()
                .mapToLong(step -> step instanceof Plan.BroadcastJoin other
                        ? tableBytes((Plan.ShuffleRead) other.build().source())
                        : 0)
                .sum();
        return others + sieveBytes() + tableBytes(build) <= capacity.broadcastBytes();
    }

    private long tableBytes(Plan.ShuffleRead read) {
        return JoinTable.sizeFor(output(read).rows(), output(read).totalBytes());
    }

    /** If so, one vertex reads all of it, as one partition. */
    boolean fitsOnePartition(Plan.ShuffleRead read) {
        return output(read).totalBytes() <= capacity.tuning().partitionBytes();
    }

    /** Where each vertex of any stage that reads it will start. */
    List<Integer> firstBucketsOf(Plan.ShuffleRead read) {
        return Shares.ofBuckets(List.of(output(read)), capacity).stream()
                .map(share -> ((Share.BucketRange) share).from())
                .toList();
    }

    /** The result goes by the number of the first part. */
    Plan.ShuffleRead concatenate(List<Plan.ShuffleRead> parts) {
        Shuffle whole = runner.concatenate(parts.stream().map(this::output).toList());
        parts.forEach(part -> shuffles.remove(part.stage()));
        shuffles.put(parts.get(0).stage(), whole);
        return parts.get(0);
    }

    /** With {@code oneVertex}, the fragment must read a shuffle. */
    void write(Fragment fragment, Sink sink, boolean oneVertex, BoundScript.Output output) {
        Stage stage = cut(fragment, vertices -> sink);
        if (oneVertex) {
            Share all = new Share.BucketRange(
                    0, output((Plan.ShuffleRead) fragment.plan().source()).bucketCount());
            stage = new Stage(stage.number(), stage.plan(), sink, List.of(all), stage.inputs(), stage.tuning(), false);
        }
        runner.write(stage, output);
        freeInputs(stage);
    }

    /** Whether the fragment reads files that are large enough for a sample to pay. Only text can stop at any byte. */
    boolean isWorthSampling(Fragment fragment) {
        return fragment.plan().source() instanceof Plan.Extract extract
                && extract.format() instanceof TextFormat
                && fragment.files().stream()
                                .mapToLong(InputFile::likelyContentBytes)
                                .sum()
                        > 8 * SAMPLE_BYTES;
    }

    /** How many bytes the fragment would shuffle for the starts of its largest files. */
    long sampleBytes(Fragment fragment) {
        List<Share> start = fragment.files().stream()
                .sorted(Comparator.comparingLong(InputFile::size).reversed())
                .limit(SAMPLED_FILES)
                .<Share>map(file -> new Share.Split(file, 0, SAMPLE_BYTES, true))
                .toList();
        var stage = new Stage(
                ++count, fragment.plan(), new Sink.Shuffle(0), start, inputsOf(fragment), capacity.tuning(), true);
        try (Shuffle sample = runner.shuffle(stage)) {
            return sample.totalBytes();
        }
    }

    Shuffle output(Plan.ShuffleRead read) {
        return requireNonNull(shuffles.get(read.stage()));
    }

    private Stage cut(Fragment fragment, IntFunction<Sink> sink) {
        Map<Integer, Shuffle> inputs = inputsOf(fragment);
        Plan source = fragment.plan().source();
        List<Share> shares = source instanceof Plan.Values
                ? List.of(new Share.Whole())
                : source instanceof Plan.Extract extract
                        ? Shares.ofFiles(
                                fragment.files(),
                                extract.format(),
                                survey(fragment.files(), extract.format()),
                                capacity)
                        : Shares.ofBuckets(Shares.partitionedInputs(source, inputs), capacity);
        return new Stage(++count, fragment.plan(), sink.apply(shares.size()), shares, inputs, capacity.tuning(), false);
    }

    private Map<InputFile, List<Checkpoint>> survey(List<InputFile> files, Format format) {
        List<Share> splits = Stretches.toSurvey(files, format, capacity);
        return splits.isEmpty()
                ? Map.of()
                : runner.survey(new Stage(
                        ++count, new Plan.Survey(), Sink.Keep.PLAIN, splits, Map.of(), capacity.tuning(), false));
    }

    private Map<Integer, Shuffle> inputsOf(Fragment fragment) {
        return Shares.reads(fragment.plan())
                .collect(Collectors.toMap(Plan.ShuffleRead::stage, this::output, (once, again) -> once));
    }

    private void freeInputs(Stage stage) {
        Shares.reads(stage.plan()).map(Plan.ShuffleRead::stage).forEach(number -> {
            if (usesLeft.merge(number, -1, Integer::sum) <= 0) {
                requireNonNull(shuffles.remove(number)).close();
                sieveBytes.remove(number);
            }
        });
    }

    @Override
    public void close() {
        shuffles.values().forEach(Shuffle::close);
        shuffles.clear();
    }
}
