package dev.tarn.planner.sql.convert;

import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** Stands for a plan with no correlation in it, which Calcite's rules then neither change nor copy. */
final class Opaque extends AbstractRelNode {
    private final RelNode plan;

    /** The row is that which its readers expect. The plan's own may differ in what can be null. */
    Opaque(RelNode plan, RelDataType row) {
        super(plan.getCluster(), plan.getCluster().traitSet());
        this.plan = plan;
        rowType = row;
    }

    RelNode plan() {
        return plan;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("id", getId());
    }
}
