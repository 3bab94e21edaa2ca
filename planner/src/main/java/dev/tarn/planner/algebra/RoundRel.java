package dev.tarn.planner.algebra;

import dev.tarn.core.error.Site;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/** In the step of a {@link RecursiveUnionRel}, the rows of the previous round, or those of the seed and of all rounds so far. */
public final class RoundRel extends LeafRel {
    public static final int USUAL_ROUNDS = 10;

    /** Few, so that a join stores them first and then knows their real size. */
    private static final double USUAL_ROWS = 10;

    private static final AtomicInteger RECURSIONS = new AtomicInteger();

    private final int recursion;
    private final boolean allRounds;
    private final List<Integer> columns;
    private final double rows;

    private RoundRel(
            RelOptCluster cluster,
            int recursion,
            boolean allRounds,
            List<Integer> columns,
            List<Type> schema,
            double rows) {
        super(cluster, schema, Site.NONE);
        this.recursion = recursion;
        this.allRounds = allRounds;
        this.columns = List.copyOf(columns);
        this.rows = rows;
    }

    static RoundRel ofNewRecursion(RelOptCluster cluster, List<Type> schema) {
        return new RoundRel(
                cluster, RECURSIONS.incrementAndGet(), false, Plan.leading(schema.size()), schema, USUAL_ROWS);
    }

    static RoundRel ofAllRounds(RelOptCluster cluster, int recursion, List<Type> schema, double rows) {
        return new RoundRel(cluster, recursion, true, Plan.leading(schema.size()), schema, rows);
    }

    int recursion() {
        return recursion;
    }

    public boolean isOfAllRounds() {
        return allRounds;
    }

    /** Which of the recursion's columns it gives. */
    public List<Integer> columns() {
        return columns;
    }

    @Override
    public RoundRel keeping(List<Integer> kept) {
        return new RoundRel(
                getCluster(),
                recursion,
                allRounds,
                Plan.select(columns, kept),
                Plan.select(RelTypes.schemaOf(this), kept),
                rows);
    }

    @Override
    public double estimateRowCount(RelMetadataQuery metadata) {
        return rows;
    }
}
