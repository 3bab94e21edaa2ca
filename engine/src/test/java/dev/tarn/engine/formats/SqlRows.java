package dev.tarn.engine.formats;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.runtime.ULong;
import dev.tarn.core.scalar.Days;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.core.value.MapKeys;
import dev.tarn.core.value.SqlFormatter;
import dev.tarn.core.value.ValueOrder;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.core.vector.ValueCodec;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random columns of SQL's types, nested ones too, and values for them that favour the ends of their ranges. */
record SqlRows(List<Field> columns, List<List<Expr.Constant>> rows) {
    private static final List<String> SCALARS = List.of(
            "BOOLEAN",
            "TINYINT",
            "SMALLINT",
            "INTEGER",
            "BIGINT",
            "UTINYINT",
            "USMALLINT",
            "UINTEGER",
            "UBIGINT",
            "HUGEINT",
            "FLOAT",
            "DOUBLE",
            "DECIMAL(2,2)",
            "DECIMAL(9,2)",
            "DECIMAL(18,4)",
            "DECIMAL(19,0)",
            "DECIMAL(38,10)",
            "VARCHAR",
            "BLOB",
            "UUID",
            "DATE",
            "TIME",
            "TIMESTAMP",
            "TIMESTAMPTZ",
            "INTERVAL");
    private static final List<String> TEXTS =
            List.of("", " ", "a", "NULL", "x,y", "\"q\"", "it's", "two\nlines", "#", "é日😀", "[{=:}]", "\\", " pad ");
    private static final long FIRST_DAY = -1_000_000;
    private static final long DAYS = 5_000_000;

    /** Only if {@code unlimited} does it give the intervals and the HUGEINTs that Parquet and Avro have no room for. */
    static SqlRows of(long seed, boolean unlimited) {
        var source = new Source(new Random(seed), unlimited);
        List<Field> columns = new ArrayList<>();
        SCALARS.forEach(name -> columns.add(
                new Field("c" + columns.size(), SqlTypes.parse(name).withNullable(source.random.nextBoolean()))));
        IntStream.range(0, 12).forEach(nested -> columns.add(new Field("c" + columns.size(), source.type(4, true))));
        return new SqlRows(
                columns,
                Stream.generate(() -> columns.stream()
                                .map(column -> source.value(column.type()))
                                .toList())
                        .limit(1 + source.random.nextInt(150))
                        .toList());
    }

    /** As a cast spells them, with bars between a row's values. */
    List<String> texts() {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value -> value.absent() ? "null" : SqlFormatter.textOf(value, ZoneOffset.UTC))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    List<String> typeNames() {
        return columns.stream().map(column -> SqlTypes.nameOf(column.type())).toList();
    }

    private record Source(Random random, boolean unlimited) {
        Type type(int levels, boolean mustNest) {
            return switch (levels == 0 ? -1 : random.nextInt(mustNest ? 3 : 5)) {
                case 0 -> Type.listOf(type(levels - 1, false));
                case 1 -> Type.mapOf(type(random.nextInt(4) == 0 ? levels - 1 : 0, false), type(levels - 1, false));
                case 2 ->
                    Type.recordOf(IntStream.rangeClosed(0, random.nextInt(3))
                            .mapToObj(field -> new Field("f" + field, type(levels - 1, false)))
                            .toList());
                default -> SqlTypes.parse(SCALARS.get(random.nextInt(SCALARS.size())));
            };
        }

        Expr.Constant value(Type type) {
            return type.nullable() && random.nextInt(6) == 0 ? Expr.Constant.nullOf(type) : present(type);
        }

