package dev.tarn.executor.vertex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.plan.WindowFrame;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sorts and windows against Java's own sort and plain loops. */
class SortAndWindowOperatorsTest {
    private static final int WIDTH = 3;

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    /** By every column, so that there is only one right order. */
    private static List<Plan.SortKey> randomKeys(SplittableRandom random) {
        return IntStream.range(0, WIDTH)
                .mapToObj(column -> new Plan.SortKey(column, random.nextBoolean()))
                .toList();
    }

    private static List<List<Long>> sorted(List<List<Long>> rows, List<Plan.SortKey> keys) {
        return rows.stream()
                .sorted(keys.stream()
                        .map(SortAndWindowOperatorsTest::orderOf)
                        .reduce(Comparator::thenComparing)
                        .orElseThrow())
                .toList();
    }

    private static Comparator<List<Long>> orderOf(Plan.SortKey key) {
        Comparator<Long> values = key.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
        return Comparator.comparing(row -> row.get(key.column()), Comparator.nullsLast(values));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSortGivesAllRowsOrARangeOfThemInOrder(int seed) {
        var random = new SplittableRandom(seed);
        List<List<Long>> rows = VertexRig.randomRows(random, 400, 4, 30, Integer.MAX_VALUE);
        List<Plan.SortKey> keys = randomKeys(random);
        int start = random.nextInt(20);
        int count = 1 + random.nextInt(300);
        try (var rig = new VertexRig(folder, seed)) {
            Plan values = VertexRig.values(rows, WIDTH);
            assertThat(rig.rowsOf(new Plan.Sort(values, keys, WIDTH))).isEqualTo(sorted(rows, keys));
            assertThat(rig.rowsOf(new Plan.Sort(values, keys, 2, start, start + count)))
                    .isEqualTo(sorted(rows, keys).stream()
                            .skip(start)
                            .limit(count)
                            .map(row -> row.subList(0, 2))
                            .toList());
        }
    }

    /** The last column is no key, and shows which of the tied rows came out. */
    @ParameterizedTest
    @MethodSource("seeds")
    void tiesKeepTheirOrderThroughSpillsAndUnderALimit(int seed) {
        var random = new SplittableRandom(seed);
        List<List<Long>> rows = VertexRig.randomRows(random, seed % 3 == 0 ? 9000 : 400, 6, 3, Integer.MAX_VALUE);
        List<Plan.SortKey> keys = randomKeys(random).subList(0, 2);
        int count = 1 + random.nextInt(30);
        try (var rig = new VertexRig(folder, seed)) {
            Plan values = VertexRig.values(rows, WIDTH);
            assertThat(rig.rowsOf(new Plan.Sort(values, keys, WIDTH))).isEqualTo(sorted(rows, keys));
            assertThat(rig.rowsOf(new Plan.Sort(values, keys, WIDTH, 0, count)))
                    .isEqualTo(sorted(rows, keys).stream().limit(count).toList());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aLimitEndsASeriesThatWouldTakeYears(int seed) {
        var random = new SplittableRandom(seed);
        long start = random.nextLong(5000);
        long end = start + random.nextLong(5000);
        var series = new Plan.Series(List.of(Type.LONG), 7, -3, Long.MAX_VALUE / 4);
        var first = new Plan.Limit(series, 0, end + random.nextLong(3), List.of(), true);
        try (var rig = new VertexRig(folder, seed)) {
            assertThat(rig.rowsOf(new Plan.Limit(first, start, end, List.of(), true)))
                    .isEqualTo(LongStream.range(start, end)
                            .mapToObj(row -> List.of(7 - 3 * row))
                            .toList());
        }
    }

    /** Few different bytes and short values, so that many are the start of another. A second key must not decide for them. */
    @ParameterizedTest
    @MethodSource("seeds")
    void bytesSortBeforeTheLongerOnesThatStartWithThem(int seed) {
        var random = new SplittableRandom(seed);
        List<String> values = Stream.generate(() -> random.ints(random.nextInt(4), 0, 3)
                        .mapToObj(choice -> "\0\1\377".substring(choice, choice + 1))
                        .collect(Collectors.joining()))
                .limit(60)
                .toList();
        var rows = new Plan.Values(
                List.of(Type.LONG, Type.BINARY),
                IntStream.range(0, values.size())
                        .mapToObj(row -> List.of(
                                Expr.Constant.of(Kind.LONG, row),
                                Expr.Constant.of(values.get(row)).as(Type.BINARY)))
                        .toList());
        boolean descending = random.nextBoolean();
        Comparator<String> order = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
        try (var rig = new VertexRig(folder, seed)) {
            assertThat(rig.rowsOf(new Plan.Sort(
                            rows, List.of(new Plan.SortKey(1, descending), new Plan.SortKey(0, false)), 1)))
                    .isEqualTo(Plan.leading(values.size()).stream()
                            .sorted(Comparator.comparing(values::get, order))
                            .map(row -> List.of((long) row))
                            .toList());
        }
    }

    /** The first column partitions, the second orders, and the third is summed over a frame. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aWindowGivesEachRowItsRanksAndItsFrame(int seed) {
        var random = new SplittableRandom(seed);
        List<List<Long>> rows = VertexRig.randomRows(random, 200, 4, 10, 100);
        List<Plan.SortKey> keys = randomKeys(random);
        long first = random.nextInt(4) == 0 ? -WindowFrame.UNBOUNDED : random.nextInt(-5, 3);
        long last = random.nextInt(4) == 0 ? WindowFrame.UNBOUNDED : Math.max(first, 0) + random.nextInt(5);
        List<WindowCall> calls = List.of(
                WindowCall.ranking(WindowCall.Function.ROW_NUMBER),
                WindowCall.ranking(WindowCall.Function.RANK),
                WindowCall.ranking(WindowCall.Function.DENSE_RANK),
                framed(AggregateCall.Function.SUM, first, last),
                framed(AggregateCall.Function.MIN, first, last));

        List<List<Long>> expected = new ArrayList<>();
        for (List<List<Long>> partition : sorted(rows, keys).stream()
                .collect(Collectors.groupingBy(row -> row.subList(0, 1)))
                .values()) {
            List<Long> ordered = partition.stream().map(row -> row.get(1)).toList();
            for (int position = 0; position < partition.size(); position++) {
                List<Long> row = partition.get(position);
                List<Long> frame = partition.stream()
                        .limit(position + last + 1)
                        .skip(Math.max(0, position + first))
                        .map(other -> other.get(2))
                        .filter(Objects::nonNull)
                        .toList();
                expected.add(Arrays.asList(
                        row.get(0),
                        row.get(1),
                        row.get(2),
                        position + 1L,
                        ordered.indexOf(row.get(1)) + 1L,
                        ordered.stream().limit(position + 1L).distinct().count(),
                        frame.stream().reduce(Long::sum).orElse(null),
                        frame.stream().reduce(Long::min).orElse(null)));
            }
        }
        try (var rig = new VertexRig(folder, seed)) {
            var sort = new Plan.Sort(rig.shuffle(VertexRig.values(rows, WIDTH), 1), keys, WIDTH);
            assertThat(rig.rowsOf(new Plan.Window(sort, List.of(0), List.of(1), calls, null)))
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static WindowCall framed(AggregateCall.Function function, long first, long last) {
        AggregateCall aggregate = AggregateCall.of(function, false, VertexRig.NUMBER, 2, Site.NONE);
        return WindowCall.of(aggregate, WindowFrame.ofRows(first, last));
    }
}
