package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.aggregate.Exprs;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.AggregateRel;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.UnnestRel;
import dev.tarn.planner.algebra.ValuesRel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Plans several groupings in one pass. Each row is repeated for each set, with the set's number and with nulls for the keys
 * that the set lacks. If it can be, that is done to the states of a partial aggregate by all the keys, which are far fewer.
 */
record GroupingSets(Binder binder, RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets) {
    static boolean isGrouping(String name) {
        return name.equals("grouping") || name.equals("grouping_id");
    }

    RelNode group(List<AggregateUse> uses) {
        List<Expr> keyColumns = Plan.select(Algebra.columns(input), keys.asList());
        List<Expr> keyValues = keyColumns.stream().map(Expr::asKey).toList();
        var windows = new WindowColumns(binder, Algebra.width(input) + 1);
        boolean padded = sets.stream().anyMatch(ImmutableBitSet::isEmpty);
        var rows = new GroupRows(keysOfSet(keyValues, Algebra.width(input)), windows, padded);

        Expr set = new Expr.Input(keyColumns.size(), Type.LONG);
        List<Expr> results = new ArrayList<>();
        for (Expr key : keyColumns) {
            int index = results.size();
            results.add(
                    key.type().kind().hasEqualForms()
                            ? inSet(index, rows.aggregate(AggregateCall.Function.MAX, false, key), set)
                            : new Expr.Input(index, rows.keys.get(index).type()));
        }
        uses.forEach(use -> results.add(isGrouping(use.name()) ? grouping(use, set) : rows.add(binder, use)));

        int keyCount = rows.keys.size();
        RelNode repeated = windows.isEmpty()
                ? repeatedStates(keyValues, rows)
                : Algebra.compute(windows.build(repeated(input)), concat(rows.keys, rows.values()));
        List<AggregateCall> calls =
                windows.isEmpty() ? AggregateCall.merging(rows.calls(), keyCount) : callsAfter(keyCount, rows);
        return Algebra.compute(
                AggregateRel.of(
                        padded ? padded(repeated) : repeated,
                        ImmutableBitSet.range(keyCount),
                        calls,
                        false,
                        binder.site()),
                results);
    }

    private RelNode repeatedStates(List<Expr> keyValues, GroupRows rows) {
        int keyCount = keyValues.size();
        RelNode states = AggregateRel.of(
                Algebra.compute(input, concat(keyValues, rows.values())),
                ImmutableBitSet.range(keyCount),
                callsAfter(keyCount, rows),
                true,
                binder.site());
        List<Expr> columns = Algebra.columns(states);
        return Algebra.compute(
                repeated(states),
                concat(
                        keysOfSet(columns.subList(0, keyCount), columns.size()),
                        columns.subList(keyCount, columns.size())));
    }

    private static List<AggregateCall> callsAfter(int keyCount, GroupRows rows) {
        return rows.calls().stream()
                .map(call -> call.remap(value -> keyCount + value))
                .toList();
    }

    /** Each row once for each set, with the set's number as a further column. */
    private RelNode repeated(RelNode rows) {
        List<Long> numbers = LongStream.range(0, sets.size()).boxed().toList();
        Expr all = Boxing.constantOf(numbers, Type.arrayOf(Type.LONG));
        return new UnnestRel(Algebra.compute(rows, concat(Algebra.columns(rows), List.of(all))), false, binder.site());
    }

    /** The keys as a row's set has them, and then its number. */
    private List<Expr> keysOfSet(List<Expr> values, int setColumn) {
        Expr set = new Expr.Input(setColumn, Type.LONG);
        return concat(
                IntStream.range(0, values.size())
                        .mapToObj(key -> inSet(key, values.get(key), set))
                        .toList(),
                List.of(set));
    }

    private Expr inSet(int key, Expr value, Expr set) {
        return ifGrouped(keys.nth(key), set, value, Expr.Constant.nullOf(value.type()));
    }

    private Expr ifGrouped(int column, Expr set, Expr then, Expr otherwise) {
        List<Expr> numbers = IntStream.range(0, sets.size())
                .filter(number -> sets.get(number).get(column))
                .<Expr>mapToObj(Exprs::bigint)
                .toList();
        if (numbers.size() == sets.size() || numbers.isEmpty()) {
            return numbers.isEmpty() ? otherwise : then;
        }
        return Exprs.when(new Expr.Apply(Op.IN, Type.BOOL, concat(List.of(set), numbers)), then, otherwise);
    }

    /** Adds a row of nulls to each empty set, which has a group even if there is no input. */
    private RelNode padded(RelNode rows) {
        List<Expr> columns = new ArrayList<>(Algebra.columns(rows));
        int setColumn = keys.cardinality();
        columns.replaceAll(column -> ((Expr.Input) column).index() == setColumn ? column : Exprs.nullable(column));
        List<Type> schema = columns.stream().map(Expr::type).toList();
        List<List<Expr.Constant>> padding = IntStream.range(0, sets.size())
                .filter(number -> sets.get(number).isEmpty())
                .mapToObj(number -> IntStream.range(0, schema.size())
                        .mapToObj(column ->
                                column == setColumn ? Exprs.bigint(number) : Expr.Constant.nullOf(schema.get(column)))
                        .toList())
                .toList();
        return Algebra.union(List.of(
                Algebra.compute(rows, columns), new ValuesRel(rows.getCluster(), schema, padding, binder.site())));
    }

    /** A bit for each argument, which is set if the row's set lacks that key. */
    Expr grouping(AggregateUse use, Expr set) {
        if (use.arguments().isEmpty() || use.arguments().size() >= Long.SIZE) {
            throw JobFailure.user(use.name() + " takes from 1 to 63 values.", "Give it keys of the GROUP BY.")
                    .at(use.site());
        }
        Expr bits = Exprs.bigint(0);
        long bit = 1L << use.arguments().size();
        for (Argument argument : use.arguments()) {
            if (!(argument.value() instanceof Expr.Input key && keys.get(key.index()))) {
                throw JobFailure.user(
                                use.name() + " takes only keys of the GROUP BY.", "Group by each of its arguments.")
                        .at(use.site());
            }
            bit >>>= 1;
            bits = new Expr.Apply(
                    Op.BIT_OR, Type.LONG, bits, ifGrouped(key.index(), set, Exprs.bigint(0), Exprs.bigint(bit)));
        }
        return bits;
    }

    private static List<Expr> concat(List<Expr> first, List<Expr> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
