package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.WindowFrame;
import dev.tarn.core.scalar.Interval;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.value.Boxing;
import dev.tarn.functions.sql.aggregate.Entries;
import dev.tarn.functions.sql.aggregate.Exprs;
import dev.tarn.functions.sql.bind.Argument;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.Coercion;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.ArrayList;
import java.util.List;

/** A frame as the executor takes it. Its column n stands for value n. */
record BoundFrame(WindowFrame frame, List<Expr> values) {
    static BoundFrame ofRows(long first, long last) {
        return new BoundFrame(WindowFrame.ofRows(first, last), List.of());
    }

    /** The one row at an offset that is not null. */
    static BoundFrame at(Expr offset) {
        List<Expr> values = new ArrayList<>();
        WindowFrame.Edge edge = rows(offset, values);
        return new BoundFrame(new WindowFrame(edge, edge, WindowFrame.Exclusion.NO_OTHERS), values);
    }

    static BoundFrame of(Binder binder, WindowUse use) {
        WindowUse.Frame frame = use.frame();

        List<Expr> values = new ArrayList<>();
        WindowFrame.Edge start = edge(binder, use, frame.start(), -1, values);
        WindowFrame.Edge end = edge(binder, use, frame.end(), 1, values);
        return new BoundFrame(
                new WindowFrame(
                        start,
                        end,
                        WindowFrame.Exclusion.valueOf(frame.exclusion().name())),
                values);
    }

    /** The side is -1 for the start and 1 for the end. */
    private static WindowFrame.Edge edge(
            Binder binder, WindowUse use, WindowUse.Bound bound, int side, List<Expr> values) {
        WindowUse.Unit unit = use.frame().unit();
        if (bound.direction() == WindowUse.Direction.CURRENT_ROW) {
            // Without an order, all rows are peers.
            return unit == WindowUse.Unit.ROWS || use.order().isEmpty()
                    ? WindowFrame.Edge.of(
                            WindowFrame.Unit.ROWS, unit == WindowUse.Unit.ROWS ? 0 : side * WindowFrame.UNBOUNDED)
                    : WindowFrame.Edge.of(WindowFrame.Unit.GROUPS, 0);
        }
        int direction = bound.direction() == WindowUse.Direction.PRECEDING ? -1 : 1;
        Expr offset = bound.offset();
        if (offset == null) {
            return WindowFrame.Edge.of(WindowFrame.Unit.ROWS, direction * WindowFrame.UNBOUNDED);
        }
        if (unit == WindowUse.Unit.RANGE) {
            return range(binder, use.order(), offset, direction, values);
        }
        Expr count = binder.call("$frame_offset", binder.cast(offset, Type.LONG), Exprs.bigint(direction));
        if (unit == WindowUse.Unit.ROWS) {
            return rows(count, values);
        }
        if (count instanceof Expr.Constant groups) {
            return WindowFrame.Edge.of(WindowFrame.Unit.GROUPS, groups.bits());
        }
        throw JobFailure.user(
                "The offset of a GROUPS frame must be a constant of zero or more.", "Write its value out.");
    }

    private static WindowFrame.Edge rows(Expr offset, List<Expr> values) {
        if (offset instanceof Expr.Constant constant) {
            return WindowFrame.Edge.of(WindowFrame.Unit.ROWS, constant.bits());
        }
        values.add(offset);
        return new WindowFrame.Edge(WindowFrame.Unit.ROWS, 0, List.of(values.size() - 1));
    }

    /** So that a limit beyond the range of a small type is no error, and one beyond midnight does not wrap around. */
    private static Expr widened(Binder binder, Expr key) {
        Kind kind = key.type().kind();
        if (kind == Kind.TIME) {
            return binder.call("+", Expr.Constant.of(Kind.DATE, 0), key);
        }
        return kind.isIntegral() ? binder.cast(key, kind == Kind.ULONG ? Type.HUGEINT : Type.LONG) : key;
    }

    /** As sort keys, a row's value and its limit compare alike whatever their type, their direction and their nulls. */
    private static WindowFrame.Edge range(
            Binder binder, List<SortItem> order, Expr offset, int direction, List<Expr> values) {
        if (order.size() != 1) {
            throw JobFailure.user(
                    "A RANGE with an offset needs an ORDER BY of one value.", "Order by that alone, or use ROWS.");
        }
        SortItem item = order.get(0);
        Type keyType = item.key().type();
        Expr size = offset.type().kind() == Kind.STRING
                ? binder.cast(offset, Coercion.isNumber(keyType) ? keyType : Type.INTERVAL)
                : offset;
        Expr limit = binder.call((direction < 0) != item.descending() ? "-" : "+", widened(binder, item.key()), size);
        Expr zero = size.type().kind() == Kind.INTERVAL
                ? Boxing.constantOf(new Interval(0, 0, 0), Type.INTERVAL)
                : Exprs.bigint(0);
        Expr isForward = binder.call("$check_range", binder.call(">=", size, zero));
        List<Expr> alike = binder.unify(List.of(Argument.of(widened(binder, item.key())), Argument.of(limit)));
        for (Expr value : List.of(alike.get(0), Exprs.when(isForward, alike.get(1)))) {
            values.add(
                    Entries.keyOf(binder, new SortItem(Exprs.nullable(value), item.descending(), item.nullsFirst())));
        }
        return new WindowFrame.Edge(WindowFrame.Unit.RANGE, 0, List.of(values.size() - 2, values.size() - 1));
    }
}
