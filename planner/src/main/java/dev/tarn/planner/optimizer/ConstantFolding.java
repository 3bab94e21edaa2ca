package dev.tarn.planner.optimizer;

import dev.tarn.core.expr.ConstantEvaluator;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Kind;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FilterChain;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.RexFactory;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.ScalarLowering;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * Works out the parts of conditions that read no column, such as {@code new DateTime(2019, 6, 1)}, which could fail and so
 * would keep their conditions from moving. One that does fail stays as it is. Calcite's rule for this would also simplify
 * what is around them, in any order.
 */
record ConstantFolding(ConstantEvaluator constants) {
    RelNode apply(RelNode rel) {
        if (rel instanceof Filter) {
            FilterChain chain = FilterChain.at(rel);
            return Algebra.filter(apply(chain.input()), fold(chain.conditions(), RexFactory.of(rel)));
        }
        return rel instanceof JoinRel join
                ? join.with(apply(join.getLeft()), apply(join.getRight()), fold(join.conditions(), RexFactory.of(rel)))
                : Algebra.mapInputs(rel, this::apply);
    }

    List<RexNode> fold(List<RexNode> values, RexFactory factory) {
        List<RexNode> folded = new ArrayList<>(values);
        folded.replaceAll(value -> fold(value, factory));
        return folded;
    }

    private RexNode fold(RexNode value, RexFactory factory) {
        if (!(value instanceof RexCall call)) {
            return value;
        }
        if (!Rexes.isConstant(call)) {
            return call.clone(call.getType(), fold(call.getOperands(), factory));
        }
        if (!RelTypes.fromRel(call.getType()).fitsColumn()) {
            return call;
        }
        return constants
                .tryEvaluate(ScalarLowering.value(call))
                .filter(constant -> !mayHaveLostPart(constant))
                .map(factory::constant)
                .orElse(call);
    }

    /** A constant is held as in a column, where a zero has no sign and half a surrogate pair is a question mark. */
    private static boolean mayHaveLostPart(Expr.Constant constant) {
        Kind kind = constant.type().kind();
        return !constant.absent()
                && (kind == Kind.STRING ? constant.text().contains("?") : kind.isFloating() && constant.bits() == 0);
    }
}
