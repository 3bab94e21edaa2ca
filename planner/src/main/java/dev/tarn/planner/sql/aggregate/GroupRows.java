package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Quantile;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.type.Kind;
import dev.tarn.functions.sql.aggregate.Exprs;
import dev.tarn.functions.sql.bind.Binder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects the executor's aggregates for one grouping. Their results stand after its keys. */
final class GroupRows extends KeyedRows {
    private final boolean padded;
    private final List<Expr> values = new ArrayList<>();
    private final List<AggregateCall> calls = new ArrayList<>();
    private final Map<List<Object>, Integer> numbers = new HashMap<>();
    private Site site = Site.NONE;

    /** A row of nulls may be added to {@code padded} ones, and must count for nothing. */
    GroupRows(List<Expr> keys, WindowColumns windows, boolean padded) {
        super(keys, windows);
        this.padded = padded;
    }

    /** Its result, over the grouped rows. */
    Expr add(Binder binder, AggregateUse use) {
        site = use.site();
        // Under a FILTER, a null stands for a row that is left out.
        AggregateUse filtered = padded && use.filter() == null ? use.where(Expr.Constant.of(true)) : use;
        return Definitions.aggregate(binder, filtered, this, use.inputOrder());
    }

    /** What is worked out for each row. */
    List<Expr> values() {
        return values;
    }

    /** Their column n is value n. */
    List<AggregateCall> calls() {
        return calls;
    }

    @Override
    public Extent extent() {
        return Extent.GROUP;
    }

    @Override
    public Expr aggregate(AggregateCall.Function function, boolean distinct, Expr value) {
        return resultOf(numberOf(function, distinct, value));
    }

    private int numberOf(AggregateCall.Function function, boolean distinct, Expr value) {
        return numbers.computeIfAbsent(List.of(function, distinct, value.withoutPositions()), unused -> {
            if (function == AggregateCall.Function.COUNT_ROWS) {
                calls.add(AggregateCall.countRows());
            } else {
                calls.add(AggregateCall.of(
                        function, distinct, padded ? value.type().orNull() : value.type(), values.size(), site));
                values.add(value);
            }
            return calls.size() - 1;
        });
    }

    private Expr resultOf(int number) {
        return new Expr.Input(keys.size() + number, calls.get(number).resultType());
    }

    @Override
    public Expr percentile(WindowCall.Function function, double fraction, Expr value, boolean descending) {
        Kind kind = value.type().kind();
        if (kind.width() == 0 || kind == Kind.UNKNOWN) {
            return aggregate(
                    AggregateCall.Function.FIRST, false, percentileOfAll(function, fraction, value, descending));
        }
        // A column's NaN is least and SQL's is greatest, which it then is from the other end.
        return kind.isFloating()
                ? Exprs.negated(selected(new Quantile(function, fraction, !descending), Exprs.negated(value)))
                : selected(new Quantile(function, fraction, descending), value);
    }

    /** One call keeps a value for all its quantiles. */
    private Expr selected(Quantile quantile, Expr value) {
        int number = numberOf(AggregateCall.Function.QUANTILES, false, value);
        calls.set(number, calls.get(number).with(quantile));
        Expr index = Exprs.bigint(calls.get(number).quantiles().indexOf(quantile));
        return windows.binder().kernel("$quantile", value.type(), resultOf(number), index);
    }
}
