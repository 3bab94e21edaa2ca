package dev.tarn.executor.vertex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.error.Site;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Grouping in one, two and three phases, against Java's collectors. A row is two keys and a value. */
class AggregateOperatorsTest {
    private static final List<Integer> KEYS = List.of(0, 1);
    private static final List<AggregateCall> CALLS = List.of(
            AggregateCall.countRows(),
            call(AggregateCall.Function.COUNT, false),
            call(AggregateCall.Function.COUNT, true),
            call(AggregateCall.Function.SUM, false),
            call(AggregateCall.Function.SUM, true),
            call(AggregateCall.Function.MIN, false),
            call(AggregateCall.Function.MAX, false),
            call(AggregateCall.Function.BIT_AND, false),
            call(AggregateCall.Function.BIT_OR, false),
            call(AggregateCall.Function.BIT_XOR, false),
            call(AggregateCall.Function.BIT_XOR, true),
            call(AggregateCall.Function.MEAN, false));

    @TempDir
    Path folder;

    private static AggregateCall call(AggregateCall.Function function, boolean distinct) {
        return AggregateCall.of(function, distinct, VertexRig.NUMBER, 2, Site.NONE);
    }

    static IntStream seeds() {
        return IntStream.range(0, 18);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyNumberOfPhasesGivesOneRowForEachGroup(int seed) {
        var random = new SplittableRandom(seed);
        List<List<Long>> rows = VertexRig.randomRows(random, 500, 1 + random.nextInt(40), 3, 1 + random.nextInt(1000));
        List<List<Long>> expected =
                rows.stream().collect(Collectors.groupingBy(row -> row.subList(0, KEYS.size()))).values().stream()
                        .map(AggregateOperatorsTest::aggregated)
                        .toList();

        try (var rig = new VertexRig(folder, seed)) {
            Plan values = VertexRig.values(rows, 3);
            var partial = new Plan.Aggregate(values, KEYS, CALLS, Plan.Phase.PARTIAL);

            for (Plan plan : List.of(
                    new Plan.Aggregate(rig.shuffle(values, KEYS.size()), KEYS, CALLS, Plan.Phase.FINAL),
                    partial.mergedFrom(rig.shuffle(partial, KEYS.size()), Plan.Phase.FINAL),
                    partial.mergedFrom(
                            partial.mergedFrom(rig.shuffle(partial, KEYS.size()), Plan.Phase.MERGE),
                            Plan.Phase.FINAL))) {
                assertThat(rig.rowsOf(plan)).containsExactlyInAnyOrderElementsOf(expected);
            }
        }
    }

    /** Keys that repeat are found by their place in a range, which has to widen and in the end may be too long. */
    @ParameterizedTest
    @MethodSource("seeds")
    void keysThatRepeatAndDriftApartKeepTheirGroups(int seed) {
        var random = new SplittableRandom(seed);
        long centre = List.of(0L, Long.MIN_VALUE, Long.MAX_VALUE - 2, 1L << 40).get(seed % 4);
        List<List<Long>> rows = new ArrayList<>();
        for (long key : new long[] {0, 1, -3, 40, -900, 20_000, 1L << 32, Long.MIN_VALUE, 1}) {
            for (List<Long> row : VertexRig.randomRows(random, seed % 3 == 0 ? 3000 : 100, 2, 3, 10)) {
                rows.add(Arrays.asList(row.get(0) == null ? null : centre + key + row.get(0), row.get(1), row.get(2)));
            }
        }
        try (var rig = new VertexRig(folder, seed)) {
            var partial = new Plan.Aggregate(VertexRig.values(rows, 3), KEYS, CALLS, Plan.Phase.PARTIAL);
            assertThat(rig.rowsOf(partial.mergedFrom(rig.shuffle(partial, KEYS.size()), Plan.Phase.FINAL)))
                    .containsExactlyInAnyOrderElementsOf(
                            rows.stream()
                                    .collect(Collectors.groupingBy(row -> row.subList(0, KEYS.size())))
                                    .values()
                                    .stream()
                                    .map(AggregateOperatorsTest::aggregated)
                                    .toList());
        }
    }

    private static List<Long> aggregated(List<List<Long>> group) {
        List<Long> values =
                group.stream().map(row -> row.get(2)).filter(Objects::nonNull).toList();
        return Arrays.asList(
                group.get(0).get(0),
                group.get(0).get(1),
                (long) group.size(),
                (long) values.size(),
                values.stream().distinct().count(),
                values.stream().reduce(Long::sum).orElse(null),
                values.stream().distinct().reduce(Long::sum).orElse(null),
                values.stream().reduce(Long::min).orElse(null),
                values.stream().reduce(Long::max).orElse(null),
                values.stream().reduce((left, right) -> left & right).orElse(null),
                values.stream().reduce((left, right) -> left | right).orElse(null),
                values.stream().reduce((left, right) -> left ^ right).orElse(null),
                values.stream().distinct().reduce((left, right) -> left ^ right).orElse(null),
                values.stream()
                        .reduce(Long::sum)
                        .map(sum -> Double.doubleToLongBits((double) sum / values.size()))
                        .orElse(null));
    }
}
