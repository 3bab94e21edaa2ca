package dev.tarn.engine.rules;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.algebra.Algebra;
import dev.tarn.engine.algebra.JoinRel;
import dev.tarn.engine.algebra.Rexes;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Op;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Type;
import dev.tarn.parser.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;

/** Builds each run of inner joins anew, in the order that seems best, over inputs that are filtered as far as its ORs allow. */
record JoinOrder(RowCounts counts) {
    /** A plan, and which of the graph's columns it has. */
    private record Part(RelNode plan, List<Integer> columns) {
        Expr localise(Expr expression) {
            return expression.remap(columns::indexOf);
        }
    }

    RelNode apply(RelNode rel) {
        if (rel instanceof JoinRel join && JoinGraph.canMove(join)) {
            var graph = new JoinGraph(join);
            if (graph.hasKeysOfOneInputEach()) {
                return rebuild(graph);
            }
        }
        List<RelNode> inputs = rel.getInputs().stream().map(this::apply).toList();
        return Algebra.withInputs(rel, inputs);
    }

    private RelNode rebuild(JoinGraph graph) {
        List<Part> inputs = Plan.leading(graph.inputs.size()).stream()
                .map(input -> filtered(graph, input))
                .toList();
        Map<Long, Part> parts = new HashMap<>();
        for (int input = 0; input < inputs.size(); input++) {
            parts.put(1L << input, inputs.get(input));
        }
        List<JoinGraph.Step> order = inputs.size() == 2
                ? graph.written
                : new JoinCosts(
                                graph,
                                inputs.stream()
                                        .map(input -> counts.of(input.plan()))
                                        .toList())
                        .bestOrder();
        for (JoinGraph.Step step : order) {
            parts.put(
                    step.left() | step.right(),
                    join(graph, step, requireNonNull(parts.get(step.left())), requireNonNull(parts.get(step.right()))));
        }
        Part whole = requireNonNull(parts.get(graph.all()));
        return whole.columns().equals(graph.outputs)
                ? whole.plan()
                : Algebra.pick(
                        whole.plan(),
                        graph.outputs.stream()
                                .map(Rexes.placesIn(whole.columns())::applyAsInt)
                                .toList());
    }

    /** From {@code a == 1 AND b == 2 OR a == 3 AND b == 4} follows {@code a == 1 OR a == 3}. */
    private Part filtered(JoinGraph graph, int input) {
        var part = new Part(apply(graph.inputs.get(input)), graph.columnsOf(input));
        Expr implied = Conditions.implied(
                new Expr.Apply(Op.AND, Type.BOOL, graph.residuals),
                test -> Optional.of(test).filter(unused -> !test.isPinned() && graph.inputsOf(test) == 1L << input));
        return implied.equals(Conditions.ALWAYS)
                ? part
                : new Part(Algebra.where(part.plan(), Optional.of(part.localise(implied))), part.columns());
    }

    private static Part join(JoinGraph graph, JoinGraph.Step step, Part left, Part right) {
        List<Integer> columns =
                Stream.concat(left.columns().stream(), right.columns().stream()).toList();
        List<JoinRel.Key> keys = graph.keysOf(step).stream()
                .map(key -> new JoinRel.Key(left.localise(key.left()), right.localise(key.right())))
                .toList();
        List<Expr> residuals = graph.residualsOf(step).stream()
                .map(test -> test.remap(columns::indexOf))
                .toList();
        return new Part(
                JoinRel.onKeys(left.plan(), right.plan(), keys, JoinRelType.INNER, Source.Hint.NONE)
                        .and(residuals),
                columns);
    }
}
