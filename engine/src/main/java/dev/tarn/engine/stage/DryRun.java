package dev.tarn.engine.stage;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.bind.BoundScript;
import dev.tarn.engine.rules.RowCounts;
import dev.tarn.executor.plan.Checkpoint;
import dev.tarn.executor.plan.Digits;
import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Share;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects the stages that a job would have if its shuffles were as large as its files suggest. It reads no rows. */
public final class DryRun implements StageRunner {
    private final List<Planned> stages = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private final IdentityHashMap<Shuffle, List<Integer>> writers = new IdentityHashMap<>();

    public record Planned(Stage stage, Optional<BoundScript.Output> output) {}

    private record Guess(long size, int bucketCount) implements Shuffle {
        @Override
        public long rows() {
            return size / Shuffle.USUAL_ROW_BYTES;
        }

        @Override
        public long bytes(int bucket) {
            return size / bucketCount;
        }

        @Override
        public List<String> boundaries(int ranges) {
            return Collections.nCopies(ranges - 1, "");
        }

        @Override
        public Digits digits(int column) {
            return Digits.NONE;
        }

        @Override
        public void close() {}
    }

    /** The numbers of the stages that wrote it. */
    public List<Integer> writersOf(Shuffle shuffle) {
        return requireNonNull(writers.get(shuffle));
    }

    public List<Planned> stages() {
        return stages;
    }

    public List<String> notes() {
        return notes;
    }

    @Override
    public Shuffle shuffle(Stage stage) {
        stages.add(new Planned(stage, Optional.empty()));
        var guess = new Guess(
                stage.sample() ? 1 : outputBytes(stage.plan(), stage),
                stage.sink().buckets(stage.shares().size()));
        writers.put(guess, List.of(stage.number()));
        return guess;
    }

    @Override
    public Map<InputFile, List<Checkpoint>> survey(Stage stage) {
        stages.add(new Planned(stage, Optional.empty()));
        Map<InputFile, List<Checkpoint>> guesses = new HashMap<>();
        for (Share share : stage.shares()) {
            var split = (Share.Split) share;
            guesses.computeIfAbsent(split.file(), file -> new ArrayList<>(List.of(Checkpoint.START)))
                    .add(new Checkpoint(split.end(), split.end(), ""));
        }
        return guesses;
    }

    @Override
    public Shuffle concatenate(List<Shuffle> parts) {
        var guess = new Guess(
                parts.stream().mapToLong(Shuffle::totalBytes).sum(),
                parts.stream().mapToInt(Shuffle::bucketCount).sum());
        writers.put(
                guess, parts.stream().flatMap(part -> writersOf(part).stream()).toList());
        return guess;
    }

    private static long outputBytes(Plan plan, Stage stage) {
        if (plan instanceof Plan.Extract extract) {
            return stage.files().stream()
                            .mapToLong(InputFile::likelyContentBytes)
                            .sum()
                    * Math.max(1, extract.used().size())
                    / Math.max(1, extract.fields().size());
        }
        if (plan instanceof Plan.Sieve sieve) {
            return outputBytes(sieve.input(), stage);
        }
        if (plan instanceof Plan.ShuffleRead read) {
            return requireNonNull(stage.inputs().get(read.stage())).totalBytes();
        }
        long input = plan.inputs().stream()
                .mapToLong(below -> outputBytes(below, stage))
                .sum();
        return plan instanceof Plan.Aggregate aggregate && aggregate.phase() == Plan.Phase.PARTIAL
                ? (aggregate.keys().isEmpty() ? 1 : (long) (input / RowCounts.ROWS_PER_GROUP))
                : input;
    }

    @Override
    public void write(Stage stage, BoundScript.Output output) {
        stages.add(new Planned(stage, Optional.of(output)));
    }

    @Override
    public void note(String message, String fix) {
        notes.add(message);
    }
}
