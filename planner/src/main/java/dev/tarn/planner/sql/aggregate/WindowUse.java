package dev.tarn.planner.sql.aggregate;

import dev.tarn.core.expr.Expr;
import dev.tarn.functions.sql.bind.SortItem;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call with its OVER. */
public record WindowUse(AggregateUse call, List<Expr> partitionBy, List<SortItem> order, Frame frame) {
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    public enum Direction {
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /** One that precedes or follows is unbounded if it has no offset. */
    public record Bound(Direction direction, @Nullable Expr offset) {
        Bound map(UnaryOperator<Expr> change) {
            return new Bound(direction, offset == null ? null : change.apply(offset));
        }
    }

    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
        public static final Frame DEFAULT = new Frame(
                Unit.RANGE,
                new Bound(Direction.PRECEDING, null),
                new Bound(Direction.CURRENT_ROW, null),
                Exclusion.NO_OTHERS);
    }

    /** All that it works out for a row. */
    public List<Expr> expressions() {
        return Stream.of(
                        call.expressions().stream(),
                        partitionBy.stream(),
                        order.stream().map(SortItem::key),
                        Stream.of(frame.start(), frame.end()).flatMap(bound -> Stream.ofNullable(bound.offset())))
                .flatMap(values -> values)
                .toList();
    }

    public WindowUse map(UnaryOperator<Expr> change) {
        return new WindowUse(
                call.map(change),
                partitionBy.stream().map(change).toList(),
                order.stream().map(item -> item.map(change)).toList(),
                new Frame(frame.unit(), frame.start().map(change), frame.end().map(change), frame.exclusion()));
    }
}
