package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Inner joins of many tables give what loops over their rows give, in whatever order they are made. */
class JoinOrderTest {
    private static final int COLUMNS = 2;

    /** Holds for a row of each table, laid end to end. */
    private record Condition(String text, Predicate<List<Integer>> test) {}

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("tarn.seeds", 60));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyGraphOfConditionsGivesTheRowsThatMeetThem(int seed, @TempDir Path folder) throws IOException {
        var random = new SplittableRandom(seed);
        var script = new StringBuilder();
        List<List<Integer>> combinations = List.of(List.of());
        List<Condition> conditions = new ArrayList<>();
        int tables = random.nextInt(3, 6);
        for (int table = 0; table < tables; table++) {
            List<List<Integer>> rows = Stream.generate(
                            () -> random.ints(COLUMNS, 0, 3).boxed().toList())
                    .limit(random.nextInt(1, 9))
                    .toList();
            String values = rows.stream()
                    .map(row -> "(" + row.get(0) + ", " + row.get(1) + ")")
                    .collect(Collectors.joining(", "));
            script.append("@t%d = SELECT * FROM (VALUES %s) AS v(c%d, c%d);\n"
                    .formatted(table, values, COLUMNS * table, COLUMNS * table + 1));
            combinations = combinations.stream()
                    .flatMap(left -> rows.stream()
                            .map(row ->
                                    Stream.concat(left.stream(), row.stream()).toList()))
                    .toList();
            conditions.add(condition(random, COLUMNS * tables));
        }
        String columns = IntStream.range(0, COLUMNS * tables)
                .mapToObj(column -> "c" + column)
                .collect(Collectors.joining(", "));
        script.append("@first = SELECT c3, c2, c1, c0 FROM @t0 CROSS JOIN @t1;\nOUTPUT (SELECT " + columns
                        + " FROM @first")
                .append(IntStream.range(2, tables)
                        .mapToObj(table -> " CROSS JOIN @t" + table)
                        .collect(Collectors.joining()))
                .append(conditions.stream().map(Condition::text).collect(Collectors.joining(" AND ", " WHERE ", ")")))
                .append(" TO \"out.csv\" USING Outputters.Csv();");

        var sandbox = new Sandbox(folder);
        sandbox.succeed(seed % 2 == 0 ? RunMode.ONE_AU : RunMode.TINY_BATCHES_AND_SPLITS, script.toString());
        assertThat(sandbox.lines("out.csv").stream().sorted())
                .as(script.toString())
                .containsExactlyElementsOf(combinations.stream()
                        .filter(row -> conditions.stream()
                                .allMatch(condition -> condition.test().test(row)))
                        .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(",")))
                        .sorted()
                        .toList());
    }

    private static Condition condition(SplittableRandom random, int columns) {
        int a = random.nextInt(columns);
        int b = random.nextInt(columns);
        return switch (random.nextInt(7)) {
            case 0 -> new Condition("c%d <= c%d".formatted(a, b), row -> row.get(a) <= row.get(b));
            case 1 ->
                new Condition(
                        "(c%d == 0 AND c%d > 0 OR c%1$d == 2 AND c%2$d != 1)".formatted(a, b),
                        row -> (row.get(a) == 0 && row.get(b) > 0) || (row.get(a) == 2 && row.get(b) != 1));
            case 2 ->
                new Condition(
                        "c%d != c%d AND 2 / (c%1$d - c%2$d) != 1".formatted(a, b),
                        row -> row.get(a) - row.get(b) != 0 && 2 / (row.get(a) - row.get(b)) != 1);
            default ->
                new Condition("c%d == c%d".formatted(a, b), row -> row.get(a).equals(row.get(b)));
        };
    }
}
