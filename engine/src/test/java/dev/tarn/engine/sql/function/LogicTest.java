package dev.tarn.engine.sql.function;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.logic.Conditionals;
import dev.tarn.functions.sql.logic.GreatestAndLeast;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogicTest {
    private static final Map<String, String> COMPARISONS = Map.of(
            "=",
            "$1 = $2",
            "<>",
            "$1 <> $2",
            "<",
            "$1 < $2",
            "<=",
            "$1 <= $2",
            ">",
            "$1 > $2",
            ">=",
            "$1 >= $2",
            "$is_distinct",
            "$1 IS DISTINCT FROM $2",
            "$is_not_distinct",
            "$1 IS NOT DISTINCT FROM $2");
    private static final List<Domain> KINDS = Domain.ofEach(
            "BOOLEAN",
            "INTEGER",
            "UBIGINT",
            "FLOAT",
            "DECIMAL(38,10)",
            "VARCHAR",
            "BLOB",
            "UUID",
            "INTERVAL",
            "VARCHAR[]");

    private static void assertAgree(Stream<Call> calls) throws SQLException {
        try (var check = new FunctionCheck("Europe/Oslo")) {
            // DuckDB's sort keys and its greatest tell equal intervals apart, though its comparisons do not.
            check.assertAgree(
                    calls,
                    found -> found.sql().matches("(create_sort_key|\"greatest|\"least).*'(24 hours|30 days)'.*"));
        }
    }

    @Test
    void everyTypeComparesAsInDuckDb() throws SQLException {
        assertAgree(Domain.ofEveryType().stream()
                .flatMap(type -> Stream.of("=", "<", ">=", "$is_distinct")
                        .map(name -> Call.of(name, COMPARISONS.get(name), List.of(type, type)))));
    }

    @Test
    void aColumnAndAConstantOfAnotherTypeCompareAsInDuckDb() throws SQLException {
        Stream<List<Domain>> pairs = Stream.of(
                List.of(Domain.of("DOUBLE"), Domain.constants("DOUBLE", "0.5|nan")),
                List.of(Domain.constants("DOUBLE", "0.5|nan"), Domain.of("FLOAT")),
                List.of(Domain.of("TINYINT"), Domain.constants("DECIMAL(5,1)", "7|6.5|128")),
                List.of(Domain.of("BIGINT"), Domain.constants("DOUBLE", "12|9007199254740992")),
                List.of(Domain.of("DECIMAL(4,2)"), Domain.constants("DECIMAL(9,3)", "12.35|12.345")),
                List.of(Domain.of("DATE"), Domain.constants("TIMESTAMP", "2020-01-31|2020-01-31 00:00:01")),
                List.of(Domain.of("TIMESTAMP"), Domain.constants("TIMESTAMPTZ", "2021-10-31 00:30:00Z")),
                List.of(Domain.of("VARCHAR", "1|01|1.4|x"), Domain.constants("INTEGER", "1")));
        assertAgree(pairs.flatMap(pair -> COMPARISONS.entrySet().stream()
                .map(comparison -> Call.of(comparison.getKey(), comparison.getValue(), pair))));
    }

    @Test
    void inAndBetweenHaveThreeValues() throws SQLException {
        assertAgree(KINDS.stream().flatMap(type -> {
            List<Domain> constants = type.texts().stream()
                    .map(text -> new Domain(type.type(), Collections.singletonList(text), true))
                    .toList();
            Domain last = constants.get(constants.size() - 2);
            Domain absent = constants.get(constants.size() - 1);
            return Stream.of(
                    Call.of("$between", "$1 BETWEEN $2 AND $3", List.of(type, type, type)),
                    Call.of("$in", "$1 IN ($2, $3, $4)", List.of(type, constants.get(1), type, last)),
                    Call.of("$in", "$1 IN ($2, $3, $4)", List.of(type, constants.get(0), last, absent)));
        }));
    }

    @Test
    void logicHasThreeValues() throws SQLException {
        assertAgree(Domain.ofEach("BOOLEAN", "TINYINT").stream()
                .flatMap(type -> Stream.concat(
                        Map.of("$and", "$1 AND $2", "$or", "$1 OR $2").entrySet().stream()
                                .map(sql -> Call.of(sql.getKey(), sql.getValue(), List.of(type, type))),
                        Map.of(
                                        "$not",
                                        "NOT $1",
                                        "$is_true",
                                        "$1 IS TRUE",
                                        "$is_false",
                                        "$1 IS FALSE",
                                        "$is_null",
                                        "$1 IS NULL",
                                        "$is_not_null",
                                        "$1 IS NOT NULL")
                                .entrySet()
                                .stream()
                                .map(sql -> Call.of(sql.getKey(), sql.getValue(), List.of(type))))));
    }

    @Test
    void conditionalsAreDuckDbs() throws SQLException {
        Map<String, String> spellings = Map.of(
                "if/2",
                "if($1, $2, NULL)",
                "nvl2/3",
                "if($1 IS NULL, $3, $2)",
                "coalesce/3",
                "coalesce($1, $2, $3)",
                "ifnull/2",
                "ifnull($1, $2)",
                "try/1",
                "",
                "error/1",
                "");
        assertAgree(new RegistryCalls(
                        spellings,
                        (function, parameter) ->
                                parameter.name().equals("condition") ? Domain.ofEach("BOOLEAN") : KINDS)
                .of(Conditionals.class, GreatestAndLeast.class));
    }

    @Test
    void mixedTypesMeetAsInDuckDb() throws SQLException {
        List<Domain> types = Domain.ofEach(
                "BOOLEAN",
                "UTINYINT",
                "INTEGER",
                "UBIGINT",
                "HUGEINT",
                "DECIMAL(3,3)",
                "DECIMAL(18,0)",
                "DECIMAL(38,10)",
                "FLOAT",
                "DATE",
                "TIMESTAMPTZ");
        assertAgree(types.stream()
                .flatMap(one -> types.stream()
                        .limit(types.indexOf(one))
                        .map(other -> Call.of("coalesce", "coalesce($1, $2)", List.of(one, other)))));
    }

    @Test
    void sortKeysSortAsDuckDbsDo() throws SQLException {
        assertAgree(Domain.ofEveryType().stream()
                .flatMap(type -> Stream.of(false, true).map(reversed -> {
                    String order = reversed ? "'DESC NULLS FIRST'" : "'ASC NULLS LAST'";
                    Expr flag = Expr.Constant.of(reversed);
                    return new Call(
                            "create_sort_key($1, " + order + ") < create_sort_key($2, " + order + ")",
                            List.of(type, type),
                            (binder, values) -> binder.call(
                                    "<",
                                    binder.call("$sort_key", values.get(0).value(), flag, flag),
                                    binder.call("$sort_key", values.get(1).value(), flag, flag)));
                })));
    }
}
