package dev.tarn.engine.sql.function;

import static java.util.Map.entry;

import dev.tarn.core.function.SqlSignature;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.functions.sql.nested.ListAggregates;
import dev.tarn.functions.sql.nested.ListBuilders;
import dev.tarn.functions.sql.nested.ListOrders;
import dev.tarn.functions.sql.nested.ListSearches;
import dev.tarn.functions.sql.nested.MapFunctions;
import dev.tarn.functions.sql.nested.Subscripts;
import dev.tarn.functions.sql.nested.Vectors;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NestedFunctionsTest {
    private static final String FIRST_OF_EACH =
            "list_filter(%1$s, lambda x, place: list_position(%1$s, x) = place AND %2$s)";

    /** DuckDB gives a set's elements in no fixed order. */
    private static final Map<String, String> SPELLINGS = Map.ofEntries(
            entry("list_distinct/1", FIRST_OF_EACH.formatted("$1", "x IS NOT NULL")),
            entry("list_intersect/2", FIRST_OF_EACH.formatted("$1", "list_contains(list_intersect($1, $2), x)")),
            entry(
                    "array_except/2",
                    "CASE WHEN $2 IS NOT NULL THEN " + FIRST_OF_EACH.formatted("$1", "list_position($2, x) IS NULL")
                            + " END"),
            entry("array_union/2", FIRST_OF_EACH.formatted("($1 || $2)", "true")),
            entry("$element/2", "$1[$2]"),
            entry("array_compact/1", "list_filter($1, lambda x: x IS NOT NULL)"),
            entry(
                    "array_remove/2",
                    "CASE WHEN $2 IS NOT NULL THEN list_filter($1, lambda x: x IS DISTINCT FROM $2) END"),
            entry("array_repeat/2", "repeat([$1], $2)"),
            entry("reverse/1", "list_reverse($1)"),
            entry(
                    "slice/3",
                    "CASE WHEN len($1) + $2 + $3 IS NULL THEN NULL WHEN $2 = 0 OR $3 < 0 THEN $1[:('bad' || $2)::INTEGER] WHEN -$2 > len($1) THEN [] ELSE $1[$2:][:$3] END"),
            entry("sequence/2", "generate_series($1, $2, CASE WHEN $1 <= $2 THEN 1 ELSE -1 END)"),
            entry("sequence/3", "generate_series($1, $2, $3)"),
            entry("sort_array/1", "list_sort($1, 'ASC', 'NULLS FIRST')"),
            entry(
                    "sort_array/2",
                    "CASE WHEN $2 THEN list_sort($1, 'ASC', 'NULLS FIRST') WHEN NOT $2 THEN list_reverse_sort($1) END"),
            entry("list_string_agg/2", "list_aggregate($1, 'string_agg', $2)"),
            entry("list_var_samp/1", ""),
            entry("list_stddev_samp/1", ""));

    private static final List<Domain> ELEMENTS = List.of(
            Domain.of("INTEGER", "1|2|5"),
            Domain.of("VARCHAR", "|a|ab"),
            Domain.of("DOUBLE[]", "[]|[nan]|[1]"),
            Domain.of("INTERVAL", "30 days|1 day"));
    private static final List<Domain> LISTS = List.of(
            Domain.of("INTEGER[]", "[]|[1]|[NULL]|[2, NULL, 1, 1, 2]|[5, -3, 2, 2]"),
            Domain.of("VARCHAR[]"),
            Domain.of("DOUBLE[][]"),
            Domain.of("INTERVAL[]", "[1 month, 24 hours]|[2 days]"));

    private static List<Domain> domainsOf(SqlSignature function, Field parameter) {
        String type = SqlTypes.nameOf(parameter.type());
        String name = function.names().get(0);
        if (name.equals("list_sum") || name.equals("list_median")) {
            return List.of(
                    LISTS.get(0),
                    Domain.of("DECIMAL(3,1)[]", "[]|[1.5, 2]|[-1.5, -2, NULL]|[3, 1, 2]"),
                    Domain.of("DOUBLE[]", "[0.1, 0.2, 4]|[nan, 1]"));
        }
        return switch (parameter.name()) {
            case "order" -> List.of(Domain.constants(type, "asc|DESC"));
            case "nulls" -> List.of(Domain.constants(type, "NULLS FIRST|nulls last"));
            case "name" -> List.of(Domain.constants(type, name.equals("list_aggregate") ? "max|string_agg" : "a|B|c"));
            case "dimension" -> List.of(Domain.constants(type, "1|2"));
            case "step" -> List.of(Domain.of(type, name.equals("list_slice") ? "1|2|-1|-3" : "0|1|2|-1|-3"));
            case "argument" -> List.of(Domain.constants("VARCHAR", "-"));
            case "separator" -> List.of(Domain.constants(type, "-"));
            default ->
                switch (type) {
                    case "T", "ANY" -> parameter.name().equals("list") ? LISTS : ELEMENTS;
                    case "T[]", "ANY[]" -> LISTS;
                    case "T[][]" -> List.of(Domain.of("DOUBLE[][]"));
                    case "K[]" -> List.of(Domain.of("VARCHAR[]", "[]|[a]|[a, b]|[a, a]|[a, NULL]"));
                    case "V[]" -> List.of(Domain.of("INTEGER[]"));
                    case "K" -> List.of(Domain.of("VARCHAR", "a|b|c"));
                    case "V" -> List.of(ELEMENTS.get(0));
                    case "MAP(K, V)" -> List.of(Domain.of("MAP(VARCHAR, INTEGER)", "{}|{a=1}|{a=2, b=NULL}"));
                    case "STRUCT[]" ->
                        List.of(
                                Domain.of(
                                        "STRUCT(k INTEGER, v VARCHAR)[]",
                                        "[]|[{k: 1, v: a}, {k: 2, v: NULL}]|[{k: 1, v: a}, {k: 1, v: b}]|[NULL]|[{k: NULL, v: a}]"));
                    case "BIGINT", "INTEGER" -> List.of(Domain.of(type, "0|1|2|4|9|-1|-2|-9"));
                    case "BIGINT[]" -> List.of(Domain.of(type, "[]|[2, 1, 2]|[0, -1, 9]|[NULL]"));
                    case "BOOLEAN[]" -> List.of(Domain.of(type, "[]|[true]|[false, true, true]|[NULL, true]"));
                    case "DOUBLE[]" ->
                        List.of(Domain.of(
                                type,
                                function.parameters().size() == 2
                                        ? "[0, 0]|[1, 2]|[0.5, -4]"
                                        : "[]|[0.5, -4, 7]|[1, NULL]"));
                    default -> List.of(Domain.of(parameter.type()));
                };
        };
    }

    @Test
    void listsAndMapsAreDuckDbs() throws SQLException {
        try (var check = new FunctionCheck("UTC")) {
            check.assertAgree(
                    new RegistryCalls(SPELLINGS, NestedFunctionsTest::domainsOf)
                            .of(
                                    Subscripts.class,
                                    ListBuilders.class,
                                    ListSearches.class,
                                    ListOrders.class,
                                    ListAggregates.class,
                                    Vectors.class,
                                    MapFunctions.class),
                    found -> found.ours().isNear(found.theirs())
                            || found.ours()
                                    .agreesWith(new Outcome(
                                            found.theirs()
                                                    .type()
                                                    .replace("TUPLE", "STRUCT")
                                                    .replace("\"", ""),
                                            found.theirs().text())));
        }
    }
}
