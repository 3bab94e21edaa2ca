package dev.tarn.engine.rules;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.executor.plan.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Chooses an order for a graph's joins by the rows that they would give. Columns that keys make equal are taken to have as
 * many values as the smallest input among them has rows, which holds when that is the table whose key they are.
 */
final class JoinCosts {
    /** The guesses are rough, and a script's author may know better. */
    private static final double LEAST_GAIN = 1.5;

    private final JoinGraph graph;
    private final Map<Long, RowCounts.Count> ofInputs = new HashMap<>();
    private final Map<Expr, Double> valuesOfKey = new HashMap<>();

    JoinCosts(JoinGraph graph, List<RowCounts.Count> counts) {
        this.graph = graph;
        for (int input = 0; input < counts.size(); input++) {
            ofInputs.put(1L << input, counts.get(input));
        }
        for (int round = 0; round < counts.size(); round++) {
            for (JoinRel.Key key : graph.keys) {
                double values = Math.min(valuesOf(key.left()), valuesOf(key.right()));
                valuesOfKey.put(key.left(), values);
                valuesOfKey.put(key.right(), values);
            }
        }
    }

    private double valuesOf(Expr side) {
        return valuesOfKey.getOrDefault(
                side, requireNonNull(ofInputs.get(graph.inputsOf(side))).unfiltered());
    }

    List<JoinGraph.Step> bestOrder() {
        List<JoinGraph.Step> greedy = greedyOrder();
        return costOf(greedy) * LEAST_GAIN < costOf(graph.written) ? greedy : graph.written;
    }

    /** Always makes the smallest join next, and one with no key only when no other is left. */
    private List<JoinGraph.Step> greedyOrder() {
        Map<Long, RowCounts.Count> parts = new TreeMap<>(ofInputs);
        List<JoinGraph.Step> steps = new ArrayList<>();
        while (parts.size() > 1) {
            JoinGraph.Step best = parts.keySet().stream()
                    .flatMap(left -> parts.keySet().stream()
                            .filter(right -> left < right)
                            .map(right -> new JoinGraph.Step(left, right)))
                    .min(Comparator.<JoinGraph.Step, Boolean>comparing(
                                    step -> graph.keysOf(step).isEmpty())
                            .thenComparingDouble(step -> countOf(step, parts).rows()))
                    .orElseThrow();
            take(best, parts);
            steps.add(best);
        }
        return steps;
    }

    /** The last join gives the same rows in any order. */
    private double costOf(List<JoinGraph.Step> steps) {
        Map<Long, RowCounts.Count> parts = new HashMap<>(ofInputs);
        double rows = 0;
        for (JoinGraph.Step step : steps.subList(0, steps.size() - 1)) {
            rows += take(step, parts).rows();
        }
        return rows;
    }

    private RowCounts.Count take(JoinGraph.Step step, Map<Long, RowCounts.Count> parts) {
        RowCounts.Count count = countOf(step, parts);
        parts.remove(step.left());
        parts.remove(step.right());
        parts.put(step.left() | step.right(), count);
        return count;
    }

    private RowCounts.Count countOf(JoinGraph.Step step, Map<Long, RowCounts.Count> parts) {
        RowCounts.Count left = requireNonNull(parts.get(step.left()));
        RowCounts.Count right = requireNonNull(parts.get(step.right()));
        double combinations = graph.keysOf(step).stream()
                .mapToDouble(key -> valuesOf(key.left()))
                .reduce(1, (first, second) -> first * second);
        double keys = Math.min(combinations, Math.min(left.unfiltered(), right.unfiltered()));
        double kept = graph.residualsOf(step).stream()
                .mapToDouble(RowCounts::keptBy)
                .reduce(1, (first, second) -> first * second);
        return new RowCounts.Count(
                Math.max(1, left.rows() * right.rows() / keys * kept), left.unfiltered() * right.unfiltered() / keys);
    }
}
