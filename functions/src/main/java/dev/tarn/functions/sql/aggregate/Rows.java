package dev.tarn.functions.sql.aggregate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.List;

/** The rows that an aggregate is over. The planner gives each request a column, and the same one if it is asked again. */
public interface Rows {
    enum Extent {
        /** A group of a GROUP BY. */
        GROUP,
        /** All of a window's partition. */
        PARTITION,
        /** A part of it that differs from row to row. */
        FRAME
    }

    Extent extent();

    Expr aggregate(AggregateCall.Function function, boolean distinct, Expr value);

    /** One of the values that are not null. */
    Expr percentile(WindowCall.Function function, double fraction, Expr value, boolean descending);

    /** For each row, its number among those that agree with it in these values. The rows of a frame have none. */
    Expr rowNumber(List<Expr> among, List<SortItem> order);

    /** For each row, how many agree with it in these values. The rows of a frame have none. */
    Expr frequency(List<Expr> among);
}
