package dev.tarn.engine.algebra;

import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.plan.Plan;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** The rows of some files. */
public final class ExtractRel extends AbstractRelNode {
    private final Plan.Extract plan;
    private final List<InputFile> files;

    public ExtractRel(RelOptCluster cluster, Plan.Extract plan, List<InputFile> files) {
        super(cluster, cluster.traitSet());
        this.plan = plan;
        this.files = List.copyOf(files);
    }

    public Plan.Extract plan() {
        return plan;
    }

    public List<InputFile> files() {
        return files;
    }

    public ExtractRel keeping(List<Integer> columns) {
        return new ExtractRel(getCluster(), plan.keeping(columns), files);
    }

    @Override
    protected RelDataType deriveRowType() {
        return RelTypes.rowOf(plan.schema(), getCluster().getTypeFactory());
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("plan", plan).item("files", files);
    }
}
