package dev.tarn.engine.rules;

import dev.tarn.engine.algebra.ExtractRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.executor.format.Connectors;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Format;
import dev.tarn.executor.plan.JobMoment;
import dev.tarn.executor.plan.Kind;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.logical.LogicalFilter;

/** Tells an extract which values a filter wants, so that it can skip data by its statistics. The filter stays. */
final class BoundsIntoExtract extends Rewrite {
    private static final Map<Op, Op> MIRRORED = Map.of(
            Op.EQUAL, Op.EQUAL,
            Op.LESS, Op.GREATER,
            Op.LESS_OR_EQUAL, Op.GREATER_OR_EQUAL,
            Op.GREATER, Op.LESS,
            Op.GREATER_OR_EQUAL, Op.LESS_OR_EQUAL);

    private final Conditions conditions;

    BoundsIntoExtract(JobMoment moment) {
        super(over(LogicalFilter.class, ExtractRel.class));
        conditions = new Conditions(moment);
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        LogicalFilter filter = call.rel(0);
        ExtractRel extract = call.rel(1);
        Plan.Extract plan = extract.plan();
        // Which rows are rejected never depends on the query.
        if (plan.options().survivesBadRows()
                || !plan.bounds().equals(Conditions.ALWAYS)
                || !(plan.format() instanceof Format.Named format
                        && Connectors.input(format).usesBounds())) {
            return;
        }
        Expr bounds = Conditions.implied(
                Rexes.toExpr(filter.getCondition()).remap(plan.used()::get),
                part -> bound(part)
                        .filter(found ->
                                found.inputs().length() <= plan.fields().size()));
        if (!bounds.equals(Conditions.ALWAYS)) {
            var bounded = new ExtractRel(extract.getCluster(), plan.within(bounds), extract.files());
            call.transformTo(filter.copy(filter.getTraitSet(), List.of(bounded)));
        }
    }

    /** The test as a comparison of a column, on the left, with constants. */
    private Optional<Expr> bound(Expr test) {
        if (!(test instanceof Expr.Apply apply) || !(apply.op() == Op.IN || MIRRORED.containsKey(apply.op()))) {
            return Optional.empty();
        }
        List<Expr> operands = apply.operands().stream()
                .map(operand -> conditions.folded(withoutWidening(operand)))
                .toList();
        if (operands.get(0) instanceof Expr.Input
                && operands.stream().skip(1).allMatch(Expr.Constant.class::isInstance)) {
            return Optional.of(new Expr.Apply(apply.op(), Type.BOOL, operands));
        }
        return operands.get(0) instanceof Expr.Constant && operands.get(1) instanceof Expr.Input
                ? Optional.ofNullable(MIRRORED.get(apply.op()))
                        .map(op -> new Expr.Apply(op, Type.BOOL, operands.get(1), operands.get(0)))
                : Optional.empty();
    }

    /** Without the casts that keep every value exactly. */
    private static Expr withoutWidening(Expr value) {
        if (!(value instanceof Expr.Apply cast) || cast.op() != Op.CAST || cast.mayThrow()) {
            return value;
        }
        Kind from = cast.operand(0).type().kind();
        Kind to = cast.type().kind();
        boolean exact = from == to
                || (to.isNumeric()
                        && to.covers(from)
                        && (!to.isFloating() || (to == Kind.DOUBLE && from.width() == 4)));
        return exact ? withoutWidening(cast.operand(0)) : value;
    }
}
