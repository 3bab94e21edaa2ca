package dev.tarn.planner.sql.statement;

import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.SqlTypes;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.parser.Span;
import dev.tarn.parser.grammar.SqlParser;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.sql.query.Relation;
import dev.tarn.planner.sql.query.Tables;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the query of SUMMARIZE, in which the rows are the only table. One pass gives each measure as a list, with an element for each column. */
record ColumnSummary(Relation rows) implements Tables {
    private static final Set<Kind> TIMES = EnumSet.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);

    /** The expression has {@code %s} for the column. */
    private record Measure(String name, String expression, String type, Predicate<Kind> applies) {}

    private static final List<Measure> MEASURES = List.of(
            new Measure("min", "min(%s)", "VARCHAR", kind -> true),
            new Measure("max", "max(%s)", "VARCHAR", kind -> true),
            new Measure("approx_unique", "approx_count_distinct(%s)", "BIGINT", kind -> true),
            new Measure("avg", "avg(%s)", "VARCHAR", ColumnSummary::isQuantity),
            new Measure("std", "stddev(%s)", "VARCHAR", ColumnSummary::isNumber),
            new Measure("q25", "approx_quantile(%s, 0.25)", "VARCHAR", ColumnSummary::isQuantity),
            new Measure("q50", "approx_quantile(%s, 0.5)", "VARCHAR", ColumnSummary::isQuantity),
            new Measure("q75", "approx_quantile(%s, 0.75)", "VARCHAR", ColumnSummary::isQuantity),
            new Measure("count", "count(*)", "BIGINT", kind -> true),
            new Measure(
                    "null_percentage", "100 * (1 - count(%s) / nullif(count(*), 0))", "DECIMAL(9,2)", kind -> true));

    private static boolean isNumber(Kind kind) {
        return kind.isNumeric() || kind.isFixedDecimal();
    }

    private static boolean isQuantity(Kind kind) {
        return isNumber(kind) || TIMES.contains(kind);
    }

    Relation compile(ScriptScope scope, Span span) {
        Map<String, String> lists = new LinkedHashMap<>();
        List<Field> columns = rows.fields();
        lists.put("column_name", list(column -> literal(columns.get(column).name())));
        lists.put(
                "column_type",
                list(column -> literal(SqlTypes.nameOf(columns.get(column).type()))));
        for (Measure measure : MEASURES) {
            lists.put(
                    measure.name(),
                    list(column -> "CAST(%s AS %s)"
                            .formatted(
                                    measure.applies()
                                                    .test(columns.get(column)
                                                            .type()
                                                            .kind())
                                            ? measure.expression().replace("%s", "c" + column)
                                            : "NULL",
                                    measure.type())));
        }
        String query = "SELECT %s\nFROM (SELECT %s FROM summarized), range(1, %d) AS places(place) ORDER BY place"
                .formatted(
                        lists.keySet().stream()
                                .map(name -> "all_" + name + "[place] AS " + name)
                                .collect(Collectors.joining(", ")),
                        lists.entrySet().stream()
                                .map(list -> list.getValue() + " AS all_" + list.getKey())
                                .collect(Collectors.joining(",\n")),
                        columns.size() + 1);
        return scope.compiler(this, span).compile(scope.parse("SUMMARIZE", query));
    }

    private String list(IntFunction<String> ofColumn) {
        return IntStream.range(0, rows.names().size()).mapToObj(ofColumn).collect(Collectors.joining(",\n", "[", "]"));
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    @Override
    public Relation named(List<String> name, Span span) {
        List<Integer> columns = Plan.leading(rows.names().size());
        return new Relation(
                Algebra.pick(rows.plan(), columns),
                columns.stream().map(column -> "c" + column).toList());
    }

    @Override
    public Relation described(SqlParser.DescriptionContext description) {
        throw new IllegalStateException("a summary describes nothing");
    }

    @Override
    public Relation files(String path, Span span) {
        throw new IllegalStateException("a summary reads no file");
    }

    @Override
    public Relation function(String name, List<Argument> arguments, Span span) {
        throw new IllegalStateException("a summary calls no " + name);
    }
}
