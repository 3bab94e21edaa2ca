package dev.tarn.core.function;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.expr.Detail;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a kernel of SQL may know besides its arguments, and what it keeps from row to row. One thread uses it. */
public final class CallSite {

    private final List<Expr> operands;
    private final Type resultType;
    private final String zoneName;
    private final SplittableRandom random;
    private final Bytes result = new Bytes();
    private final Bytes preparedFrom = new Bytes(0);
    private @Nullable ZoneId zone;
    private @Nullable Object prepared;
    private @Nullable Object state;

    public CallSite(Expr.Apply call, long seed) {
        operands = call.operands();
        resultType = call.type();
        zoneName = ((Detail.Function) call.detail()).zone();
        random = new SplittableRandom(seed);
    }

    public Type operandType(int index) {
        return operands.get(index).type();
    }

    public Type resultType() {
        return resultType;
    }

    public ZoneId zone() {
        if (zone == null) {
            zone = ZoneId.of(zoneName);
        }
        return zone;
    }

    public SplittableRandom random() {
        return random;
    }

    /** Empty bytes to fill and return. They are the same at each call. */
    public Bytes newResult() {
        return result.clear();
    }

    /** What is made of an argument such as a pattern. It is made again only when the argument changes. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> T prepared(Bytes argument, Function<String, T> prepare) {
        if (prepared == null || !preparedFrom.matches(argument.array(), 0, argument.length())) {
            prepared = requireNonNull(prepare.apply(argument.toString()));
            preparedFrom.clear().append(argument);
        }
        return (T) prepared;
    }

    /** The same, of the operand at an index, which is not looked at again if it is a constant. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> T prepared(int operand, Bytes argument, Function<String, T> prepare) {
        return prepared != null && operands.get(operand) instanceof Expr.Constant
                ? (T) prepared
                : prepared(argument, prepare);
    }

    /** An object that is made at the first call. */
    @SuppressWarnings("unchecked")
    public <T> T state(Function<CallSite, T> make) {
        if (state == null) {
            state = requireNonNull(make.apply(this));
        }
        return (T) state;
    }
}
