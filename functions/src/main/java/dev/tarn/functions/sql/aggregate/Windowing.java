package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.bind.Invocation;
import java.util.List;

/** One call of a function that needs OVER, as its method sees it. The method may also use the current row's values. */
public interface Windowing {
    Invocation invocation();

    boolean ignoresNulls();

    /** One of the executor's functions, over the call's own frame. */
    Expr overFrame(WindowCall.Function function, Type type, Expr... arguments);

    /** The same over the rows from one offset to another, whatever the call's frame. */
    Expr overRows(long first, long last, WindowCall.Function function, Type type, Expr... arguments);

    /** The value so many rows on, or the default if one is given and there is no such row. */
    Expr valueAt(Expr offset, List<Expr> valueAndDefault);
}
