package dev.tarn.core.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BlocksTest {
    private static final int ROWS = 300;
    private static final List<Type> TYPES = List.of(Type.INT.orNull(), Type.LONG.orNull(), Type.BINARY);

    @Test
    void rowsComeBackInAnySteps() {
        for (int seed = 0; seed < 1000; seed++) {
            var random = new SplittableRandom(seed);
            List<Type> schema = random.ints(random.nextInt(5), 0, TYPES.size())
                    .mapToObj(TYPES::get)
                    .toList();
            Column[] columns =
                    schema.stream().map(type -> randomColumn(type, random)).toArray(Column[]::new);
            int[] rows = random.ints(1 + random.nextInt(ROWS), 0, ROWS).toArray();
            Bytes block = new BlockEncoder(ROWS).encode(columns, rows, rows.length);
            assertThat(block.length()).isGreaterThan(rows.length);

            var decoder = new BlockDecoder(schema);
            decoder.open(Arrays.copyOf(block.array(), block.length() + Words.SLACK));
            var decoded = new Batch(
                    schema.stream().map(type -> new Column(type, ROWS)).toArray(Column[]::new));
            for (int row = 0, step; decoder.rowsLeft() > 0; row += step) {
                step = 1 + random.nextInt(decoder.rowsLeft());
                decoder.read(decoded, row, step);
            }
            for (int column = 0; column < columns.length; column++) {
                for (int row = 0; row < rows.length; row++) {
                    assertEquals(
                            Constants.read(columns[column], rows[row]),
                            Constants.read(decoded.column(column), row),
                            "seed " + seed);
                }
            }
        }
    }

    @Test
    void blocksThatAreEncodedTogetherAreAsEachAlone() {
        for (int seed = 0; seed < 500; seed++) {
            var random = new SplittableRandom(seed);
            List<Type> schema = random.ints(random.nextInt(5), 0, TYPES.size())
                    .mapToObj(TYPES::get)
                    .toList();
            var store = new RowStore(schema, 0);
            for (int part = random.nextInt(3); part >= 0; part--) {
                store.append(
                        schema.stream().map(type -> randomColumn(type, random)).toArray(Column[]::new), ROWS);
            }
            int[] rows = random.ints(ROWS, 0, store.size()).toArray();
            int[] ends = random.ints(4, 1, ROWS).distinct().sorted().toArray();
            List<Bytes> blocks = Stream.generate(Bytes::new).limit(ends.length).toList();

            new BlockEncoder(ROWS).encodeEach(store, rows, ends, blocks);

            for (int block = 0, from = 0; block < ends.length; from = ends[block++]) {
                Bytes alone = new BlockEncoder(ROWS)
                        .encode(store.columns(), Arrays.copyOfRange(rows, from, ends[block]), ends[block] - from);
                assertEquals(0, Bytes.compare(alone, blocks.get(block)), "seed " + seed);
            }
        }
    }

    /** Its values differ in any number of their low bits, and its strings often all have one length. */
    private static Column randomColumn(Type type, SplittableRandom random) {
        var column = new Column(type, ROWS);
        long first = random.nextLong() >> random.nextInt(Long.SIZE);
        long differing = random.nextInt(5) == 0 ? 0 : -1L >>> random.nextInt(Long.SIZE);
        int shortest = random.nextBoolean() ? Long.BYTES : random.nextInt(300);
        int lengths = random.nextBoolean() ? 1 : 1 + random.nextInt(40);
        boolean hasNulls = random.nextInt(3) == 0;
        for (int row = 0; row < ROWS; row++) {
            long bits = first ^ (random.nextLong() & differing);
            if (hasNulls && random.nextInt(4) == 0) {
                column.setNull(row);
            } else if (column.width() > 0) {
                column.setBits(row, bits);
            } else {
                var value = new Bytes();
                IntStream.range(0, 50).forEach(word -> value.appendWord(bits + word, Long.BYTES));
                column.setBytes(row, value.array(), 0, shortest + random.nextInt(lengths));
            }
        }
        return column;
    }
}
