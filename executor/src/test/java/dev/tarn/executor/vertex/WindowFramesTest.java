package dev.tarn.executor.vertex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.error.Site;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.plan.WindowFrame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames of rows and of groups, against plain loops. A row is a partition, an order, a value and an offset. */
class WindowFramesTest {
    private static final int VALUE = 2;
    private static final int OFFSET = 3;
    private static final int WIDTH = 4;

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 48);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachFunctionSeesTheRowsOfItsFrame(int seed) {
        var random = new SplittableRandom(seed);
        List<List<Long>> rows = sorted(VertexRig.randomRows(random, 120, 3, 12, 10, 8));
        var frame = new WindowFrame(
                randomEdge(random, -1),
                randomEdge(random, 1),
                List.of(WindowFrame.Exclusion.values()).get(seed / 3 % 4));
        List<WindowCall> calls = List.of(
                WindowCall.of(AggregateCall.countRows(), frame),
                aggregate(AggregateCall.Function.SUM, false, frame),
                aggregate(AggregateCall.Function.SUM, true, frame),
                aggregate(AggregateCall.Function.COUNT, true, frame),
                new WindowCall(WindowCall.Function.NTH_VALUE, List.of(VALUE, OFFSET), frame, 0, null, VertexRig.NUMBER),
                new WindowCall(
                        WindowCall.Function.NTH_PRESENT, List.of(VALUE, OFFSET), frame, 0, null, VertexRig.NUMBER));

        List<List<Long>> expected = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            List<Long> values = valuesIn(frame, rows, row);
            List<Long> present = values.stream().filter(Objects::nonNull).toList();
            expected.add(new ArrayList<>(rows.get(row)));
            Collections.addAll(
                    expected.get(row),
                    (long) values.size(),
                    present.stream().reduce(Long::sum).orElse(null),
                    present.stream().distinct().reduce(Long::sum).orElse(null),
                    present.stream().distinct().count(),
                    nth(values, offsetOf(rows.get(row))),
                    nth(present, offsetOf(rows.get(row))));
        }
        assertThat(windowed(rows, calls, seed)).as("%s", frame).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aFrameCanJumpBackOverManyBlocks(int seed) {
        var random = new SplittableRandom(seed);
        List<List<Long>> rows = LongStream.range(0, 3000)
                .mapToObj(row -> List.of(0L, row, row * 3, row % 10 == 0 ? random.nextLong(3000) - row : 0))
                .toList();
        var edge = new WindowFrame.Edge(WindowFrame.Unit.ROWS, 0, List.of(OFFSET));
        var frame = new WindowFrame(edge, edge, WindowFrame.Exclusion.NO_OTHERS);
        var lag = new WindowCall(WindowCall.Function.VALUE_AT, List.of(VALUE), frame, 0, null, VertexRig.NUMBER);

        assertThat(windowed(rows, List.of(lag), seed))
                .hasSameSizeAs(rows)
                .allMatch(row -> row.get(WIDTH) == 3 * (row.get(1) + row.get(OFFSET)));
    }

    private List<List<Long>> windowed(List<List<Long>> rows, List<WindowCall> calls, int seed) {
        try (var rig = new VertexRig(folder, seed)) {
            return rig.rowsOf(new Plan.Window(VertexRig.values(rows, WIDTH), List.of(0), List.of(1), calls, null));
        }
    }

    private static List<List<Long>> sorted(List<List<Long>> rows) {
        Comparator<Long> order = Comparator.nullsLast(Comparator.naturalOrder());
        return rows.stream()
                .sorted(Comparator.comparing((List<Long> row) -> row.get(0), order)
                        .thenComparing(row -> row.get(1), order))
                .toList();
    }

    private static WindowFrame.Edge randomEdge(SplittableRandom random, int side) {
        long offset = side * random.nextLong(-1, 4);
        return switch (random.nextInt(4)) {
            case 0 -> WindowFrame.Edge.of(WindowFrame.Unit.ROWS, side * WindowFrame.UNBOUNDED);
            case 1 -> WindowFrame.Edge.of(WindowFrame.Unit.ROWS, offset);
            case 2 -> new WindowFrame.Edge(WindowFrame.Unit.ROWS, offset, List.of(OFFSET));
            default -> WindowFrame.Edge.of(WindowFrame.Unit.GROUPS, offset);
        };
    }

    private static WindowCall aggregate(AggregateCall.Function function, boolean distinct, WindowFrame frame) {
        return WindowCall.of(AggregateCall.of(function, distinct, VertexRig.NUMBER, VALUE, Site.NONE), frame);
    }

    private static List<Long> valuesIn(WindowFrame frame, List<List<Long>> rows, int current) {
        List<List<Long>> groups =
                rows.stream().map(row -> row.subList(0, 2)).distinct().toList();
        IntUnaryOperator groupOf = row -> groups.indexOf(rows.get(row).subList(0, 2));
        List<Long> values = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            int rowsOn = row - current;
            int groupsOn = groupOf.applyAsInt(row) - groupOf.applyAsInt(current);
            ToLongFunction<WindowFrame.Edge> beyond = edge -> (edge.unit() == WindowFrame.Unit.ROWS ? rowsOn : groupsOn)
                    - edge.offset()
                    - (edge.columns().isEmpty() ? 0 : offsetOf(rows.get(current)));
            boolean excluded = switch (frame.exclusion()) {
                case NO_OTHERS -> false;
                case CURRENT_ROW -> rowsOn == 0;
                case GROUP -> groupsOn == 0;
                case TIES -> groupsOn == 0 && rowsOn != 0;
            };
            if (Objects.equals(rows.get(row).get(0), rows.get(current).get(0))
                    && beyond.applyAsLong(frame.start()) >= 0
                    && beyond.applyAsLong(frame.end()) <= 0
                    && !excluded) {
                values.add(rows.get(row).get(VALUE));
            }
        }
        return values;
    }

    private static long offsetOf(List<Long> row) {
        return Objects.requireNonNullElse(row.get(OFFSET), 0L);
    }

    private static @Nullable Long nth(List<Long> values, long number) {
        return number == 0 || Math.abs(number) > values.size()
                ? null
                : values.get((int) (number > 0 ? number - 1 : values.size() + number));
    }
}
