package dev.tarn.planner.algebra;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.AggregateCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Gives the keys, then each call's result. A partial one gives states instead, and may give several for a group. */
public final class AggregateRel extends Aggregate implements Located {
    private final boolean partial;
    private final Site site;

    private AggregateRel(
            RelNode input,
            ImmutableBitSet keys,
            List<org.apache.calcite.rel.core.AggregateCall> calls,
            boolean partial,
            Site site) {
        super(input.getCluster(), input.getCluster().traitSet(), List.of(), input, keys, null, calls);
        this.partial = partial;
        this.site = site;
    }

    /** Keys are equal if their bytes are. */
    public static AggregateRel of(
            RelNode input, ImmutableBitSet keys, List<AggregateCall> calls, boolean partial, Site site) {
        RelTypes types = RelTypes.of(input.getCluster());
        return new AggregateRel(
                input,
                keys,
                calls.stream()
                        .map(call -> toCalcite(call, types.toRel(partial ? call.stateType() : call.resultType())))
                        .toList(),
                partial,
                site);
    }

    /**
     * Groups by the keys' values. Equal decimals can differ in scale, and equal timestamps in kind, so the greatest stands
     * for its group.
     *
     * @param calls whose column n is argument n
     */
    public static RelNode group(
            RelNode input, List<Expr> keys, List<Expr> arguments, List<AggregateCall> calls, Site site) {
        List<Expr> values = new ArrayList<>(keys.stream().map(Expr::asKey).toList());
        values.addAll(arguments);
        List<AggregateCall> all = new ArrayList<>();
        calls.forEach(call -> all.add(call.remap(argument -> keys.size() + argument)));
        Map<Integer, Integer> greatestOfKey = new HashMap<>();
        for (int index = 0; index < keys.size(); index++) {
            Expr key = keys.get(index);
            if (key.type().kind().hasEqualForms()) {
                greatestOfKey.put(index, keys.size() + all.size());
                all.add(AggregateCall.of(AggregateCall.Function.MAX, false, key.type(), values.size(), Site.NONE));
                values.add(key);
            }
        }
        RelNode groups = of(Algebra.compute(input, values), ImmutableBitSet.range(keys.size()), all, false, site);
        List<RexNode> results = new ArrayList<>(Algebra.fields(groups).subList(0, keys.size() + calls.size()));
        greatestOfKey.forEach((key, greatest) -> results.set(key, Algebra.representative(groups, key, greatest)));
        return greatestOfKey.isEmpty() ? groups : Algebra.project(groups, results);
    }

    private static org.apache.calcite.rel.core.AggregateCall toCalcite(AggregateCall call, RelDataType type) {
        List<Integer> arguments = call.inputs().stream().distinct().toList();
        SqlKind kind =
                call.merges() || call.weight() != AggregateCall.NONE ? SqlKind.OTHER_FUNCTION : kindOf(call.function());
        var function = new AggregateFunction(
                call.remap(arguments::indexOf), call.function().name(), kind, type);
        return org.apache.calcite.rel.core.AggregateCall.create(
                function,
                call.distinct(),
                false,
                false,
                List.of(),
                arguments,
                -1,
                null,
                RelCollations.EMPTY,
                type,
                null);
    }

    private static SqlKind kindOf(AggregateCall.Function function) {
        return switch (function) {
            case COUNT_ROWS, COUNT -> SqlKind.COUNT;
            case SUM -> SqlKind.SUM;
            case AVG -> SqlKind.AVG;
            case MIN -> SqlKind.MIN;
            case MAX -> SqlKind.MAX;
            case VAR -> SqlKind.VAR_SAMP;
            case VARP -> SqlKind.VAR_POP;
            case STDEV -> SqlKind.STDDEV_SAMP;
            case STDEVP -> SqlKind.STDDEV_POP;
            case ARRAY_AGG -> SqlKind.ARRAY_AGG;
            default -> SqlKind.OTHER_FUNCTION;
        };
    }

    /** As the executor takes them. */
    public List<AggregateCall> calls() {
        return aggCalls.stream()
                .map(call -> AggregateFunction.callOf(call.getAggregation(), AggregateCall.class)
                        .remap(call.getArgList()::get))
                .toList();
    }

    public boolean isPartial() {
        return partial;
    }

    @Override
    public Site site() {
        return site;
    }

    @Override
    public Aggregate copy(
            RelTraitSet traits,
            RelNode newInput,
            ImmutableBitSet keys,
            @Nullable List<ImmutableBitSet> groupSets,
            List<org.apache.calcite.rel.core.AggregateCall> calls) {
        return new AggregateRel(newInput, keys, calls, partial, site);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("partial", partial);
    }
}
