package dev.tarn.core.expr;

import dev.tarn.core.error.Site;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A typed expression over one row. Every conversion in it is explicit. */
public sealed interface Expr {
    Type type();

    record Input(int index, Type type) implements Expr {}

    /** A variable of the innermost lambda, block or {@link Op#LET} that declares the name. */
    record Local(String name, Type type) implements Expr {}

    /**
     * A value as a column holds it. Fixed-width kinds use {@code bits}. A string uses {@code text}, and so does any
     * other kind, with a character for each byte.
     */
    record Constant(Type type, boolean absent, long bits, String text) implements Expr {
        public static Constant of(Kind kind, long bits) {
            return new Constant(Type.of(kind), false, bits, "");
        }

        public static Constant of(boolean value) {
            return of(Kind.BOOL, value ? 1 : 0);
        }

        public static Constant of(double value) {
            return of(Kind.DOUBLE, Double.doubleToLongBits(value));
        }

        public static Constant of(String text) {
            return new Constant(Type.STRING, false, 0, text);
        }

        public static Constant nullOf(Type type) {
            return new Constant(type.orNull(), true, 0, "");
        }

        /** For a type that holds the value in the same way. */
        public Constant as(Type other) {
            return new Constant(other, absent, bits, text);
        }
    }

    /** Where {@code checked} is set, integer overflow fails the job instead of wrapping. */
    record Apply(Op op, List<Expr> operands, Type type, boolean checked, Detail detail, Site site) implements Expr {
        public Apply {
            operands = List.copyOf(operands);
        }

        public Apply(Op op, List<Expr> operands, Type type, boolean checked, Site site) {
            this(op, operands, type, checked, Detail.NONE, site);
        }

        public Apply(Op op, Type type, List<? extends Expr> operands) {
            this(op, List.copyOf(operands), type, false, Site.NONE);
        }

        public Apply(Op op, Type type, Expr... operands) {
            this(op, type, List.of(operands));
        }

        public Apply withOperands(UnaryOperator<Expr> change) {
            List<Expr> changed = new ArrayList<>(operands);
            changed.replaceAll(change);
            return withOperands(changed);
        }

        public Apply withOperands(List<Expr> others) {
            return new Apply(op, others, type, checked, detail, site);
        }

        public Expr operand(int index) {
            return operands.get(index);
        }

        public Expr lastOperand() {
            return operands.get(operands.size() - 1);
        }

        /** Whether this operation itself can fail, whatever its operands do. */
        public boolean mayThrow() {
            boolean integral = type.kind().isIntegral();
            return switch (op) {
                case ADD, SUBTRACT, MULTIPLY, NEGATE -> checked && integral;
                case DIVIDE, REMAINDER -> integral && !(operand(1) instanceof Constant divisor && divisor.bits() > 0);
                case CAST -> {
                    Type from = operand(0).type();
                    yield (from.nullable() && !type.nullable())
                            || from.equals(Type.OBJECT)
                            || type.kind() == Kind.ROWS
                            || (integral
                                    && (checked || from.kind() == Kind.DECIMAL)
                                    && !type.kind().covers(from.kind()));
                }
                case CALL, RANDOM_CALL -> checked;
                case USER_CALL, JOIN, ITEM, INVOKE, FOR_EACH, THROW -> true;
                default -> false;
            };
        }

        /** Whether it must be worked out for each row, even if its operands are constants. */
        public boolean mayVary() {
            return isRandom() || op == Op.USER_CALL;
        }

        public boolean declaresVariables() {
            return op == Op.LET || op == Op.LAMBDA;
        }

        public boolean isRandom() {
            return op == Op.RANDOM_CALL || (op == Op.FRACTION && operands.isEmpty());
        }
    }

    default boolean contains(Predicate<Expr> test) {
        if (test.test(this)) {
            return true;
        }
        // A stream would take ten stack frames for each level of a long chain.
        for (Expr operand : this instanceof Apply apply ? apply.operands() : List.<Expr>of()) {
            if (operand.contains(test)) {
                return true;
            }
        }
        return false;
    }

    /** Whether another runtime works it out. No compiled expression may contain such a one. */
    default boolean isForeign() {
        return this instanceof Apply apply && apply.detail() instanceof Detail.Foreign;
    }

    /** Whether any of its operations passes the test. */
    default boolean applies(Predicate<Apply> test) {
        return contains(part -> part instanceof Apply apply && test.test(apply));
    }

    /** Whether it is made of constants alone, and gives the same each time. */
    default boolean isConstant() {
        return !contains(part -> part instanceof Apply apply ? apply.mayVary() : !(part instanceof Constant));
    }

    /** Whether it matters which rows this is worked out for, because it can fail or is random. */
    default boolean mayFailOrVary() {
        return applies(apply -> apply.mayThrow() || apply.isRandom());
    }

    /** The indexes of the columns that this expression reads. */
    default BitSet inputs() {
        var inputs = new BitSet();
        if (this instanceof Input input) {
            inputs.set(input.index());
        } else if (this instanceof Apply apply) {
            apply.operands().forEach(operand -> inputs.or(operand.inputs()));
        }
        return inputs;
    }

    /** Replaces each part of the expression, operands first. */
    default Expr rewrite(UnaryOperator<Expr> rule) {
        return rule.apply(this instanceof Apply apply ? apply.withOperands(operand -> operand.rewrite(rule)) : this);
    }

    /** Of at least one condition. */
    static Expr allOf(List<Expr> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new Apply(Op.AND, Type.BOOL, conditions);
    }

    /** The conditions that must all hold for this one to, in the order in which they are tested. */
    default List<Expr> conjuncts() {
        return this instanceof Apply apply && apply.op() == Op.AND
                ? apply.operands().stream()
                        .flatMap(part -> part.conjuncts().stream())
                        .toList()
                : List.of(this);
    }

    /** The expression without its places in the script, so that two spellings of it are equal. */
    default Expr withoutPositions() {
        return rewrite(part -> part instanceof Apply apply && !apply.isRandom()
                ? new Apply(apply.op(), apply.operands(), apply.type(), apply.checked(), apply.detail(), Site.NONE)
                : part);
    }

    /** The same expression over columns that have moved. */
    default Expr remap(IntUnaryOperator newIndex) {
        return rewrite(part ->
                part instanceof Input input ? new Input(newIndex.applyAsInt(input.index()), input.type()) : part);
    }

    /** What to compare by bytes, so that values which C# takes for equal are. */
    default Expr asKey() {
        return type().kind().hasEqualForms() ? new Apply(Op.KEY, type(), this) : this;
    }
}
