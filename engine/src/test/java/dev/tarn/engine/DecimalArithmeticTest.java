package dev.tarn.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sums and products have BigDecimal's digits and scales, on either side of what a long holds. */
class DecimalArithmeticTest {
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("tarn.seeds", 60));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void resultsAreExact(int seed, @TempDir Path folder) throws IOException {
        var random = new Random(seed);
        int bits = 1 + random.nextInt(63);
        List<BigDecimal> a = column(random, bits);
        List<BigDecimal> b = column(random, Math.max(1, 56 - bits + random.nextInt(8)));
        var sandbox = new Sandbox(folder);
        sandbox.write(
                "in.csv",
                IntStream.range(0, a.size())
                        .mapToObj(row ->
                                a.get(row).toPlainString() + "," + b.get(row).toPlainString() + "," + (row - 9) + "\n")
                        .collect(Collectors.joining()));

        sandbox.succeed(List.of(RunMode.values()).get(seed % RunMode.values().length), """
                @in = EXTRACT a decimal, b %s, n int FROM "in.csv" USING Extractors.Csv();
                OUTPUT (SELECT a * b AS p, a - b AS d, (1.5m + b) * n + a AS m FROM @in) TO "rows.csv" USING Outputters.Csv();
                OUTPUT (SELECT SUM(a * b) AS p, SUM(a) AS s FROM @in) TO "sums.csv" USING Outputters.Csv();
                """.formatted(
                        random.nextBoolean() ? "decimal" : "decimal?"));

        assertThat(sandbox.lines("rows.csv"))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, a.size())
                        .mapToObj(row -> line(
                                a.get(row).multiply(b.get(row)),
                                a.get(row).subtract(b.get(row)),
                                new BigDecimal("1.5")
                                        .add(b.get(row))
                                        .multiply(BigDecimal.valueOf(row - 9))
                                        .add(a.get(row))))
                        .toList());
        assertThat(sandbox.lines("sums.csv"))
                .containsExactly(line(
                        sum(IntStream.range(0, a.size())
                                .mapToObj(row -> a.get(row).multiply(b.get(row)))),
                        sum(a.stream())));
    }

    /** Mostly of one scale, with a value of another in some columns. */
    private static List<BigDecimal> column(Random random, int bits) {
        int scale = random.nextInt(4);
        boolean mixed = random.nextInt(3) == 0;
        return Stream.generate(() -> new BigDecimal(
                        new BigInteger(bits, random).multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)),
                        mixed && random.nextInt(8) == 0 ? random.nextInt(4) : scale))
                .limit(30)
                .toList();
    }

    private static BigDecimal sum(Stream<BigDecimal> values) {
        return values.reduce(BigDecimal::add).orElseThrow();
    }

    private static String line(BigDecimal... values) {
        return Stream.of(values).map(BigDecimal::toPlainString).collect(Collectors.joining(","));
    }
}
