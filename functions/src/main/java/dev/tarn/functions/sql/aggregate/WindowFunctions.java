package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.function.SqlFunction;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.plan.WindowFrame;
import dev.tarn.core.runtime.EvaluationException;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SqlErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that need OVER. */
public final class WindowFunctions {
    private static final long FAR = WindowFrame.UNBOUNDED;

    private WindowFunctions() {}

    private static Expr ofPartition(Windowing call, WindowCall.Function function, Type type, Expr... arguments) {
        return call.overRows(-FAR, FAR, function, type, arguments);
    }

    @SqlFunction(value = "BIGINT row_number()", doc = "The row's number in its partition, from 1.")
    public static Expr rowNumber(Windowing call) {
        return ofPartition(call, WindowCall.Function.ROW_NUMBER, Type.LONG);
    }

    @SqlFunction(value = "BIGINT rank()", doc = "The row number of the first of the row's peers.")
    public static Expr rank(Windowing call) {
        return ofPartition(call, WindowCall.Function.RANK, Type.LONG);
    }

    @SqlFunction(value = "BIGINT dense_rank|rank_dense()", doc = "The rank without gaps.")
    public static Expr denseRank(Windowing call) {
        return ofPartition(call, WindowCall.Function.DENSE_RANK, Type.LONG);
    }

    @SqlFunction(value = "DOUBLE percent_rank()", doc = "The share of the other rows that come before the row's peers.")
    public static Expr percentRank(Windowing call) {
        return ofPartition(call, WindowCall.Function.PERCENT_RANK, Type.DOUBLE);
    }

    @SqlFunction(value = "DOUBLE cume_dist()", doc = "The share of the rows that come no later than the row's peers.")
    public static Expr cumeDist(Windowing call) {
        return ofPartition(call, WindowCall.Function.CUME_DIST, Type.DOUBLE);
    }

    @SqlFunction(
            value = "BIGINT ntile(BIGINT tiles)",
            doc = "Which of so many nearly equal parts of the partition has the row, from 1.")
    public static Expr ntile(Windowing call) {
        Expr tiles = call.invocation().call("$tiles", call.invocation().operand(0));
        return ofPartition(call, WindowCall.Function.NTILE, tiles.type(), tiles);
    }

    @SqlFunction("BIGINT $tiles(BIGINT count)")
    public static long tiles(long count) {
        if (count <= 0) {
            throw SqlErrors.invalid("ntile cannot make " + count + " tiles.", "Ask for at least one.");
        }
        return count;
    }

    @SqlFunction(
            value = {
                "ANY lag(ANY value)",
                "ANY lag(ANY value, BIGINT rows)",
                "ANY lag(ANY value, BIGINT rows, ANY default)"
            },
            doc = "The value so many rows back, or one. If there is no such row it is the default, or null.")
    public static Expr lag(Windowing call) {
        return shifted(call, -1);
    }

    @SqlFunction(
            value = {
                "ANY lead(ANY value)",
                "ANY lead(ANY value, BIGINT rows)",
                "ANY lead(ANY value, BIGINT rows, ANY default)"
            },
            doc = "The value so many rows on, or one. If there is no such row it is the default, or null.")
    public static Expr lead(Windowing call) {
        return shifted(call, 1);
    }

    private static Expr shifted(Windowing call, int direction) {
        Invocation given = call.invocation();
        Expr value = given.operand(0);
        Expr rows = given.operands().size() > 1 ? given.operand(1) : Exprs.bigint(1);
        Expr offset = given.call("$row_offset", rows, Exprs.bigint(direction));
        List<Expr> values = new ArrayList<>(List.of(value));
        given.operands().stream()
                .skip(2)
                .forEach(fallback -> values.add(given.binder().cast(fallback, value.type())));
        Expr known = offset.type().nullable() ? Exprs.orElse(offset, Exprs.bigint(0)) : offset;
        Expr result = call.ignoresNulls() ? presentAt(call, known, values) : call.valueAt(known, values);
        return offset.type().nullable() ? Exprs.when(Exprs.isPresent(offset), result) : result;
    }

    private static Expr presentAt(Windowing call, Expr offset, List<Expr> valueAndDefault) {
        Expr value = valueAndDefault.get(0);
        Type type = value.type().orNull();
        UnaryOperator<Expr> orDefault =
                found -> valueAndDefault.size() > 1 ? Exprs.orElse(found, valueAndDefault.get(1)) : found;
        Supplier<Expr> before =
                () -> orDefault.apply(call.overRows(-FAR, -1, WindowCall.Function.NTH_PRESENT, type, value, offset));
        Supplier<Expr> after =
                () -> orDefault.apply(call.overRows(1, FAR, WindowCall.Function.NTH_PRESENT, type, value, offset));
        if (offset instanceof Expr.Constant constant) {
            return constant.bits() < 0 ? before.get() : constant.bits() > 0 ? after.get() : value;
        }
        return Exprs.when(
                Exprs.test(Op.LESS, offset, Exprs.bigint(0)),
                before.get(),
                Exprs.when(Exprs.test(Op.GREATER, offset, Exprs.bigint(0)), after.get(), value));
    }

    /** A distance that can be added to any position. */
    @SqlFunction(value = "BIGINT $row_offset(BIGINT rows, BIGINT direction)", total = true)
    public static long rowOffset(long rows, long direction) {
        return Math.max(-FAR, Math.min(FAR, rows)) * direction;
    }

    @SqlFunction("BIGINT $frame_offset(BIGINT rows, BIGINT direction)")
    public static long frameOffset(@Nullable Long rows, long direction) {
        if (rows == null || rows < 0) {
            throw badOffset(rows == null ? "NULL" : rows.toString());
        }
        return rowOffset(rows, direction);
    }

    /** Whether a RANGE's offset leads the way that its frame says. */
    @SqlFunction("BOOLEAN $check_range(BOOLEAN isForward)")
    public static boolean checkRange(@Nullable Boolean isForward) {
        if (isForward == null || !isForward) {
            throw badOffset(isForward == null ? "NULL" : "negative");
        }
        return true;
    }

    private static EvaluationException badOffset(String value) {
        return SqlErrors.invalid(
                "A frame's offset cannot be " + value + ".",
                "Give zero or more, and let PRECEDING or FOLLOWING say which way.");
    }

    @SqlFunction(value = "ANY first_value(ANY value)", doc = "The value in the first row of the frame.")
    public static Expr firstValue(Windowing call) {
        return nth(call, Exprs.bigint(1));
    }

    @SqlFunction(
            value = "ANY last_value(ANY value)",
            doc = "The value in the last row of the frame, which by default ends with the row's peers.")
    public static Expr lastValue(Windowing call) {
        return nth(call, Exprs.bigint(-1));
    }

    @SqlFunction(
            value = "ANY nth_value(ANY value, BIGINT row)",
            doc = "The value in that row of the frame, counting from 1.")
    public static Expr nthValue(Windowing call) {
        Expr row = call.invocation().call("$row_offset", call.invocation().operand(1), Exprs.bigint(1));
        return nth(call, Exprs.when(Exprs.test(Op.GREATER, row, Exprs.bigint(0)), row));
    }

    private static Expr nth(Windowing call, Expr row) {
        Expr value = call.invocation().operand(0);
        return call.overFrame(
                call.ignoresNulls() ? WindowCall.Function.NTH_PRESENT : WindowCall.Function.NTH_VALUE,
                value.type().orNull(),
                value,
                row);
    }
}
