package dev.tarn.executor.expr;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.scalar.Decimals;
import dev.tarn.core.type.Kind;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Constants;
import dev.tarn.core.vector.ScaledLongs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Works out sums and products of decimals with a loop over {@link ScaledLongs} for each operator. A batch that has a
 * null, mixed scales or too large a value goes to the generated code, which gives the same results.
 */
final class DecimalLoops implements Projection {
    /** Each has an array of its own. */
    private static final int MOST_STEPS = 32;

    private static final Set<String> OPERATORS = Set.of("op_Addition", "op_Subtraction", "op_Multiply");

    private final List<Predicate<Batch>> steps = new ArrayList<>();
    private final Map<Expr, ScaledLongs> leaves = new HashMap<>();
    private final Supplier<Projection> compiler;
    private final @Nullable ScaledLongs result;
    private @Nullable Projection generated;

    private DecimalLoops(Expr expression, Supplier<Projection> compiler) {
        this.compiler = compiler;
        result = expression.type().kind() == Kind.DECIMAL ? plan(expression, Map.of(), 0) : null;
    }

    /** The {@code compiler}'s own projection, if the expression has any other operation. */
    static Projection orElse(Expr expression, Supplier<Projection> compiler) {
        var loops = new DecimalLoops(expression, compiler);
        return loops.result == null ? compiler.get() : loops;
    }

    @Override
    public int evaluate(Batch batch, int from, Column target, long mostBytes) {
        if (result != null && from == 0 && steps.stream().allMatch(step -> step.test(batch))) {
            target.defer(result, batch.rows());
            return batch.rows();
        }
        if (generated == null) {
            generated = compiler.get();
        }
        return generated.evaluate(batch, from, target, mostBytes);
    }

    /** Adds the steps that work out the value, and gives where they leave it. */
    private @Nullable ScaledLongs plan(Expr value, Map<Expr, ScaledLongs> locals, int depth) {
        Kind kind = value.type().kind();
        if (!(kind == Kind.DECIMAL || kind == Kind.INT || kind == Kind.LONG)
                || Math.max(depth, steps.size()) > MOST_STEPS) {
            return null;
        }
        if (value instanceof Expr.Apply apply) {
            return operation(apply, locals, depth + 1);
        }
        return value instanceof Expr.Local ? locals.get(value) : leaves.computeIfAbsent(value, this::leaf);
    }

    private @Nullable ScaledLongs leaf(Expr value) {
        var values = new ScaledLongs();
        if (value instanceof Expr.Input input) {
            steps.add(batch -> values.load(batch, input.index()));
            return values;
        }
        var constant = (Expr.Constant) value;
        if (constant.absent()) {
            return null;
        }
        Bytes encoded = constant.type().kind() == Kind.DECIMAL
                ? Constants.bytesOf(constant)
                : Decimals.encode(constant.bits(), 0, new Bytes());
        int scale = Decimals.scale(encoded);
        if (!Decimals.fitsLong(encoded, scale)) {
            return null;
        }
        long unscaled = Decimals.unscaled(encoded, scale);
        steps.add(batch -> {
            if (values.count() == batch.rows()) {
                return true;
            }
            Arrays.fill(values.refill(batch.rows(), scale), 0, batch.rows(), unscaled);
            return values.measure();
        });
        return values;
    }

    private @Nullable ScaledLongs operation(Expr.Apply apply, Map<Expr, ScaledLongs> locals, int depth) {
        return switch (apply.op()) {
            case CAST -> keepsValue(apply) ? plan(apply.operand(0), locals, depth) : null;
            case CALL -> operator(apply, locals, depth);
            case LET -> let(apply, locals, depth);
            // An operator is lifted over nulls by this test, which no value that is loaded passes.
            case CONDITIONAL ->
                apply.operand(0) instanceof Expr.Apply test
                                && test.op() == Op.EQUAL
                                && test.lastOperand() instanceof Expr.Constant constant
                                && constant.absent()
                                && plan(test.operand(0), locals, depth) != null
                        ? plan(apply.operand(2), locals, depth)
                        : null;
            default -> null;
        };
    }

    private static boolean keepsValue(Expr.Apply cast) {
        return cast.type().kind() == Kind.DECIMAL
                || cast.type().kind() == cast.operand(0).type().kind();
    }

    private @Nullable ScaledLongs let(Expr.Apply let, Map<Expr, ScaledLongs> outer, int depth) {
        ScaledLongs value = let.operands().size() == 3 ? plan(let.operand(1), outer, depth) : null;
        if (value == null) {
            return null;
        }
        Map<Expr, ScaledLongs> locals = new HashMap<>(outer);
        locals.put(let.operand(0), value);
        return plan(let.lastOperand(), locals, depth);
    }

    private @Nullable ScaledLongs operator(Expr.Apply call, Map<Expr, ScaledLongs> locals, int depth) {
        String name = call.detail() instanceof Detail.LibraryMember member ? member.name() : "";
        if (!OPERATORS.contains(name) || call.type().kind() != Kind.DECIMAL) {
            return null;
        }
        ScaledLongs left = plan(call.operand(0), locals, depth);
        ScaledLongs right = plan(call.operand(1), locals, depth);
        if (left == null || right == null) {
            return null;
        }
        var values = new ScaledLongs();
        int sign = name.equals("op_Subtraction") ? -1 : 1;
        steps.add(
                name.equals("op_Multiply")
                        ? batch -> values.setProduct(left, right)
                        : batch -> values.setSum(left, right, sign));
        return values;
    }
}
