package dev.tarn.planner.algebra;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** Finds the nodes whose rows change from one round of a recursion to the next. It remembers its answers. */
public final class RoundDependence {
    private final IdentityHashMap<RelNode, Set<Integer>> known = new IdentityHashMap<>();

    /** The recursions around the node whose rounds it reads. */
    public Set<Integer> of(RelNode rel) {
        Set<Integer> recursions = known.get(rel);
        if (recursions == null) {
            recursions = new HashSet<>();
            for (RelNode input : rel.getInputs()) {
                recursions.addAll(of(input));
            }
            if (rel instanceof RoundRel round) {
                recursions.add(round.recursion());
            } else if (rel instanceof RecursiveUnionRel union) {
                recursions.remove(union.recursion());
            }
            known.put(rel, recursions);
        }
        return recursions;
    }
}
