package dev.tarn.planner.physical;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.UserOperation;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.planner.algebra.FileSelection;
import dev.tarn.planner.algebra.JoinHint;
import java.util.List;

/**
 * An optimised plan in the executor's terms, but not yet cut into stages.
 *
 * @param id by which its stages keep their numbers when the plan is made again
 * @param rows how many it is thought to give
 */
record PlanNode(int id, Operation operation, List<PlanNode> inputs, int width, double rows, Site site) {
    PlanNode input() {
        return inputs.get(0);
    }

    sealed interface Operation {}

    record Scan(Plan.Extract plan, List<InputFile> files, List<FileSelection> selections) implements Operation {}

    /** Rows that the plan itself lists or counts. */
    record Values(Plan plan) implements Operation {}

    /** Some columns of a rowset that is computed once for all its uses. */
    record Shared(int rowset, List<Integer> columns) implements Operation {}

    /** Its inputs are the seed and a round. */
    record Recursive() implements Operation {}

    /** Some columns of what the innermost recursion's previous round has kept, or its seed and all its rounds. */
    record Rounds(boolean all, List<Integer> columns) implements Operation {}

    /** Its input is the same in each round of the innermost recursion, and is planned outside that. */
    record Invariant() implements Operation {}

    record Filter(Expr condition) implements Operation {}

    record Project(List<Expr> values) implements Operation {}

    /**
     * Columns are numbered through both inputs, but for those of its keys and inequalities.
     *
     * @param residuals what pairs with equal keys must also satisfy, in order
     * @param outputs in rising order. A mark follows them.
     */
    record Join(
            JoinType type,
            List<Key> keys,
            List<Expr> residuals,
            List<Inequality> inequalities,
            List<Integer> outputs,
            JoinHint hint)
            implements Operation {
        List<Expr> keysOf(int input) {
            return keys.stream()
                    .map(key -> input == 0 ? key.left() : key.right())
                    .toList();
        }

        boolean keepsUnmatched(int input) {
            return input == 0 ? type.keepsUnmatchedLeft() : type.keepsUnmatchedRight();
        }
    }

    /**
     * Values of one type, each over its own input's columns, whose bytes are equal in a matching pair.
     *
     * @param rejectsNull whether a row has no partner if its value is null
     */
    record Key(Expr left, Expr right, boolean rejectsNull) {}

    record Aggregate(List<Integer> keys, List<AggregateCall> calls, boolean partial) implements Operation {}

    record Window(List<Integer> partitionBy, List<Plan.SortKey> order, List<WindowCall> calls) implements Operation {}

    record Limit(List<Plan.SortKey> order, long start, long end) implements Operation {}

    record Union() implements Operation {}

    record Unnest(boolean outer) implements Operation {}

    record User(UserOperation operation, List<Plan.SortKey> presort) implements Operation {}
}
