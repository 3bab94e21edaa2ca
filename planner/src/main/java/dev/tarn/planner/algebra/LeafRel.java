package dev.tarn.planner.algebra;

import dev.tarn.core.error.Site;
import dev.tarn.core.type.Type;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;

/** A node with no inputs, whose rows no other leaf has. */
public abstract sealed class LeafRel extends AbstractRelNode implements Located
        permits ScanRel, ValuesRel, SeriesRel, SharedRel, RoundRel {
    private final Site site;

    LeafRel(RelOptCluster cluster, List<Type> schema, Site site) {
        super(cluster, cluster.traitSet());
        rowType = RelTypes.of(cluster).rowOf(schema);
        this.site = site;
    }

    /** The same rows, with only these columns. */
    public abstract LeafRel keeping(List<Integer> columns);

    @Override
    public final Site site() {
        return site;
    }

    @Override
    public final RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("id", getId());
    }
}
