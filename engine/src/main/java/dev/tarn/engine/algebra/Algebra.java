package dev.tarn.engine.algebra;

import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Plan;
import dev.tarn.executor.plan.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Sets Calcite up so that it starts quickly and rewrites nothing unasked. */
public final class Algebra {
    /** SQL's simplifications do not hold in C#, and merging projections could repeat or reorder work that can fail. */
    public static final RelBuilderFactory BUILDERS = RelBuilder.proto(
            Contexts.of(RelBuilder.Config.DEFAULT.withSimplify(false).withBloat(-1)));

    private Algebra() {}

    public static RelOptCluster newCluster() {
        var types = new RelTypes();
        var cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(types));
        // The default provider would compile its handlers with Janino at every start.
        var handlers = new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE);
        cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(handlers));
        return cluster;
    }

    public static RelBuilder over(RelNode input) {
        return BUILDERS.create(input.getCluster(), null).push(input);
    }

    /**
     * Always makes a node, even one that changes nothing, so that rules can count on it. Calcite's builder would not: it
     * turns a projection of no columns over one row into VALUES of its own.
     */
    public static RelNode project(RelNode input, List<? extends RexNode> expressions) {
        List<RexNode> values = List.copyOf(expressions);
        RelOptCluster cluster = input.getCluster();
        RelDataType row = RexUtil.createStructType(cluster.getTypeFactory(), values);
        return new LogicalProject(cluster, cluster.traitSet(), List.of(), input, values, row, Set.of());
    }

    public static RelNode filter(RelNode input, List<RexNode> conditions) {
        return conditions.isEmpty() ? input : over(input).filter(conditions).build();
    }

    /** The node itself, if these are the inputs that it has. */
    public static RelNode withInputs(RelNode rel, List<RelNode> inputs) {
        return inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
    }

    public static RelNode compute(RelNode input, List<Expr> values) {
        return project(input, Rexes.toRexes(values, input.getCluster()));
    }

    public static RelNode values(RelOptCluster cluster, List<Type> schema, List<List<Expr.Constant>> rows) {
        return new OperationRel(cluster, new Operation.Values(new Plan.Values(schema, rows)), List.of());
    }

    public static RelNode pick(RelNode input, List<Integer> columns) {
        return compute(input, Plan.select(columns(input), columns));
    }

    public static RelNode where(RelNode input, Optional<Expr> condition) {
        return filter(input, Rexes.toRexes(condition.map(Rexes::conjuncts).orElse(List.of()), input.getCluster()));
    }

    public static List<Expr> columns(RelNode rel) {
        return Plan.columnsOf(RelTypes.schemaOf(rel));
    }

    public static int width(RelNode rel) {
        return rel.getRowType().getFieldCount();
    }
}
