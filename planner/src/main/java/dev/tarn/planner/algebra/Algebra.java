package dev.tarn.planner.algebra;

import com.google.common.collect.ImmutableList;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Sets Calcite up, and builds the nodes that need nothing of Tarn's. */
public final class Algebra {
    /** For Calcite's rules, whose filters then keep to {@link FilterChain#build}. */
    public static final RelBuilderFactory BUILDERS = (cluster, schema) -> new Builder(cluster);

    private Algebra() {}

    /** Calcite's simplifier would reorder conditions, and drop an input none of whose rows pass, with its bad rows. */
    private static final class Builder extends RelBuilder {
        Builder(RelOptCluster cluster) {
            super(Contexts.of(RelBuilder.Config.DEFAULT.withSimplify(false)), cluster, null);
        }

        @Override
        public RelBuilder filter(Iterable<CorrelationId> variables, Iterable<? extends RexNode> conditions) {
            return push(Algebra.filter(build(), ImmutableList.copyOf(conditions)));
        }

        @Override
        public RelBuilder convert(RelDataType row, boolean rename) {
            return push(Algebra.convert(build(), row));
        }
    }

    public static RelOptCluster newCluster() {
        var cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexFactory(new RelTypes()));
        cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(StockMetadata.HANDLERS));
        return cluster;
    }

    /** Always makes a node. Calcite's builder would turn a projection of no columns over one row into VALUES. */
    public static RelNode project(RelNode input, List<? extends RexNode> expressions) {
        List<RexNode> values = List.copyOf(expressions);
        RelOptCluster cluster = input.getCluster();
        RelDataType row = RexUtil.createStructType(cluster.getTypeFactory(), values);
        return new LogicalProject(cluster, cluster.traitSet(), List.of(), input, values, row, Set.of());
    }

    public static RelNode compute(RelNode input, List<Expr> values) {
        return project(input, RexFactory.of(input).values(values));
    }

    public static RelNode pick(RelNode input, List<Integer> columns) {
        return project(input, Plan.select(fields(input), columns));
    }

    /** The same rows, in columns that are nullable where this row's are. */
    public static RelNode convert(RelNode input, RelDataType row) {
        List<RexNode> columns = fields(input);
        List<RexNode> values = IntStream.range(0, columns.size())
                .mapToObj(column -> RexFactory.of(input)
                        .convert(
                                columns.get(column),
                                row.getFieldList().get(column).getType()))
                .toList();
        return values.equals(columns) ? input : project(input, values);
    }

    public static RelNode filter(RelNode input, List<RexNode> conditions) {
        return new FilterChain(input, conditions).build();
    }

    public static RelNode where(RelNode input, Optional<Expr> condition) {
        return filter(input, RexFactory.of(input).values(condition.stream().toList()));
    }

    /** All rows of all the inputs, which have the same types, in their order. */
    public static RelNode union(List<RelNode> inputs) {
        RelOptCluster cluster = inputs.get(0).getCluster();
        return new LogicalUnion(cluster, cluster.traitSet(), inputs, true);
    }

    /** The node itself, if these are the inputs that it has. */
    public static RelNode withInputs(RelNode rel, List<RelNode> inputs) {
        return inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
    }

    public static RelNode mapInputs(RelNode rel, UnaryOperator<RelNode> change) {
        List<RelNode> inputs = new ArrayList<>(rel.getInputs());
        inputs.replaceAll(change);
        return withInputs(rel, inputs);
    }

    public static List<RexNode> fields(RelNode rel) {
        return IntStream.range(0, width(rel))
                .<RexNode>mapToObj(column -> RexInputRef.of(column, rel.getRowType()))
                .toList();
    }

    public static List<Expr> columns(RelNode rel) {
        return Plan.columnsOf(RelTypes.schemaOf(rel));
    }

    public static int width(RelNode rel) {
        return rel.getRowType().getFieldCount();
    }

    /** Calcite allows a column only once, and a second key on it decides nothing. */
    static RelCollation collationOf(List<Plan.SortKey> keys) {
        Set<Integer> seen = new HashSet<>();
        return RelCollations.of(keys.stream()
                .filter(key -> seen.add(key.column()))
                .map(key -> new RelFieldCollation(
                        key.column(),
                        key.descending()
                                ? RelFieldCollation.Direction.DESCENDING
                                : RelFieldCollation.Direction.ASCENDING,
                        RelFieldCollation.NullDirection.LAST))
                .toList());
    }

    public static List<Plan.SortKey> sortKeysOf(RelCollation collation) {
        return collation.getFieldCollations().stream()
                .map(key -> new Plan.SortKey(key.getFieldIndex(), key.direction.isDescending()))
                .toList();
    }

    /** See {@link TarnOperators#REPRESENTATIVE}. */
    static RexNode representative(RelNode rel, int key, int written) {
        RexNode keyColumn = RexInputRef.of(key, rel.getRowType());
        return RexFactory.of(rel)
                .makeCall(
                        keyColumn.getType(),
                        TarnOperators.REPRESENTATIVE,
                        List.of(keyColumn, RexInputRef.of(written, rel.getRowType())));
    }
}
