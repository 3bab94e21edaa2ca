package dev.tarn.executor.sets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sets go through a state into other sets, in every form, and must end as a {@link TreeSet} would. */
class ValueSetsTest {
    private static final int ROWS = 20_000;

    @ParameterizedTest
    @CsvSource({
        "INT, 300, 500",
        "INT, 900, 3",
        "INT, 20000, 500",
        "INT, 4000000000, 1",
        "INT, 100000, 2",
        "LONG, 300, 50",
        "LONG, 9000000000000000000, 2",
        "LONG, 9000000000000000000, 900"
    })
    void statesMergeToTheUnionInOrder(Kind kind, long spread, int groups) {
        var random = new SplittableRandom(spread + groups);
        Type type = Type.of(kind);
        List<TreeSet<Long>> expected =
                Stream.generate(() -> new TreeSet<Long>()).limit(groups).toList();
        ValueSets merged = ValueSets.of(type);
        merged.grow(groups);
        var values = new Column(type, ROWS);
        var states = new Column(Type.STATE, 1);
        // The first part is narrow, so that the sets must change their form for the others.
        for (long bound : List.of(Math.min(spread, 40), spread, spread, spread, spread)) {
            int[] groupOfRow = random.ints(ROWS, 0, groups).toArray();
            for (int row = 0; row < ROWS; row++) {
                values.setBits(row, random.nextLong(-bound / 2, bound / 2));
                expected.get(groupOfRow[row]).add(values.getBits(row));
            }
            ValueSets part = ValueSets.of(type);
            part.grow(groups);
            part.add(values, groupOfRow, ROWS);
            part.seal();
            for (int group = 0; group < groups; group++) {
                part.startState(group);
                for (boolean more = true; more; ) {
                    var piece = new Bytes();
                    more = part.appendPiece(piece);
                    states.setBytes(0, piece);
                    merged.merge(states, new int[] {group}, 1);
                }
            }
        }
        merged.seal();
        var codec = new ValueCodec(type);
        for (int group = 0; group < groups; group++) {
            var array = new Bytes();
            merged.appendArray(group, array);
            assertThat(IntStream.range(0, array.length() / kind.width())
                            .mapToObj(index -> codec.bits(array.array(), index * kind.width()))
                            .toList())
                    .isEqualTo(List.copyOf(expected.get(group)));
            assertThat(merged.size(group)).isEqualTo(expected.get(group).size());
        }
    }
}
