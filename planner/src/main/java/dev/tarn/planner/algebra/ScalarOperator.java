package dev.tarn.planner.algebra;

import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.Library;
import dev.tarn.core.function.SqlLibrary;
import dev.tarn.core.type.Kind;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * What Calcite has no operator for, such as checked arithmetic, a library's member or a lambda. It is a piece of the scalar
 * IR in which input n stands for the call's operand n.
 */
final class ScalarOperator extends SqlSpecialOperator {
    private static final Set<Op> NULL_IF_ANY_IS = EnumSet.of(
            Op.ADD,
            Op.SUBTRACT,
            Op.MULTIPLY,
            Op.DIVIDE,
            Op.REMAINDER,
            Op.NEGATE,
            Op.COMPLEMENT,
            Op.SHIFT_LEFT,
            Op.SHIFT_RIGHT,
            Op.XOR);

    private final Expr template;
    private final boolean mayFail;
    private final boolean mayVary;

    /** Two spellings are one operator, unless each must be worked out for itself. */
    private final Expr identity;

    ScalarOperator(Expr template) {
        super(template instanceof Expr.Apply apply ? apply.op().name() : "CONSTANT", SqlKind.OTHER_FUNCTION);
        this.template = template;
        // SQL promises no order between one query's joins and conditions, so its functions count as total.
        mayFail = template.applies(part -> part.mayThrow() && !(part.detail() instanceof Detail.Function));
        mayVary = template.applies(Expr.Apply::mayVary);
        identity = mayVary ? template : template.withoutPositions();
    }

    Expr template() {
        return template;
    }

    /** A property shows nothing of the form in which a value was written, unless it names that form by an enum. */
    boolean keepsEquality() {
        return template instanceof Expr.Apply apply
                && apply.op() == Op.CALL
                && apply.type().kind() != Kind.ENUM
                && apply.operands().size() == 1
                && apply.operand(0).type().kind().hasEqualForms()
                && apply.detail() instanceof Detail.LibraryMember member
                && Library.find(member).isProperty();
    }

    boolean mayFail() {
        return mayFail;
    }

    @Override
    public boolean isDeterministic() {
        return !mayVary;
    }

    @Override
    public Supplier<Strong.Policy> getStrongPolicyInference() {
        return () ->
                template instanceof Expr.Apply apply && isNullIfAnyIs(apply) ? Strong.Policy.ANY : Strong.Policy.AS_IS;
    }

    private static boolean isNullIfAnyIs(Expr.Apply apply) {
        return apply.detail() instanceof Detail.Function kernel
                ? IntStream.range(0, apply.operands().size()).noneMatch(SqlLibrary.find(kernel)::takesNull)
                : NULL_IF_ANY_IS.contains(apply.op()) || (apply.op() == Op.CAST && !apply.mayThrow());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScalarOperator operator && identity.equals(operator.identity);
    }

    @Override
    public int hashCode() {
        return identity.hashCode();
    }
}
