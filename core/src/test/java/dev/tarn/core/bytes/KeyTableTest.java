package dev.tarn.core.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
    /** Narrow keys are told apart by their tags alone, until the first wide one comes. */
    @Test
    void numbersLongKeysAsAMapDoes() {
        var random = new SplittableRandom(1);
        var table = new KeyTable(Long.BYTES, 0);
        Map<Long, Integer> ids = new HashMap<>();
        for (int trial = 0; trial < 400_000; trial++) {
            long low = random.nextLong(100_000);
            long wide = low | random.nextLong() << Integer.SIZE;
            long key = trial > 200_000 && random.nextBoolean() ? wide : low;
            assertThat(table.contains(bytesOf(wide), 0, Long.BYTES)).isEqualTo(ids.containsKey(wide));
            assertThat(table.add(bytesOf(key), 0, Long.BYTES)).isEqualTo(ids.computeIfAbsent(key, added -> ids.size()));
        }
    }

    /** Of a million keys on each side, some hundreds share a tag. */
    @Test
    void aWideKeyIsNotTakenForANarrowOneWithItsTag() {
        var table = new KeyTable(Long.BYTES, 0);
        LongStream.range(0, 1 << 20).forEach(key -> table.add(bytesOf(key), 0, Long.BYTES));
        assertThat(new SplittableRandom(2)
                        .longs(1 << 20, 1L << Integer.SIZE, Long.MAX_VALUE)
                        .filter(key -> table.contains(bytesOf(key), 0, Long.BYTES)))
                .isEmpty();
    }

    /** Null has the tag of zero. */
    @ParameterizedTest
    @ValueSource(ints = {Integer.BYTES, Long.BYTES})
    void nullIsAKeyOfItsOwn(int width) {
        var random = new SplittableRandom(width);
        var table = new KeyTable(width, 0);
        Map<Optional<Long>, Integer> ids = new HashMap<>();
        for (int round = 0; round < 50; round++) {
            if (round % 5 == 0) {
                table.clear();
                ids.clear();
            }
            long least = round % 10 < 7 ? 0 : -2;
            List<Optional<Long>> keys = Stream.generate(
                            () -> Optional.of(random.nextLong(least, 5)).filter(key -> key < 4))
                    .limit(3)
                    .toList();
            var batch = new ByteStrings();
            for (Optional<Long> key : keys) {
                batch.bytes().appendByte(key.isPresent() ? 1 : 0);
                key.ifPresent(number -> batch.bytes().appendWord(number, width));
                batch.end();
            }
            int[] found = new int[keys.size()];
            table.addAll(batch, found, new long[keys.size()]);
            for (int row = 0; row < found.length; row++) {
                assertThat(found[row]).isEqualTo(ids.computeIfAbsent(keys.get(row), added -> ids.size()));
                assertThat(table.add(batch.array(), batch.start(row), batch.length(row)))
                        .isEqualTo(found[row]);
            }
        }
    }

    private static byte[] bytesOf(long key) {
        return new Bytes(Long.BYTES).appendWord(key, Long.BYTES).array();
    }
}
