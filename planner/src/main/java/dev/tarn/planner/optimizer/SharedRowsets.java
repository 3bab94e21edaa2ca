package dev.tarn.planner.optimizer;

import dev.tarn.core.plan.Plan;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.RoundDependence;
import dev.tarn.planner.algebra.SharedRel;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Cuts the nodes that have several parents out of the plans, so that each is computed once. What reads a recursion's round stays. */
final class SharedRowsets {
    private final IdentityHashMap<RelNode, Integer> parents = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, RelNode> references = new IdentityHashMap<>();
    private final List<RelNode> plans = new ArrayList<>();
    private final RoundDependence rounds = new RoundDependence();

    SharedRowsets(List<RelNode> roots) {
        roots.forEach(this::countParent);
    }

    private void countParent(RelNode rel) {
        if (!rounds.of(rel).isEmpty() || parents.merge(rel, 1, Integer::sum) == 1) {
            rel.getInputs().forEach(this::countParent);
        }
    }

    /** Those that were cut out, by number. Each refers only to earlier ones. */
    List<RelNode> plans() {
        return plans;
    }

    RelNode cut(RelNode rel) {
        RelNode reference = references.get(rel);
        if (reference != null) {
            return reference;
        }
        RelNode tree = Algebra.mapInputs(rel, this::cut);
        if (parents.getOrDefault(rel, 1) == 1) {
            return tree;
        }
        reference =
                new SharedRel(rel.getCluster(), plans.size(), Plan.leading(Algebra.width(rel)), RelTypes.schemaOf(rel));
        plans.add(tree);
        references.put(rel, reference);
        return reference;
    }
}
