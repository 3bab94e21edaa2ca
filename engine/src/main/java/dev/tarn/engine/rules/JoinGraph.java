package dev.tarn.engine.rules;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Plan;
import dev.tarn.parser.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;

/**
 * Inner joins that follow each other, as their inputs and the conditions between those. Columns are numbered through all
 * the inputs, and a set of inputs is a {@code long} with a bit for each.
 */
final class JoinGraph {
    private static final int MOST_JOINS = 40;

    final List<RelNode> inputs = new ArrayList<>();
    final List<JoinRel.Key> keys = new ArrayList<>();

    /** In the order in which they must be tested. Only the topmost join's can fail. */
    final List<Expr> residuals = new ArrayList<>();

    /** The inputs on the left and on the right of each join, as the script has them. */
    final List<Step> written = new ArrayList<>();

    /** Which of the inputs' columns the topmost join gives. */
    final List<Integer> outputs;

    private final List<Integer> inputOfColumn = new ArrayList<>();
    private int joins;

    record Step(long left, long right) {}

    JoinGraph(JoinRel top) {
        outputs = addJoin(top);
    }

    /** A hint is about a join as it was written, and a key that can fail must meet only the rows that it did there. */
    static boolean canMove(JoinRel join) {
        return join.getJoinType() == JoinRelType.INNER
                && join.hint() == Source.Hint.NONE
                && join.keys().stream()
                        .noneMatch(key -> key.left().isPinned() || key.right().isPinned());
    }

    private List<Integer> addJoin(JoinRel join) {
        joins++;
        long before = all();
        List<Integer> left = add(join.getLeft());
        long upToLeft = all();
        List<Integer> right = add(join.getRight());
        written.add(new Step(upToLeft - before, all() - upToLeft));
        List<Integer> both = Stream.concat(left.stream(), right.stream()).toList();
        join.keys()
                .forEach(key -> keys.add(
                        new JoinRel.Key(key.left().remap(left::get), key.right().remap(right::get))));
        join.residuals().forEach(test -> residuals.add(test.remap(both::get)));
        return both;
    }

    private List<Integer> add(RelNode rel) {
        if (joins < MOST_JOINS && opens(rel)) {
            return rel instanceof LogicalProject project
                    ? Plan.select(
                            add(project.getInput()),
                            project.getProjects().stream()
                                    .map(column -> ((RexInputRef) column).getIndex())
                                    .toList())
                    : addJoin((JoinRel) rel);
        }
        inputOfColumn.addAll(Collections.nCopies(Algebra.width(rel), inputs.size()));
        inputs.add(rel);
        return columnsOf(inputs.size() - 1);
    }

    private static boolean opens(RelNode rel) {
        if (rel instanceof LogicalProject project) {
            return project.getProjects().stream().allMatch(RexInputRef.class::isInstance) && opens(project.getInput());
        }
        return rel instanceof JoinRel join
                && canMove(join)
                && join.residuals().stream().noneMatch(Expr::isPinned);
    }

    long all() {
        return (1L << inputs.size()) - 1;
    }

    List<Integer> columnsOf(int input) {
        return IntStream.range(0, inputOfColumn.size())
                .filter(column -> inputOfColumn.get(column) == input)
                .boxed()
                .toList();
    }

    long inputsOf(Expr expression) {
        return expression.inputs().stream()
                .mapToLong(column -> 1L << inputOfColumn.get(column))
                .reduce(0, (left, right) -> left | right);
    }

    /** If not, another order could leave a key with its two sides together. */
    boolean hasKeysOfOneInputEach() {
        return keys.stream()
                .flatMap(key -> Stream.of(key.left(), key.right()))
                .allMatch(side -> Long.bitCount(inputsOf(side)) == 1);
    }

    /** Each has its left in the step's left. */
    List<JoinRel.Key> keysOf(Step step) {
        return keys.stream()
                .flatMap(key -> Stream.of(key, new JoinRel.Key(/* left= */ key.right(), /* right= */ key.left())))
                .filter(key -> (inputsOf(key.left()) & step.left()) != 0 && (inputsOf(key.right()) & step.right()) != 0)
                .toList();
    }

    /** Those that the step is the first to have all the columns of. Any that can fail wait for the last. */
    List<Expr> residualsOf(Step step) {
        return residuals.stream()
                .filter(test -> {
                    long needed = test.isPinned() || inputsOf(test) == 0 ? all() : inputsOf(test);
                    return (needed & ~(step.left() | step.right())) == 0
                            && !hasTested(step.left(), needed)
                            && !hasTested(step.right(), needed);
                })
                .toList();
    }

    private static boolean hasTested(long side, long needed) {
        return Long.bitCount(side) > 1 && (needed & ~side) == 0;
    }
}
