package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.plan.WindowFrame;
import dev.tarn.core.type.Type;
import dev.tarn.functions.sql.aggregate.Entries;
import dev.tarn.functions.sql.aggregate.Exprs;
import dev.tarn.functions.sql.aggregate.Windowing;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Invocation;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The window of one call. What the call's method asks for becomes the executor's window functions. */
final class WindowRows extends KeyedRows {
    private final Binder binder;
    private final WindowUse use;
    private final BoundFrame frame;

    WindowRows(Binder binder, WindowUse use, WindowColumns windows) {
        super(use.partitionBy(), windows);
        this.binder = binder;
        this.use = use;
        frame = BoundFrame.of(binder, use);
    }

    /** What the method of a function that needs OVER sees. */
    Windowing windowing(Invocation invocation) {
        return new Windowing() {
            @Override
            public Invocation invocation() {
                return invocation;
            }

            @Override
            public boolean ignoresNulls() {
                return use.call().ignoresNulls();
            }

            @Override
            public Expr overFrame(WindowCall.Function function, Type type, Expr... arguments) {
                return call(frame, function, type, List.of(arguments));
            }

            @Override
            public Expr overRows(long first, long last, WindowCall.Function function, Type type, Expr... arguments) {
                return call(BoundFrame.ofRows(first, last), function, type, List.of(arguments));
            }

            @Override
            public Expr valueAt(Expr offset, List<Expr> valueAndDefault) {
                return call(
                        BoundFrame.at(offset),
                        WindowCall.Function.VALUE_AT,
                        valueAndDefault.get(0).type().orNull(),
                        valueAndDefault);
            }
        };
    }

    @Override
    public Extent extent() {
        return frame.frame().equals(WindowFrame.PARTITION) ? Extent.PARTITION : Extent.FRAME;
    }

    @Override
    public Expr aggregate(AggregateCall.Function function, boolean distinct, Expr value) {
        if (function == AggregateCall.Function.FIRST || function == AggregateCall.Function.LAST) {
            Expr row = Exprs.bigint(function == AggregateCall.Function.FIRST ? 1 : -1);
            return call(frame, WindowCall.Function.NTH_PRESENT, value.type().orNull(), List.of(value, row));
        }
        AggregateCall aggregate = function == AggregateCall.Function.COUNT_ROWS
                ? AggregateCall.countRows()
                : AggregateCall.of(
                        function, distinct, value.type(), frame.values().size(), binder.site());
        if (aggregate.distinct() && keepsFirstOfEach()) {
            Expr number = rowNumber(List.of(value), extent() == Extent.PARTITION ? List.of() : use.order());
            return aggregate(function, false, Exprs.when(Exprs.test(Op.LESS_OR_EQUAL, number, Exprs.bigint(1)), value));
        }
        return add(frame, List.of(value), WindowCall.of(aggregate, frame.frame()));
    }

    /** If a frame that has a value always has its first row, repeats can be found by a sort, which spills. */
    private boolean keepsFirstOfEach() {
        WindowFrame.Edge end = frame.frame().end();
        return frame.frame().onlyGrows() && (end.isUnbounded() || end.unit() != WindowFrame.Unit.ROWS);
    }

    @Override
    public Expr percentile(WindowCall.Function function, double fraction, Expr value, boolean descending) {
        if (extent() == Extent.PARTITION) {
            return percentileOfAll(function, fraction, value, descending);
        }
        List<Expr> arguments = List.of(value, Entries.keyOf(binder, new SortItem(value, descending, false)));
        return add(
                frame,
                arguments,
                new WindowCall(
                        function,
                        columnsAfter(frame, 2),
                        frame.frame(),
                        fraction,
                        null,
                        value.type().orNull()));
    }

    private Expr call(BoundFrame over, WindowCall.Function function, Type type, List<Expr> arguments) {
        // The ends of one span are found without counting, also in a slice.
        if (function == WindowCall.Function.NTH_VALUE
                && over.frame().exclusion() == WindowFrame.Exclusion.NO_OTHERS
                && arguments.get(1) instanceof Expr.Constant row
                && Math.abs(row.bits()) == 1) {
            return call(
                    over,
                    row.bits() > 0 ? WindowCall.Function.FIRST_VALUE : WindowCall.Function.LAST_VALUE,
                    type,
                    arguments.subList(0, 1));
        }
        return add(
                over,
                arguments,
                new WindowCall(function, columnsAfter(over, arguments.size()), over.frame(), 0, null, type));
    }

    private static List<Integer> columnsAfter(BoundFrame over, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> over.values().size() + index)
                .toList();
    }

    /** Without an order of its own, a call that tells rows apart takes that of a sorted subquery. */
    private Expr add(BoundFrame over, List<Expr> arguments, WindowCall call) {
        AggregateCall aggregate = call.aggregate();
        boolean anyOrderDoes = aggregate != null
                && extent() == Extent.PARTITION
                && !aggregate.function().makesArray();
        List<SortItem> order = use.order().isEmpty() && !call.mindsPeers() && !anyOrderDoes
                ? use.call().inputOrder()
                : use.order();
        return windows.add(
                spec(List.of(), order),
                Stream.concat(over.values().stream(), arguments.stream()).toList(),
                call);
    }
}
