package dev.tarn.engine.stage;

import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Share;
import dev.tarn.executor.plan.Sink;
import dev.tarn.executor.plan.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One plan, run by a vertex for each share of its input.
 *
 * @param inputs the outputs of earlier stages that the plan reads, by stage number
 * @param sample whether it only measures a little of the input, for the planner
 */
public record Stage(
        int number,
        Plan plan,
        Sink sink,
        List<Share> shares,
        Map<Integer, Shuffle> inputs,
        Tuning tuning,
        boolean sample) {
    public Stage {
        shares = List.copyOf(shares);
        inputs = Map.copyOf(inputs);
    }

    /** Such as {@code SV2_Extract_Join}. */
    public String name() {
        List<String> parts = new ArrayList<>();
        for (Plan step : Stream.iterate(
                        plan,
                        Objects::nonNull,
                        above ->
                                above.inputs().isEmpty() ? null : above.inputs().get(0))
                .toList()) {
            if (!(step instanceof Plan.Filter
                    || step instanceof Plan.Sieve
                    || step instanceof Plan.Project
                    || step instanceof Plan.ShuffleRead)) {
                parts.add(0, step.isJoin() ? "Join" : step.getClass().getSimpleName());
            }
        }
        boolean isOutput = sink instanceof Sink.Output;
        if (isOutput || parts.isEmpty()) {
            parts.add(isOutput ? "Output" : "Partition");
        }
        return "SV" + number + "_"
                + (sample ? "Sample" : parts.stream().distinct().collect(Collectors.joining("_")));
    }

    /** Whether the rows of its vertices have an order among them: that of files, of ranges, or one that was kept. */
    public boolean isOrdered() {
        return shares.size() > 1 && Shares.reads(plan.source()).allMatch(read -> read.keyCount() == 0);
    }

    /** How many stored bytes a vertex with this share reads, broadcasts aside. */
    public long bytesOf(Share share) {
        if (!(share instanceof Share.BucketRange range)) {
            return share.splits().stream().mapToLong(Share.Split::storedBytes).sum();
        }
        List<Shuffle> shuffles = Shares.partitionedInputs(plan, inputs);
        return IntStream.range(range.from(), range.to())
                .mapToLong(bucket -> Shares.bytes(shuffles, bucket))
                .sum();
    }

    public List<InputFile> files() {
        return shares.stream()
                .flatMap(share -> share.splits().stream())
                .filter(split -> split.start() == 0)
                .map(Share.Split::file)
                .toList();
    }
}
