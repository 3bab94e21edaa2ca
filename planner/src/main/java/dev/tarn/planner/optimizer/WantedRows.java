package dev.tarn.planner.optimizer;

import static java.util.Objects.requireNonNull;

import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.Conditions;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.UnnestRel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Follows conditions down through a node that they cannot move below, since they can fail or are only partly about its input.
 * What comes of them is for ruling out files and row groups, and is never tested on a row.
 */
final class WantedRows {
    private WantedRows() {}

    /** What the conditions say of the rows of one input. */
    static List<RexNode> below(RelNode node, int input, List<RexNode> wanted) {
        Conditions conditions = Conditions.of(node);
        return conditions.conjuncts(wanted.stream()
                .map(condition -> conditions.implied(condition, test -> overInput(test, node, input)))
                .toList());
    }

    private static Optional<RexNode> overInput(RexNode test, RelNode node, int input) {
        Map<Integer, RexNode> origins = new HashMap<>();
        for (int column : Rexes.inputs(test)) {
            originOf(column, node, input).ifPresent(origin -> origins.put(column, origin));
        }
        return origins.size() == Rexes.inputs(test).cardinality() && !origins.isEmpty() && RexUtil.isDeterministic(test)
                ? Optional.of(Rexes.substitute(test, column -> requireNonNull(origins.get(column.getIndex()))))
                : Optional.empty();
    }

    /** What a column is in an input's rows, if leaving out those with one value of it changes no row with another. */
    private static Optional<RexNode> originOf(int column, RelNode node, int input) {
        if (node instanceof Project project) {
            return Optional.of(project.getProjects().get(column))
                    .filter(value -> Rexes.columnOf(value).isPresent());
        }
        OptionalInt origin = OptionalInt.empty();
        if (node instanceof JoinRel join) {
            origin = originInJoin(column, join, input);
        } else if (FilterBelowKeys.keysOf(node).get(column)) {
            origin = OptionalInt.of(
                    node instanceof Aggregate group ? group.getGroupSet().nth(column) : column);
        } else if (node instanceof Union
                || (node instanceof UnnestRel unnest && unnest.repeatedColumns().get(column))) {
            origin = OptionalInt.of(column);
        }
        RelDataType type = node.getRowType().getFieldList().get(column).getType();
        return origin.stream()
                .<RexNode>mapToObj(
                        index -> RexInputRef.of(index, node.getInput(input).getRowType()))
                .filter(value -> value.getType().equals(type))
                .findFirst();
    }

    /** A key of the other side stands for this side's, unless equal values can be told apart. */
    private static OptionalInt originInJoin(int column, JoinRel join, int input) {
        ImmutableBitSet own = input == 0 ? join.leftColumns() : join.rightColumns();
        int offset = input == 0 ? 0 : Algebra.width(join.getLeft());
        if (join.getJoinType() != JoinRelType.INNER) {
            boolean isKeptWhole =
                    join.keepsUnmatched(input) ? !join.keepsUnmatched(1 - input) : input == 0 && join.isSemiJoin();
            return isKeptWhole && own.get(column) ? OptionalInt.of(column - offset) : OptionalInt.empty();
        }
        return own.get(column)
                ? OptionalInt.of(column - offset)
                : join.keys().stream()
                        .filter(key -> (input == 0 ? key.right() : key.left()) instanceof RexInputRef other
                                && other.getIndex() == column)
                        .map(key -> input == 0 ? key.left() : key.right())
                        .filter(key -> key instanceof RexInputRef
                                && !RelTypes.kindOf(key).hasEqualForms()
                                && !RelTypes.kindOf(key).isFloating())
                        .mapToInt(key -> ((RexInputRef) key).getIndex() - offset)
                        .findFirst();
    }
}
