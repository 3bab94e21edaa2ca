package dev.tarn.planner.optimizer;

import dev.tarn.core.error.Site;
import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.JoinHint;
import dev.tarn.planner.algebra.JoinKey;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.Rexes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Inner joins that follow each other, as their inputs and the conditions between those. Columns are numbered through all the
 * inputs, and a set of inputs is a {@code long} with a bit for each.
 */
final class JoinGraph {
    private static final int MOST_JOINS = 40;

    final List<RelNode> inputs = new ArrayList<>();

    /** The inputs on the left and on the right of each join, as the script has them. */
    final List<Step> written = new ArrayList<>();

    /** Which of the inputs' columns the topmost join gives. */
    final List<Integer> outputs;

    private final List<Edge> edges = new ArrayList<>();
    private final List<Integer> firstColumns = new ArrayList<>(List.of(0));
    private int joins;

    /** Once a condition can fail, the joins inside a subquery may be its guards, and stay as they are. */
    private boolean mayFail;

    record Step(long left, long right) {
        long both() {
            return left | right;
        }
    }

    /** A condition, the inputs that it reads, and the place of the join that had it. */
    record Edge(RexNode condition, long inputs, Site site) {}

    JoinGraph(JoinRel top) {
        outputs = addJoin(top);
    }

    /** A hint is about a join as it was written, and a guarded condition must meet only the rows that it did there. */
    static boolean canMove(RelNode rel) {
        return rel instanceof JoinRel join
                && join.getJoinType() == JoinRelType.INNER
                && join.hint() == JoinHint.NONE
                && join.guardedConditions().isEmpty();
    }

    private List<Integer> addJoin(JoinRel join) {
        joins++;
        mayFail |= Rexes.mayThrow(join.getCondition());
        long before = all();
        List<Integer> left = add(join.getLeft());
        long upToLeft = all();
        List<Integer> right = add(join.getRight());
        written.add(new Step(upToLeft - before, all() - upToLeft));
        List<Integer> both = Stream.concat(left.stream(), right.stream()).toList();
        for (RexNode test : Rexes.remap(join.totalConditions(), both::get)) {
            edges.add(new Edge(test, inputsOf(test), join.site()));
        }
        return both;
    }

    private List<Integer> add(RelNode rel) {
        if (joins < MOST_JOINS && opens(rel)) {
            return rel instanceof Project project
                    ? Plan.select(
                            add(project.getInput()),
                            project.getProjects().stream()
                                    .map(column -> ((RexInputRef) column).getIndex())
                                    .toList())
                    : addJoin((JoinRel) rel);
        }
        firstColumns.add(firstColumns.get(inputs.size()) + Algebra.width(rel));
        inputs.add(rel);
        return columnsOf(1L << (inputs.size() - 1)).asList();
    }

    private boolean opens(RelNode rel) {
        return rel instanceof Project project
                ? !mayFail && project.isMapping() && opens(project.getInput())
                : canMove(rel);
    }

    long all() {
        return (1L << inputs.size()) - 1;
    }

    ImmutableBitSet columnsOf(long some) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        for (int input = 0; input < inputs.size(); input++) {
            if ((some >>> input & 1) != 0) {
                columns.set(firstColumns.get(input), firstColumns.get(input + 1));
            }
        }
        return columns.build();
    }

    long inputsOf(RexNode value) {
        ImmutableBitSet read = Rexes.inputs(value);
        return IntStream.range(0, inputs.size())
                .mapToLong(input -> 1L << input)
                .filter(input -> read.intersects(columnsOf(input)))
                .sum();
    }

    /** A value that reads one input, over that input's own columns. */
    RexNode overInput(RexNode value, int input) {
        return RexUtil.shift(value, -firstColumns.get(input));
    }

    /** Those that the step is the first to have all the columns of. */
    List<Edge> edgesOf(Step step) {
        return edges.stream()
                .filter(edge -> {
                    long needed = edge.inputs() == 0 ? all() : edge.inputs();
                    return (needed & ~step.both()) == 0
                            && !hasTested(step.left(), needed)
                            && !hasTested(step.right(), needed);
                })
                .toList();
    }

    private static boolean hasTested(long side, long needed) {
        return Long.bitCount(side) > 1 && (needed & ~side) == 0;
    }

    Optional<JoinKey> asKey(Edge edge, Step step) {
        return JoinKey.of(edge.condition(), columnsOf(step.left()), columnsOf(step.right()));
    }
}
