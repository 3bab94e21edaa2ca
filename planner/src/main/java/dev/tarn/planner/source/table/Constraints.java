package dev.tarn.planner.source.table;

import com.google.common.base.Suppliers;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Type;
import dev.tarn.planner.catalog.TableDefinition;
import dev.tarn.planner.csharp.Nulls;
import dev.tarn.planner.job.JobSetting;
import dev.tarn.planner.source.Violations;
import dev.tarn.planner.sql.CheckCompiler;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;

/** A table's NOT NULL and CHECK, as tests of rows that have its columns. */
public record Constraints(Table table, JobSetting job, RelOptCluster cluster) {
    /** Each is true or fails. The values have the table's types, except that any may be null. */
    public List<Expr> testsOf(List<Expr> values, Violations violations) {
        List<Expr> tests = new ArrayList<>();
        List<String> names = table.definition().names();
        Supplier<Expr> row = Suppliers.memoize(() -> violations.rowText(names, values));
        List<Integer> required = Plan.leading(names.size()).stream()
                .filter(column -> values.get(column).type().nullable() && !table.allowsNull(column))
                .toList();
        if (!required.isEmpty()) {
            tests.add(violations.unless(
                    Expr.allOf(required.stream()
                            .map(values::get)
                            .map(Nulls::isNotNull)
                            .toList()),
                    Violations.joined(
                            "A null cannot go into the column '",
                            nameOfNull(required, values),
                            "' of " + table.key() + ", which is NOT NULL. The row is ",
                            row.get(),
                            "."),
                    "Give each row a value, or leave such rows out."));
        }
        for (TableDefinition.Check check : table.definition().checks()) {
            Expr condition = conditionOf(check, values);
            List<Integer> read = condition.inputs().stream().boxed().toList();
            List<Integer> shown = Stream.concat(read.stream(), Plan.leading(names.size()).stream())
                    .distinct()
                    .toList();
            tests.add(violations.unless(
                    violations.binder().call("$is_distinct", condition, Expr.Constant.of(false)),
                    Violations.joined(
                            "A row breaks " + describe(check) + " of " + table.key() + ": ",
                            violations.rowText(Plan.select(names, shown), Plan.select(values, shown)),
                            "."),
                    "Correct such rows, or leave them out."));
        }
        return tests;
    }

    /** Of the first of these columns that is null. One must be. */
    private Expr nameOfNull(List<Integer> columns, List<Expr> values) {
        if (columns.size() == 1) {
            return Expr.Constant.of(table.definition().names().get(columns.get(0)));
        }
        List<Integer> first = columns.subList(0, columns.size() / 2);
        return new Expr.Apply(
                Op.CONDITIONAL,
                Type.STRING,
                Expr.allOf(first.stream().map(values::get).map(Nulls::isNotNull).toList()),
                nameOfNull(columns.subList(first.size(), columns.size()), values),
                nameOfNull(first, values));
    }

    public static String describe(TableDefinition.Check check) {
        return (check.name().isEmpty() ? "" : "the constraint " + check.name() + ", ") + "CHECK (" + check.condition()
                + ")" + (check.name().isEmpty() ? "" : ",");
    }

    /** The numbers of the columns that it reads. */
    public BitSet columnsOf(TableDefinition.Check check) {
        return conditionOf(
                        check,
                        Plan.columnsOf(table.columns().stream().map(Field::type).toList()))
                .inputs();
    }

    private Expr conditionOf(TableDefinition.Check check, List<Expr> values) {
        Map<String, Expr> columns = new LinkedHashMap<>();
        for (int column : Plan.leading(table.columns().size())) {
            table.columnIn(check.generation(), column).ifPresent(then -> columns.put(then.name(), values.get(column)));
        }
        return new CheckCompiler(job, cluster).compile(table.key().toString(), check.condition(), columns);
    }
}
