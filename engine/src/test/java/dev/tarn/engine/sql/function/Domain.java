package dev.tarn.engine.sql.function;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values to try as an argument, as text that is cast to the type.
 *
 * @param isConstant whether each value is written into the call, and never comes from a column
 */
record Domain(Type type, List<@Nullable String> texts, boolean isConstant) {
    private static final String SEPARATOR = "|";

    private static final Map<String, String> EDGES = Map.ofEntries(
            entry("BOOLEAN", "true|false"),
            entry("TINYINT", "0|1|-1|7|-25|127|-128"),
            entry("SMALLINT", "0|1|-1|7|-250|32767|-32768"),
            entry("INTEGER", "0|1|-1|2|-7|31|155|2147483647|-2147483648"),
            entry("BIGINT", "0|1|-1|12|-18|63|3037000500|9007199254740993|9223372036854775807|-9223372036854775808"),
            entry("UTINYINT", "0|1|7|128|255"),
            entry("USMALLINT", "0|1|15|256|65535"),
            entry("UINTEGER", "0|1|31|65536|4294967295"),
            entry("UBIGINT", "0|1|63|4294967296|9223372036854775808|18446744073709551615"),
            entry(
                    "HUGEINT",
                    "0|1|-1|-25|126|-9223372036854775808|18446744073709551615|-99999999999999999999999999999999999999"
                            + "|170141183460469231731687303715884105727|-170141183460469231731687303715884105728"),
            entry("FLOAT", "0|1|-1|0.1|2.5|-3.5|1302.90625|16777216|3.4e38|1e-40|inf|-inf|nan"),
            entry(
                    "DOUBLE",
                    "0|1|-1|0.5|2.5|-3.5|0.285|127.5|-1234.5678|1e15|9223372036854775808|1.7e308|5e-324|inf|-inf|nan"),
            entry("DECIMAL(4,2)", "0|1|-0.05|2.5|-3.5|12.35|99.99|-99.99"),
            entry("DECIMAL(3,3)", "0|0.5|-0.005|0.999"),
            entry("DECIMAL(18,0)", "0|-1|25|1000000000|999999999999999999"),
            entry("DECIMAL(18,6)", "0|1|-2.5|0.000001|123456.654321|-999999999999.999999"),
            entry(
                    "DECIMAL(38,10)",
                    "0|1|-2.5|0.0000000005|922337203.6854775808|-123456789012345.5|9999999999999999999999999999.9999999999"),
            entry("VARCHAR", "|a|A|ab| a b |é|日本語|😀|1|a,'b\\"),
            entry("BLOB", "|a|ab|\\x00|a\\x00\\x01|\\xFF\\x5C|0123456789abcdef"),
            entry(
                    "UUID",
                    "00000000-0000-0000-0000-000000000000|80000000-0000-0000-0000-000000000001|00000000-8000-8000-8000-000000000000|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"),
            entry(
                    "DATE",
                    "1970-01-01|1969-12-31|2000-02-29|2020-01-31|2021-01-03|2021-03-28|2024-12-30|2001-01-01|0001-01-01|9999-12-31"),
            entry("TIME", "00:00:00|00:00:00.000001|01:02:03.4|12:00:00|23:59:59.999999"),
            entry(
                    "TIMESTAMP",
                    "1970-01-01|1969-12-31 23:59:59.9996|2000-02-29 12:00:00|2020-01-31 13:14:15.678901|2021-02-28 13:00:00|2021-01-03 00:00:00.0005"
                            + "|2021-03-28 02:30:00|2021-10-31 02:30:00|0001-01-01|9999-12-31 23:59:59.999999"),
            entry(
                    "TIMESTAMP WITH TIME ZONE",
                    "1970-01-01 00:00:00Z|1969-12-31 23:59:59.9996Z|2020-01-31 23:14:15.678901Z|2021-02-28 01:30:00Z|2021-03-27 01:30:00Z"
                            + "|2021-03-28 01:00:00Z|2021-10-30 00:45:00Z|2021-10-31 00:30:00Z|2021-10-31 01:30:00Z|2100-07-01 12:00:00Z"),
            entry(
                    "INTERVAL",
                    "0 days|1 day|24 hours|1 month|30 days|-1 month 1 day|1 year 5 months 20 days 05:06:07.0089|-90 minutes|-14 months -1 us|-2 days 1500 us"),
            entry("INTEGER[]", "[]|[1]|[1, 2]|[1, NULL]|[NULL]|[-3, 2, 2]"),
            entry("VARCHAR[]", "[]|['']|[a, b]|[ab]|[a, NULL]|['1', 'x, y']"),
            entry("DOUBLE[][]", "[]|[[]]|[[nan], [1]]|[[inf, 0]]|[NULL, [-1.5]]"),
            entry(
                    "STRUCT(a INTEGER, b VARCHAR)",
                    "{a: 1, b: x}|{a: 1, b: NULL}|{a: NULL, b: '2'}|{a: -1, b: ''}|{a: NULL, b: NULL}"),
            entry("MAP(VARCHAR, INTEGER)", "{}|{a=1}|{a=1, b=NULL}|{a=2}|{1=1, 2=3}"));

    /** The edge values of a type, and null. */
    static Domain of(String type) {
        return of(SqlTypes.parse(type));
    }

    static Domain of(Type type) {
        String name = SqlTypes.nameOf(type);
        return of(name, requireNonNull(EDGES.get(name), () -> "There are no edge values of " + name));
    }

    /** The values, with bars between them, and null. */
    static Domain of(String type, String values) {
        List<@Nullable String> texts = new ArrayList<>(constants(type, values).texts());
        texts.add(null);
        return new Domain(SqlTypes.parse(type), texts, false);
    }

    static Domain constants(String type, String values) {
        return new Domain(SqlTypes.parse(type), Arrays.asList(values.split(Pattern.quote(SEPARATOR), -1)), true);
    }

    static List<Domain> ofEach(String... types) {
        return Arrays.stream(types).map(Domain::of).toList();
    }

    static List<Domain> ofEveryType() {
        return EDGES.keySet().stream().sorted().map(Domain::of).toList();
    }

    String sql(int index) {
        String text = texts.get(index);
        return "CAST(" + (text == null ? "NULL" : "'" + text.replace("'", "''") + "'") + " AS " + SqlTypes.nameOf(type)
                + ")";
    }

    Expr.Constant value(int index, Binder binder) {
        String text = texts.get(index);
        return text == null ? Expr.Constant.nullOf(type) : (Expr.Constant) binder.cast(Expr.Constant.of(text), type);
    }
}
