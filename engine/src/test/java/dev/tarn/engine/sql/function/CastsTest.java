package dev.tarn.engine.sql.function;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Coercion;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CastsTest {
    private static final String NUMBERS =
            "0|-0|+7| 12 |007|1_000|1__0|0x1F|0b11|-0x1|1.5|-2.5|.5|5.|.|1e2|1E-1|1e|1.005|127.5|255|-129|4294967296|18446744073709551615"
                    + "|99999999999999999999999999999999999999|1e39|1e999|nan|-Inf|infinity|1d|1 2|-||true|F|yes| t|é";
    private static final String TIMES =
            "2020-01-02|2020/1/2| 20-1-2|2020-02-30|20200102|0044-03-15 (BC)|12345-01-01|epoch|2020-01-02T03:04|2020-01-02 03:04:05.1234567"
                    + "|2021-03-28 02:30:00|2021-10-31 02:30:00|2020-01-02 24:00:00|2020-01-02 25:00:00|2020-01-02 23:04:05Z|2020-01-02 23:04:05-0330"
                    + "|2020-01-02 23:04:05 Asia/Tokyo|2020-01-02 03|2020-01-02x|3:04|03:04:05.678|03:04:05+02|24:00:00|03:60:00|";
    private static final String INTERVALS =
            "1 day|2 DAYS 3 hours|1y 2mons|-1 week -00:00:01.5|1.55 years|1.55 quarters|1.55 months|1.5 days|0.25 ms|3 decades ago|@ 5 min|90|100:00:00|1 dow|day|1 day 1|9999999999 days|";
    private static final String NESTED =
            "[]|[ ]|[1, NULL,null]|[1,x]|[a b , \"c,d\", 'e\\'f', \"null\", [x,y], ,]|[1|[[1], [], NULL]|{}|{a: 1, \"b\": x y}|{b: NULL}|{c: 1}|{a: x}|(1, x)|{a=1, b=null}|{a=x}|1|";

    private static Stream<Call> casts(Domain from, Type to) {
        String type = SqlTypes.nameOf(to);
        return Stream.of(
                new Call(
                        "CAST($1 AS " + type + ")",
                        List.of(from),
                        (binder, values) -> binder.cast(values.get(0).value(), to)),
                new Call(
                        "TRY_CAST($1 AS " + type + ")",
                        List.of(from),
                        (binder, values) -> binder.tryCast(values.get(0).value(), to)));
    }

    private static Stream<Call> casts(List<Domain> sources, List<Domain> targets) {
        return sources.stream().flatMap(from -> targets.stream().flatMap(to -> casts(from, to.type())));
    }

    private static List<Domain> typesWhere(Predicate<Type> test) {
        return Domain.ofEveryType().stream()
                .filter(domain -> test.test(domain.type()))
                .toList();
    }

    private static boolean isNumber(Type type) {
        return Coercion.isNumber(type) || type.kind() == Kind.BOOL;
    }

    private static void assertAgree(Stream<Call> calls) throws SQLException {
        try (var check = new FunctionCheck("Europe/Oslo")) {
            // DuckDB makes .001 of true, and refuses 1E-1, in a decimal with no whole digit.
            check.assertAgree(calls, found -> found.sql().matches(".*'(true|1E-1)'.*AS DECIMAL\\(3,3\\)\\)"));
        }
    }

    @Test
    void numbersConvertAsInDuckDb() throws SQLException {
        assertAgree(casts(typesWhere(CastsTest::isNumber), typesWhere(CastsTest::isNumber)));
    }

    @Test
    void otherTypesConvertAsInDuckDb() throws SQLException {
        List<Domain> moments = Domain.ofEach("DATE", "TIMESTAMP", "TIMESTAMPTZ");
        List<Domain> lists = Domain.ofEach("INTEGER[]", "VARCHAR[]");
        List<Domain> blobs = Domain.ofEach("BLOB", "UUID");
        assertAgree(Stream.of(
                        casts(moments, moments),
                        casts(lists, lists),
                        casts(blobs, blobs),
                        casts(Domain.of("TIMESTAMP"), Type.TIME),
                        casts(Domain.of("DOUBLE[][]"), SqlTypes.parse("TINYINT[][]")),
                        casts(Domain.of("MAP(VARCHAR, INTEGER)"), SqlTypes.parse("MAP(INTEGER, BOOLEAN)")),
                        Stream.of("STRUCT(b INTEGER, c DATE, A DOUBLE)", "STRUCT(c INTEGER)", "MAP(VARCHAR, VARCHAR)")
                                .flatMap(to -> casts(Domain.of("STRUCT(a INTEGER, b VARCHAR)"), SqlTypes.parse(to))))
                .flatMap(calls -> calls));
    }

    @Test
    void everyTypeHasDuckDbsText() throws SQLException {
        assertAgree(casts(Domain.ofEveryType(), Domain.ofEach("VARCHAR")));
    }

    @Test
    void textIsReadAsInDuckDb() throws SQLException {
        assertAgree(Stream.of(
                        casts(List.of(Domain.of("VARCHAR", NUMBERS)), typesWhere(CastsTest::isNumber)),
                        casts(
                                List.of(Domain.of("VARCHAR", TIMES)),
                                Domain.ofEach("DATE", "TIME", "TIMESTAMP", "TIMESTAMPTZ")),
                        casts(List.of(Domain.of("VARCHAR", INTERVALS)), Domain.ofEach("INTERVAL")),
                        casts(
                                List.of(
                                        Domain.of(
                                                "VARCHAR",
                                                "a\\x00\\xfF|\\x4|\\n|é|{a-0eebc999c0b4ef8bb6d6bb9bd380A11}|a0eebc999c0b4ef8bb6d6bb9bd380a1")),
                                Domain.ofEach("BLOB", "UUID")),
                        casts(
                                List.of(Domain.of("VARCHAR", NESTED)),
                                typesWhere(type -> !type.arguments().isEmpty())))
                .flatMap(calls -> calls));
    }
}
