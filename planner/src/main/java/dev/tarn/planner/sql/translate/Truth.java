package dev.tarn.planner.sql.translate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.type.Type;
import java.util.List;

/** Rewrites a condition, of which it matters only whether it is true. An IN then need not tell false from unknown. */
final class Truth {
    private static final Expr TRUE = Expr.Constant.of(true);
    private static final Expr FALSE = Expr.Constant.of(false);

    private Truth() {}

    static List<Expr> conjuncts(Expr condition) {
        return is(true, condition).conjuncts().stream()
                .filter(test -> !test.equals(TRUE))
                .toList();
    }

    /** A test that is true exactly if the condition has that value. */
    private static Expr is(boolean wanted, Expr condition) {
        if (condition instanceof Expr.Constant constant) {
            return !constant.absent() && (constant.bits() != 0) == wanted ? TRUE : FALSE;
        }
        if (condition instanceof Expr.Apply apply && apply.op() == Op.NOT) {
            return is(!wanted, apply.operand(0));
        }
        if (!(condition instanceof Expr.Apply apply) || (apply.op() != Op.AND && apply.op() != Op.OR)) {
            return wanted ? condition : new Expr.Apply(Op.NOT, condition.type(), condition);
        }
        boolean needsAll = (apply.op() == Op.AND) == wanted;
        List<Expr> parts = apply.operands().stream()
                .map(part -> is(wanted, part))
                .filter(part -> !part.equals(needsAll ? TRUE : FALSE))
                .toList();
        if (parts.isEmpty() || parts.contains(needsAll ? FALSE : TRUE)) {
            return parts.isEmpty() == needsAll ? TRUE : FALSE;
        }
        Type type = Type.BOOL.withNullable(
                parts.stream().anyMatch(part -> part.type().nullable()));
        return parts.size() == 1 ? parts.get(0) : new Expr.Apply(needsAll ? Op.AND : Op.OR, type, parts);
    }
}
