package dev.tarn.planner.optimizer;

import static java.util.Objects.requireNonNull;

import dev.tarn.planner.algebra.JoinKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.calcite.rex.RexNode;

/** Chooses an order for a graph's joins by the rows that they would give. */
final class JoinCosts {
    /** The guesses are rough, and a script's author may know better. */
    private static final double LEAST_GAIN = 1.5;

    private final JoinGraph graph;
    private final Estimates estimates;
    private final Map<Long, Cardinality> ofInputs = new HashMap<>();

    /** Values that keys make equal are taken to be no more than the smallest input among them has rows. */
    private final Map<RexNode, Double> mostValues = new HashMap<>();

    JoinCosts(JoinGraph graph, Estimates estimates) {
        this.graph = graph;
        this.estimates = estimates;
        for (int input = 0; input < graph.inputs.size(); input++) {
            ofInputs.put(1L << input, estimates.cardinality(graph.inputs.get(input)));
        }
        List<JoinKey> keys =
                graph.written.stream().flatMap(step -> keysOf(step).stream()).toList();
        for (int round = 0; round < graph.inputs.size(); round++) {
            for (JoinKey key : keys) {
                double values = Math.min(mostValuesOf(key.left()), mostValuesOf(key.right()));
                mostValues.put(key.left(), values);
                mostValues.put(key.right(), values);
            }
        }
    }

    private List<JoinKey> keysOf(JoinGraph.Step step) {
        return graph.edgesOf(step).stream()
                .flatMap(edge -> graph.asKey(edge, step).stream())
                .toList();
    }

    private double mostValuesOf(RexNode side) {
        return mostValues.computeIfAbsent(
                side,
                unused -> Optional.ofNullable(ofInputs.get(graph.inputsOf(side)))
                        .map(Cardinality::unfiltered)
                        .orElse(Double.POSITIVE_INFINITY));
    }

    private double knownValuesOf(RexNode side) {
        long inputs = graph.inputsOf(side);
        int input = Long.numberOfTrailingZeros(inputs);
        return Long.bitCount(inputs) == 1
                ? estimates.valuesOf(graph.inputs.get(input), graph.overInput(side, input))
                : Double.POSITIVE_INFINITY;
    }

    List<JoinGraph.Step> bestOrder() {
        List<JoinGraph.Step> greedy = greedyOrder();
        return costOf(greedy) * LEAST_GAIN < costOf(graph.written) ? greedy : graph.written;
    }

    /** Always makes the smallest join next, and one with no key only when no other is left. */
    private List<JoinGraph.Step> greedyOrder() {
        record Choice(JoinGraph.Step step, boolean hasNoKey, double rows) {}
        Map<Long, Cardinality> parts = new TreeMap<>(ofInputs);
        Map<JoinGraph.Step, Choice> weighed = new HashMap<>();
        List<JoinGraph.Step> steps = new ArrayList<>();
        while (parts.size() > 1) {
            JoinGraph.Step best = parts.keySet().stream()
                    .flatMap(left -> parts.keySet().stream()
                            .filter(right -> left < right)
                            .map(right -> new JoinGraph.Step(left, right)))
                    .map(pair -> weighed.computeIfAbsent(
                            pair,
                            step -> new Choice(
                                    step,
                                    keysOf(step).isEmpty(),
                                    resultOf(step, parts).rows())))
                    .min(Comparator.comparing(Choice::hasNoKey).thenComparingDouble(Choice::rows))
                    .orElseThrow()
                    .step();
            take(best, parts);
            steps.add(best);
        }
        return steps;
    }

    /** The last join gives the same rows in any order. */
    private double costOf(List<JoinGraph.Step> steps) {
        Map<Long, Cardinality> parts = new HashMap<>(ofInputs);
        double rows = 0;
        for (JoinGraph.Step step : steps.subList(0, steps.size() - 1)) {
            rows += take(step, parts).rows();
        }
        return rows;
    }

    private Cardinality take(JoinGraph.Step step, Map<Long, Cardinality> parts) {
        Cardinality result = resultOf(step, parts);
        parts.remove(step.left());
        parts.remove(step.right());
        parts.put(step.both(), result);
        return result;
    }

    private Cardinality resultOf(JoinGraph.Step step, Map<Long, Cardinality> parts) {
        KeyValues keyValues = KeyValues.NO_KEYS;
        double kept = 1;
        for (JoinGraph.Edge edge : graph.edgesOf(step)) {
            Optional<JoinKey> key = graph.asKey(edge, step);
            keyValues = keyValues.and(key.map(this::valuesOf).orElse(KeyValues.NO_KEYS));
            kept *= key.isPresent() ? 1 : Selectivity.UNINFORMED.of(edge.condition());
        }
        return requireNonNull(parts.get(step.left())).joined(requireNonNull(parts.get(step.right())), keyValues, kept);
    }

    private KeyValues valuesOf(JoinKey key) {
        return KeyValues.of(knownValuesOf(key.left()), knownValuesOf(key.right()))
                .atMost(mostValuesOf(key.left()));
    }
}
