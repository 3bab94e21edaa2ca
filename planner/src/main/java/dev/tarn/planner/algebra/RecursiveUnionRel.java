package dev.tarn.planner.algebra;

import dev.tarn.core.error.Site;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The rows of a seed, and then those of one round after another, until a round gives none. Each round is the step over the rows
 * of the one before, for which a {@link RoundRel} stands. The first always runs.
 */
public final class RecursiveUnionRel extends BiRel implements Located {
    private final int recursion;
    private final boolean all;
    private final Site site;

    private RecursiveUnionRel(RelNode seed, RelNode step, int recursion, boolean all, Site site) {
        super(seed.getCluster(), seed.getCluster().traitSet(), seed, step);
        this.recursion = recursion;
        this.all = all;
        this.site = site;
    }

    /**
     * Its columns have the seed's types, made nullable.
     *
     * @param step is called once, with a node for the previous round's rows. Its result may differ from that only in nullability.
     * @param all whether a row is kept though an equal one has been given
     */
    public static RelNode of(RelNode seed, UnaryOperator<RelNode> step, boolean all, Site site) {
        List<Type> schema = RelTypes.schemaOf(seed).stream().map(Type::orNull).toList();
        RelDataType row = RelTypes.of(seed.getCluster()).rowOf(schema);
        RelNode first = Algebra.convert(seed, row);
        RoundRel previous = RoundRel.ofNewRecursion(seed.getCluster(), schema);
        return new RecursiveUnionRel(
                all ? first : distinct(first, site),
                Algebra.convert(step.apply(previous), row),
                previous.recursion(),
                all,
                site);
    }

    private static RelNode distinct(RelNode rows, Site site) {
        return Algebra.convert(
                AggregateRel.group(rows, Algebra.columns(rows), List.of(), List.of(), site), rows.getRowType());
    }

    public RelNode seed() {
        return left;
    }

    /** What a round keeps of its step's rows, if those of all earlier rounds are thought to be so many. */
    public RelNode round(double earlierRows) {
        if (all) {
            return right;
        }
        RelNode earlier = RoundRel.ofAllRounds(getCluster(), recursion, RelTypes.schemaOf(this), earlierRows);
        return distinct(
                JoinRel.onGroups(right, Plan.leading(Algebra.width(this)), earlier, JoinRelType.ANTI, site), site);
    }

    /** Which {@link RoundRel}s are its own. */
    public int recursion() {
        return recursion;
    }

    @Override
    public Site site() {
        return site;
    }

    @Override
    protected RelDataType deriveRowType() {
        return left.getRowType();
    }

    @Override
    public double estimateRowCount(RelMetadataQuery metadata) {
        return metadata.getRowCount(left) + RoundRel.USUAL_ROUNDS * metadata.getRowCount(right);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new RecursiveUnionRel(inputs.get(0), inputs.get(1), recursion, all, site);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("recursion", recursion).item("all", all);
    }
}
