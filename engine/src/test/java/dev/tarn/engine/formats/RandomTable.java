package dev.tarn.engine.formats;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of random types and values, as JSON Lines in which each decimal stands between backticks. */
record RandomTable(List<RandomType> types, List<String> marked) {
    private static final List<String> PIECES = List.of("a", "é", "😀", " ", "\\\"", "\\\\", "\\n", "\\u0000", "7", "/");

    /** A type in a script's terms and in DuckDB's. */
    record RandomType(String usql, String duckDb, Function<SplittableRandom, String> value) {
        RandomType orNull() {
            return new RandomType(
                    usql.matches("string|SQL.*|byte\\[]") ? usql : usql + "?",
                    duckDb,
                    random -> random.nextInt(4) == 0 ? "null" : value.apply(random));
        }
    }

    /** DuckDB spells {@code byte[]} in JSON in its own way, so that is left out for it. */
    static RandomTable of(SplittableRandom random, boolean forDuckDb) {
        List<RandomType> types = Stream.generate(() -> type(random, 2, forDuckDb))
                .limit(random.nextInt(1, 7))
                .toList();
        // Few distinct rows make for dictionaries and runs.
        int distinct = random.nextBoolean() ? 3 : 1000;
        long base = random.nextLong();
        List<String> lines = random.ints(random.nextInt(8) == 0 ? 0 : random.nextInt(120), 0, distinct)
                .mapToObj(row -> new SplittableRandom(base + row))
                .map(values -> IntStream.range(0, types.size())
                        .mapToObj(column -> "\"c" + column + "\":"
                                + types.get(column).value().apply(values))
                        .collect(Collectors.joining(",", "{", "}")))
                .toList();
        return new RandomTable(types, lines);
    }

    /** As Tarn would write them. */
    List<String> lines() {
        return marked.stream().map(line -> line.replace("`", "")).toList();
    }

    /** DuckDB takes a bare number in JSON for a double, so it is given its decimals as strings. */
    String forDuckDb() {
        return String.join("\n", marked).replace('`', '"');
    }

    String columns() {
        return IntStream.range(0, types.size())
                .mapToObj(column -> "c" + column + " " + types.get(column).usql())
                .collect(Collectors.joining(", "));
    }

    String duckDbColumns() {
        return IntStream.range(0, types.size())
                .mapToObj(column -> "c" + column + ": '" + types.get(column).duckDb() + "'")
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static RandomType type(SplittableRandom random, int depth, boolean forDuckDb) {
        int choice = random.nextInt(depth == 0 ? 2 : 0, 7);
        RandomType type =
                choice > 1 ? scalar(random, forDuckDb) : collection(choice == 1, type(random, depth - 1, forDuckDb));
        return random.nextBoolean() ? type.orNull() : type;
    }

    private static RandomType collection(boolean isMap, RandomType inner) {
        return new RandomType(
                isMap ? "SQL.MAP<string, " + inner.usql() + ">" : "SQL.ARRAY<" + inner.usql() + ">",
                isMap ? "MAP(VARCHAR, " + inner.duckDb() + ")" : inner.duckDb() + "[]",
                random -> IntStream.range(0, random.nextInt(4))
                        .mapToObj(index -> (isMap ? "\"k" + index + "\":" : "")
                                + inner.value().apply(random))
                        .collect(Collectors.joining(",", isMap ? "{" : "[", isMap ? "}" : "]")));
    }

    private static RandomType scalar(SplittableRandom dice, boolean forDuckDb) {
        int scale = dice.nextInt(12);
        int bits = dice.nextInt(1, 92);
        List<RandomType> types = List.of(
                new RandomType("bool", "BOOLEAN", random -> "" + random.nextBoolean()),
                new RandomType("sbyte", "TINYINT", random -> "" + (byte) random.nextInt()),
                new RandomType("byte", "UTINYINT", random -> "" + random.nextInt(256)),
                new RandomType("short", "SMALLINT", random -> "" + (short) random.nextInt()),
                new RandomType("ushort", "USMALLINT", random -> "" + random.nextInt(65_536)),
                new RandomType("int", "INTEGER", random -> "" + random.nextInt()),
                new RandomType("uint", "UINTEGER", random -> Integer.toUnsignedString(random.nextInt())),
                new RandomType("long", "BIGINT", random -> "" + random.nextLong()),
                new RandomType("ulong", "UBIGINT", random -> Long.toUnsignedString(random.nextLong())),
                new RandomType("float", "FLOAT", random -> random.nextInt(-999, 999) + ".25"),
                new RandomType("double", "DOUBLE", random -> random.nextInt() + ".125"),
                new RandomType(
                        "decimal",
                        "DECIMAL(" + (bits < 50 ? 18 : 38) + ", " + scale + ")",
                        random -> "`"
                                + new BigDecimal(
                                                new BigInteger(bits, new Random(random.nextLong()))
                                                        .multiply(BigInteger.valueOf(random.nextInt(-1, 2))),
                                                scale)
                                        .toPlainString()
                                + "`"),
                new RandomType("DateTime", "TIMESTAMP", RandomTable::time),
                new RandomType(
                        "Guid",
                        "UUID",
                        random -> '"' + new UUID(random.nextLong(), random.nextLong()).toString() + '"'),
                new RandomType("char", "VARCHAR", random -> "\"" + "aé上".charAt(random.nextInt(3)) + "\""),
                new RandomType("string", "VARCHAR", RandomTable::text),
                new RandomType("string", "VARCHAR", RandomTable::text),
                new RandomType(
                        "byte[]",
                        "",
                        random -> '"'
                                + Base64.getEncoder()
                                        .encodeToString(BigInteger.valueOf(random.nextLong())
                                                .toByteArray())
                                + '"'));
        return types.get(dice.nextInt(types.size() - (forDuckDb ? 1 : 0)));
    }

    private static String time(SplittableRandom random) {
        LocalDateTime time = LocalDate.of(1, 1, 1)
                .plusDays(random.nextInt(3_652_059))
                .atStartOfDay()
                .plusSeconds(random.nextInt(86_400))
                .plusNanos(random.nextBoolean() ? 0 : 1000L * random.nextInt(1_000_000));
        return '"' + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + '"';
    }

    private static String text(SplittableRandom random) {
        return random.ints(random.nextInt(12), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining("", "\"", "\""));
    }
}
