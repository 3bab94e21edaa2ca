package dev.tarn.planner.algebra;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Kind;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The rows from {@code start} up to {@code end} in some order, which they need not keep; or with no keys, as they come. */
public final class LimitRel extends Sort implements Located {
    private final Site site;

    public LimitRel(RelNode input, List<Plan.SortKey> order, long start, long end, Site site) {
        this(input, Algebra.collationOf(order), count(input, start), count(input, end - start), site);
    }

    private LimitRel(RelNode input, RelCollation order, @Nullable RexNode offset, @Nullable RexNode fetch, Site site) {
        super(input.getCluster(), input.getCluster().traitSet(), input, order, offset, fetch);
        this.site = site;
    }

    private static RexNode count(RelNode input, long rows) {
        return RexFactory.of(input).constant(Expr.Constant.of(Kind.LONG, rows));
    }

    public List<Plan.SortKey> order() {
        return Algebra.sortKeysOf(collation);
    }

    public long start() {
        return RexLiteral.longValue(requireNonNull(offset));
    }

    public long end() {
        return start() + RexLiteral.longValue(requireNonNull(fetch));
    }

    @Override
    public Site site() {
        return site;
    }

    @Override
    public Sort copy(
            RelTraitSet traits,
            RelNode newInput,
            RelCollation order,
            @Nullable RexNode newOffset,
            @Nullable RexNode newFetch) {
        return new LimitRel(newInput, order, newOffset, newFetch, site);
    }
}
