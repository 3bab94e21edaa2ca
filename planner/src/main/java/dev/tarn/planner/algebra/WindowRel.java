package dev.tarn.planner.algebra;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Adds a column for each call. All share one partitioning and one order, so that they take one sort. Each keeps its frame
 * to itself, and Calcite is shown the whole partition, which holds them all.
 */
public final class WindowRel extends Window implements Located {
    private final Site site;

    private WindowRel(RelNode input, RelDataType row, Window.Group group, Site site) {
        super(input.getCluster(), input.getCluster().traitSet(), input, List.of(), row, List.of(group));
        this.site = site;
    }

    /** Partitions are equal if their bytes are. */
    public static WindowRel of(
            RelNode input, ImmutableBitSet partitionBy, List<Plan.SortKey> order, List<WindowCall> calls, Site site) {
        RelTypes types = RelTypes.of(input.getCluster());
        List<RexNode> columns = Algebra.fields(input);
        List<Type> schema = new ArrayList<>(RelTypes.schemaOf(input));
        List<Window.RexWinAggCall> functions = new ArrayList<>();
        for (WindowCall call : calls) {
            RelDataType type = types.toRel(call.type());
            var function = new AggregateFunction(
                    call.remap(call.inputs()::indexOf), call.function().name(), SqlKind.OTHER_FUNCTION, type);
            functions.add(new Window.RexWinAggCall(
                    SqlParserPos.ZERO,
                    function,
                    type,
                    Plan.select(columns, call.inputs()),
                    functions.size(),
                    false,
                    false));
            schema.add(call.type());
        }
        var group = new Window.Group(
                partitionBy,
                true,
                RexWindowBounds.UNBOUNDED_PRECEDING,
                RexWindowBounds.UNBOUNDED_FOLLOWING,
                RexWindowExclusion.EXCLUDE_NO_OTHER,
                Algebra.collationOf(order),
                functions);
        return new WindowRel(input, types.rowOf(schema), group, site);
    }

    /** Partitions by the columns' values, whatever a decimal's scale or a timestamp's kind. */
    public static RelNode over(
            RelNode input, List<Integer> partitionBy, List<Plan.SortKey> order, List<WindowCall> calls, Site site) {
        int width = Algebra.width(input);
        List<Expr> values = new ArrayList<>(Algebra.columns(input));
        Map<Integer, Integer> keyOfColumn = new HashMap<>();
        for (int column : ImmutableBitSet.of(partitionBy)) {
            if (values.get(column).type().kind().hasEqualForms()) {
                keyOfColumn.put(column, values.size());
                values.add(values.get(column).asKey());
            }
        }
        var keys = ImmutableBitSet.of(partitionBy.stream()
                .map(column -> keyOfColumn.getOrDefault(column, column))
                .toList());
        RelNode window = of(Algebra.compute(input, values), keys, order, calls, site);
        List<RexNode> results = new ArrayList<>(Algebra.fields(window));
        keyOfColumn.forEach((column, key) -> results.set(column, Algebra.representative(window, key, column)));
        results.subList(width, values.size()).clear();
        return Algebra.project(window, results);
    }

    public ImmutableBitSet partitionBy() {
        return groups.get(0).keys;
    }

    public List<Plan.SortKey> order() {
        return Algebra.sortKeysOf(groups.get(0).orderKeys);
    }

    /** As the executor takes them. */
    public List<WindowCall> calls() {
        return groups.get(0).aggCalls.stream()
                .map(call -> AggregateFunction.callOf(call.getOperator(), WindowCall.class)
                        .remap(getProjectOrdinals(call.getOperands())::getInt))
                .toList();
    }

    @Override
    public Site site() {
        return site;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new WindowRel(sole(inputs), getRowType(), groups.get(0), site);
    }

    @Override
    public Window copy(List<RexLiteral> noConstants) {
        return this;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("calls", groups.get(0).aggCalls);
    }
}
