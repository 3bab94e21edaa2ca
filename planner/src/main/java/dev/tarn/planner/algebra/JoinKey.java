package dev.tarn.planner.algebra;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** An equality that can be hashed: each of its sides reads one of two sets of columns. */
public record JoinKey(RexNode test, RexNode left, RexNode right) {
    public static Optional<JoinKey> of(RexNode test, ImmutableBitSet leftColumns, ImmutableBitSet rightColumns) {
        if (test.isA(SqlKind.EQUALS)
                || test.isA(SqlKind.IS_NOT_DISTINCT_FROM)
                || TarnOperators.isCall(test, TarnOperators.SAME_GROUP)) {
            List<RexNode> sides = Rexes.operandsOf(test);
            for (int first = 0; first < 2; first++) {
                if (isOn(leftColumns, sides.get(first)) && isOn(rightColumns, sides.get(1 - first))) {
                    return Optional.of(new JoinKey(test, sides.get(first), sides.get(1 - first)));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isOn(ImmutableBitSet columns, RexNode value) {
        ImmutableBitSet read = Rexes.inputs(value);
        return !read.isEmpty() && columns.contains(read);
    }

    /** Whether equal bytes settle it. They would also match NaN with NaN, and null with null. */
    public boolean isSettledByBytes() {
        return !mayMeetNaN() && !mayMeetNulls();
    }

    public boolean mayMeetNaN() {
        return RelTypes.kindOf(left).isFloating() && !TarnOperators.isCall(test, TarnOperators.SAME_GROUP);
    }

    /** Whether both sides can be null, and are then not equal. */
    private boolean mayMeetNulls() {
        return test.isA(SqlKind.EQUALS)
                && left.getType().isNullable()
                && right.getType().isNullable();
    }
}