        private Expr.Constant present(Type type) {
            if (type.arguments().isEmpty()) {
                return Boxing.constantOf(scalar(type), type);
            }
            List<Expr.Constant> parts = new ArrayList<>();
            var order = new ValueOrder(type.element());
            var keys = new TreeSet<Bytes>((one, other) -> order.compare(one.array(), 0, other.array(), 0));
            for (int count = type.kind() == Kind.RECORD ? 1 : random.nextInt(4); count > 0; count--) {
                if (type.kind() != Kind.MAP) {
                    type.arguments().forEach(part -> parts.add(value(part)));
                    continue;
                }
                Expr.Constant key = present(type.element());
                if (keys.add(encoded(List.of(key)))) {
                    parts.addAll(List.of(key, value(type.arguments().get(1))));
                }
            }
            return Constants.of(type, type.kind() == Kind.MAP ? MapKeys.checked(type, encoded(parts)) : encoded(parts));
        }

        private static Bytes encoded(List<Expr.Constant> parts) {
            var bytes = new Bytes();
            for (Expr.Constant part : parts) {
                var codec = new ValueCodec(part.type());
                if (part.absent()) {
                    codec.appendNull(bytes);
                } else if (part.type().kind().width() == 0) {
                    codec.append(Constants.bytesOf(part), bytes);
                } else {
                    codec.append(Column.canonical(part.type().kind(), part.bits()), bytes);
                }
            }
            return bytes;
        }

        private Object scalar(Type type) {
            Kind kind = type.kind();
            return switch (kind) {
                case BOOL -> random.nextBoolean();
                case FLOAT -> (Object) (float) real();
                case DOUBLE -> (Object) real();
                case ULONG -> new ULong(among(Long.MIN_VALUE, Long.MAX_VALUE));
                case SHORT_DECIMAL, LONG_DECIMAL -> decimal(type);
                case STRING -> TEXTS.get(random.nextInt(TEXTS.size()));
                case BINARY -> new BigInteger(40, random).toByteArray();
                case GUID -> new UUID(random.nextLong(), random.nextLong());
                case DATE -> (Object) among(FIRST_DAY, FIRST_DAY + DAYS);
                case TIME -> (Object) among(0, Days.MICROS_PER_DAY);
                case TIMESTAMP, TIMESTAMP_TZ ->
                    (Object) among(FIRST_DAY * Days.MICROS_PER_DAY, (FIRST_DAY + DAYS) * Days.MICROS_PER_DAY);
                case INTERVAL ->
                    unlimited
                            ? new Interval(
                                    (int) among(Integer.MIN_VALUE, Integer.MAX_VALUE),
                                    (int) among(Integer.MIN_VALUE, Integer.MAX_VALUE),
                                    among(Long.MIN_VALUE, Long.MAX_VALUE))
                            : new Interval(
                                    (int) among(0, 1000),
                                    (int) among(0, 1000),
                                    1000 * among(0, Days.MICROS_PER_DAY / 1000 - 1));
                default -> (Object) among(kind.least(), kind.greatest());
            };
        }

        private double real() {
            double[] special = {
                0,
                1.5,
                -1e20,
                Double.NaN,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY,
                Double.MIN_VALUE,
                Double.MAX_VALUE
            };
            return random.nextBoolean()
                    ? special[random.nextInt(special.length)]
                    : random.nextInt(-99_999, 99_999) / 100.0;
        }

        private BigDecimal decimal(Type type) {
            BigInteger limit = unlimited && type.isLike(Type.HUGEINT)
                    ? BigInteger.TWO.pow(127)
                    : BigInteger.TEN.pow(type.precision());
            BigInteger size = random.nextInt(4) == 0
                    ? limit.subtract(BigInteger.ONE)
                    : new BigInteger(random.nextInt(130), random).mod(limit);
            return new BigDecimal(random.nextBoolean() ? size : size.negate(), type.scale());
        }

        private long among(long least, long greatest) {
            return switch (random.nextInt(5)) {
                case 0 -> least;
                case 1 -> greatest;
                case 2 -> Math.max(least, random.nextInt(5) - 2);
                default -> random.nextLong(least, greatest);
            };
        }
    }
}
