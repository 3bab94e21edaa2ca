package dev.tarn.planner.sql.convert;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.UnnestRel;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.Groupings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** UNION, INTERSECT and EXCEPT. The last two count how often each side has each row. */
record SetOperations(Binder binder) {
    RelNode combine(SqlKind kind, boolean all, List<RelNode> inputs) {
        if (kind == SqlKind.UNION) {
            RelNode rows = union(inputs);
            return all ? rows : grouped(rows, Algebra.width(rows), List.of());
        }
        return inputs.stream()
                .reduce((left, right) -> compare(kind == SqlKind.INTERSECT, all, left, right))
                .orElseThrow();
    }

    private static RelNode union(List<RelNode> inputs) {
        List<Type> common = new ArrayList<>(RelTypes.schemaOf(inputs.get(0)));
        for (RelNode input : inputs) {
            List<Type> own = RelTypes.schemaOf(input);
            IntStream.range(0, own.size())
                    .filter(column -> own.get(column).nullable())
                    .forEach(column -> common.set(column, own.get(column)));
        }
        RelDataType row = RelTypes.of(inputs.get(0).getCluster()).rowOf(common);
        return Algebra.union(
                inputs.stream().map(input -> Algebra.convert(input, row)).toList());
    }

    private RelNode grouped(RelNode rows, int keyCount, List<AggregateUse> calls) {
        ImmutableBitSet keys = ImmutableBitSet.range(keyCount);
        return new Groupings(binder).group(rows, keys, List.of(keys), calls, binder.site());
    }

    private RelNode compare(boolean intersects, boolean all, RelNode left, RelNode right) {
        int width = Algebra.width(left);
        Expr mark = Expr.Constant.of(true);
        RelNode both = union(List.of(with(left, mark), with(right, Expr.Constant.nullOf(Type.BOOL))));
        RelNode counted = grouped(
                both,
                width,
                List.of(
                        AggregateUse.of("count", List.of(Algebra.columns(both).get(width)), binder.site()),
                        AggregateUse.of("count", List.of(), binder.site())));
        List<Expr> columns = Algebra.columns(counted);
        Expr inLeft = columns.get(width);
        Expr inRight = binder.call("-", columns.get(width + 1), inLeft);
        Expr zero = Expr.Constant.of(Kind.LONG, 0);
        if (all) {
            Expr copies = intersects ? binder.call("least", inLeft, inRight) : binder.call("-", inLeft, inRight);
            List<Expr> values = new ArrayList<>(columns.subList(0, width));
            values.add(copies);
            return new UnnestRel(Algebra.compute(counted, values), false, binder.site());
        }
        Expr kept =
                binder.call("$and", binder.call(">", inLeft, zero), binder.call(intersects ? ">" : "=", inRight, zero));
        return Algebra.pick(Algebra.where(counted, Optional.of(kept)), Plan.leading(width));
    }

    private static RelNode with(RelNode rows, Expr value) {
        return Algebra.compute(
                rows,
                Stream.concat(Algebra.columns(rows).stream(), Stream.of(value)).toList());
    }
}
