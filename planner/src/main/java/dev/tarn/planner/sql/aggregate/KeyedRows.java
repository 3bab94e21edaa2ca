package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.plan.WindowFrame;
import dev.tarn.functions.sql.aggregate.Rows;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.List;
import java.util.stream.Stream;

/** Rows that agree in some keys, as those of a group and those of a partition do. Windows tell each row about the others. */
abstract sealed class KeyedRows implements Rows permits GroupRows, WindowRows {
    final List<Expr> keys;
    final WindowColumns windows;

    KeyedRows(List<Expr> keys, WindowColumns windows) {
        this.keys = keys;
        this.windows = windows;
    }

    @Override
    public final Expr rowNumber(List<Expr> among, List<SortItem> order) {
        return windows.add(spec(among, order), List.of(), WindowCall.ranking(WindowCall.Function.ROW_NUMBER));
    }

    @Override
    public final Expr frequency(List<Expr> among) {
        return windows.add(
                spec(among, List.of()), List.of(), WindowCall.of(AggregateCall.countRows(), WindowFrame.PARTITION));
    }

    /** For each row, that of all the rows. */
    final Expr percentileOfAll(WindowCall.Function function, double fraction, Expr value, boolean descending) {
        return windows.add(
                spec(List.of(), List.of(new SortItem(value, descending, false))),
                List.of(value),
                new WindowCall(
                        function,
                        List.of(0),
                        WindowFrame.PARTITION,
                        fraction,
                        null,
                        value.type().orNull()));
    }

    final WindowColumns.Spec spec(List<Expr> among, List<SortItem> order) {
        return new WindowColumns.Spec(
                Stream.concat(keys.stream(), among.stream()).toList(), order);
    }
}
