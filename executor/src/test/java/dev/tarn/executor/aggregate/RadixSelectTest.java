package dev.tarn.executor.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RadixSelectTest {
    private static final List<LongUnaryOperator> SHAPES = List.of(
            bits -> bits,
            bits -> bits & 3,
            bits -> bits >> (bits & 63),
            bits -> (bits & 1) == 0 ? Long.MIN_VALUE : Long.MAX_VALUE,
            bits -> (bits & 1023) == 0 ? bits : bits & 0xFF00);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 48, 49, 1000, 100_000})
    void findsWhatASortWouldPutThere(int count) {
        var random = new SplittableRandom(count);
        var select = new RadixSelect();
        for (LongUnaryOperator shape : SHAPES) {
            long[] values = random.longs(count).map(shape).toArray();
            long[] sorted = LongStream.of(values).sorted().toArray();
            select.open(
                    action -> {
                        action.accept(values, 0, count / 3);
                        action.accept(values, count / 3, count);
                    },
                    count);
            for (int index : IntStream.concat(IntStream.of(0, count - 1), random.ints(8, 0, count))
                    .toArray()) {
                int next = Math.min(count - 1, index + 1);
                assertThat(select.at(index)).isEqualTo(sorted[index]);
                assertThat(select.at(next)).isEqualTo(sorted[next]);
            }
        }
    }
}
