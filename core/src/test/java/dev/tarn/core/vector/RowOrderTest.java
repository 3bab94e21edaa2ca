package dev.tarn.core.vector;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RowOrderTest {
    private record Row(@Nullable Long number, @Nullable String text, double real) {}

    @Test
    void ordersAsAStableSortByComparisonDoes() {
        for (int seed = 0; seed < 300; seed++) {
            var random = new SplittableRandom(seed);
            int bits = 1 + random.nextInt(Long.SIZE);
            List<Row> rows = Stream.generate(() -> randomRow(random, bits))
                    .limit(random.nextInt(1500))
                    .toList();
            List<Plan.SortKey> keys = random.ints(1 + random.nextInt(3), 0, 3)
                    .mapToObj(column -> new Plan.SortKey(column, random.nextBoolean()))
                    .toList();
            Comparator<Row> order = keys.stream()
                    .map(RowOrderTest::comparatorOf)
                    .reduce(Comparator::thenComparing)
                    .orElseThrow();
            Column[] columns = columnsOf(rows);
            assertThat(Arrays.copyOf(new RowOrder(keys).sort(columns, rows.size()), rows.size()))
                    .as("seed %d", seed)
                    .isEqualTo(Plan.leading(rows.size()).stream()
                            .sorted(Comparator.comparing(rows::get, order))
                            .mapToInt(Integer::intValue)
                            .toArray());
            for (int row = 1; row < rows.size(); row++) {
                assertEquals(
                        Integer.signum(order.compare(rows.get(row - 1), rows.get(row))),
                        Integer.signum(new RowOrder(keys).compare(columns, row - 1, columns, row)));
            }
        }
    }

    /** Its bytes are mostly zeros, so that strings agree for long, and many are the start of others. */
    private static Row randomRow(SplittableRandom random, int bits) {
        byte[] bytes = new byte[random.nextInt(20)];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) (random.nextInt(12) == 0 ? random.nextInt(3) * 0x7F : 0);
        }
        return new Row(
                random.nextInt(9) == 0 ? null : (Long) (random.nextLong() >> -bits),
                random.nextInt(9) == 0 ? null : new String(bytes, ISO_8859_1),
                random.nextInt(-40, 40) / 8.0);
    }

    private static Comparator<Row> comparatorOf(Plan.SortKey key) {
        return switch (key.column()) {
            case 0 -> Comparator.comparing(Row::number, directed(key, Long::compare));
            case 1 -> Comparator.comparing(Row::text, directed(key, String::compareTo));
            default -> Comparator.comparing(Row::real, directed(key, Double::compare));
        };
    }

    private static <T> Comparator<T> directed(Plan.SortKey key, Comparator<T> ascending) {
        return Comparator.nullsLast(key.descending() ? ascending.reversed() : ascending);
    }

    private static Column[] columnsOf(List<Row> rows) {
        Column[] columns = Stream.of(Type.LONG.orNull(), Type.BINARY, Type.DOUBLE)
                .map(type -> new Column(type, rows.size()))
                .toArray(Column[]::new);
        for (int row = 0; row < rows.size(); row++) {
            Row values = rows.get(row);
            if (values.number() == null) {
                columns[0].setNull(row);
            } else {
                columns[0].setLong(row, values.number());
            }
            if (values.text() == null) {
                columns[1].setNull(row);
            } else {
                columns[1].setBytes(row, new Bytes().append(values.text().getBytes(ISO_8859_1)));
            }
            columns[2].setDouble(row, values.real());
        }
        return columns;
    }
}
