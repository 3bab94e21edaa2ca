package dev.tarn.planner.algebra;

import dev.tarn.core.error.Site;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/** The numbers {@code start}, {@code start + step} and so on, {@code count} of them, in one column of longs. */
public final class SeriesRel extends LeafRel {
    private final Plan.Series plan;

    /** The last number must fit a long. */
    public SeriesRel(RelOptCluster cluster, long start, long step, long count, Site site) {
        this(cluster, new Plan.Series(List.of(Type.LONG), start, step, count), site);
    }

    private SeriesRel(RelOptCluster cluster, Plan.Series plan, Site site) {
        super(cluster, plan.schema(), site);
        this.plan = plan;
    }

    public Plan.Series plan() {
        return plan;
    }

    @Override
    public SeriesRel keeping(List<Integer> columns) {
        return new SeriesRel(
                getCluster(),
                new Plan.Series(Plan.select(plan.schema(), columns), plan.start(), plan.step(), plan.count()),
                site());
    }

    @Override
    public double estimateRowCount(RelMetadataQuery metadata) {
        return (double) plan.count();
    }
}
