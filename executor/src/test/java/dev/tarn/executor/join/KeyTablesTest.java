package dev.tarn.executor.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.executor.hash.DistinctKeys;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Tables with so many keys that dozens share a tag, against maps. */
class KeyTablesTest {
    private static final int ROWS = 1 << 19;
    private static final int BATCH = 2048;

    /** The keys are numbers close together, numbers far apart, and strings. */
    static Stream<Arguments> keys() {
        return Stream.of(
                Arguments.of(Type.LONG, 3), Arguments.of(Type.LONG, 0x1234_5678_9ABL), Arguments.of(Type.STRING, 1));
    }

    private static Column[] columnOf(Type type, long spacing, int[] keys) {
        var column = new Column(type, keys.length);
        for (int row = 0; row < keys.length; row++) {
            if (type.kind() == Kind.STRING) {
                column.setBytes(row, Bytes.of("key " + keys[row]));
            } else {
                column.setLong(row, keys[row] * spacing);
            }
        }
        return new Column[] {column};
    }

    @ParameterizedTest
    @MethodSource("keys")
    void distinctKeysGetDistinctIds(Type type, long spacing) {
        var random = new SplittableRandom(spacing);
        var table = new DistinctKeys(List.of(type), BATCH);
        Map<Integer, Integer> idOfKey = new HashMap<>();
        int[] ids = new int[BATCH];
        for (int done = 0; done < ROWS; done += BATCH) {
            int[] keys = random.ints(BATCH, -ROWS, ROWS).toArray();
            table.addAll(columnOf(type, spacing, keys), BATCH, ids);
            for (int row = 0; row < BATCH; row++) {
                int id = ids[row];
                assertEquals(idOfKey.computeIfAbsent(keys[row], added -> id), id);
            }
        }
        assertThat(new HashSet<>(idOfKey.values()).size())
                .isEqualTo(idOfKey.size())
                .isEqualTo(table.keys().size());
    }

    @Test
    void sparseKeysAreHashedUnlessThereIsRoomForTheirRange() {
        Column[] keys = columnOf(Type.LONG, 1 << 20, new int[] {0, 1, 2});
        assertThat(JoinIndex.of(keys, 3, bytes -> bytes < 1 << 20)).isInstanceOf(DenseIndex.class);
        assertThat(JoinIndex.of(keys, 3, bytes -> bytes < 1 << 16)).isInstanceOf(HashIndex.class);
    }

    @ParameterizedTest
    @MethodSource("keys")
    void anIndexThatThreadsFillFindsEveryPartner(Type type, long spacing) {
        var random = new SplittableRandom(spacing);
        int[] built = random.ints(ROWS, -ROWS, ROWS).toArray();
        Map<Integer, Set<Integer>> rowsOfKey =
                IntStream.range(0, ROWS).boxed().collect(Collectors.groupingBy(row -> built[row], Collectors.toSet()));
        JoinIndex index = JoinIndex.of(columnOf(type, spacing, built), ROWS, bytes -> true);
        IntStream.range(0, ROWS / BATCH).parallel().forEach(part -> index.link(part * BATCH, (part + 1) * BATCH));
        var matches = new Matches(BATCH);
        for (int done = 0; done < ROWS; done += BATCH) {
            int[] keys = random.ints(BATCH, -2 * ROWS, 2 * ROWS).toArray();
            int count = index.find(columnOf(type, spacing, keys), BATCH, matches);
            assertThat(Arrays.copyOf(matches.probeRows, count))
                    .isEqualTo(IntStream.range(0, BATCH)
                            .filter(row -> rowsOfKey.containsKey(keys[row]))
                            .toArray());
            for (int match = 0; match < count; match++) {
                Set<Integer> partners = new HashSet<>();
                for (int row = matches.buildRows[match]; row != JoinTable.NO_ROW; row = index.next(row)) {
                    partners.add(row);
                }
                assertEquals(rowsOfKey.get(keys[matches.probeRows[match]]), partners);
            }
        }
    }
}
