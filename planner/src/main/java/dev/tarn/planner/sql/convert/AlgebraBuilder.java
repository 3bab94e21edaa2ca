package dev.tarn.planner.sql.convert;

import com.google.common.math.LongMath;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.Plan;
import dev.tarn.functions.sql.bind.Binder;
import dev.tarn.functions.sql.bind.SortItem;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.Conditions;
import dev.tarn.planner.algebra.JoinHint;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.LimitRel;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.RexFactory;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.UnnestRel;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.sql.aggregate.AggregateUse;
import dev.tarn.planner.sql.aggregate.Groupings;
import dev.tarn.planner.sql.aggregate.WindowUse;
import dev.tarn.planner.sql.aggregate.Windows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.sql.SqlKind;

/** Builds Tarn's node for each of Calcite's. One that Calcite uses twice is built once, and so computed once. */
final class AlgebraBuilder {
    private final Binder binder;
    private final RexBuilder factory;
    private final IdentityHashMap<RelNode, RelNode> built = new IdentityHashMap<>();

    AlgebraBuilder(Binder binder, RexBuilder factory) {
        this.binder = binder;
        this.factory = factory;
    }

    RelNode build(RelNode rel) {
        RelNode known = built.get(rel);
        if (known == null) {
            known = nodeFor(rel);
            built.put(rel, known);
        }
        return known;
    }

    private RelNode nodeFor(RelNode rel) {
        if (rel instanceof TableScan scan) {
            return scan.getTable().unwrapOrThrow(PlannedTable.class).rows();
        }
        if (rel instanceof Opaque opaque) {
            return build(opaque.plan());
        }
        if (rel instanceof Project project) {
            return project(build(project.getInput()), project.getProjects());
        }
        if (rel instanceof Filter filter) {
            return filter(filter);
        }
        if (rel instanceof Join join) {
            return join(join, join.getJoinType());
        }
        if (rel instanceof Aggregate group) {
            return group(group);
        }
        if (rel instanceof Sort sort) {
            return limit(sort);
        }
        if (rel instanceof SetOp set) {
            return new SetOperations(binder)
                    .combine(
                            set.kind,
                            set.all,
                            set.getInputs().stream().map(this::build).toList());
        }
        if (rel instanceof org.apache.calcite.rel.core.Values none
                && none.getTuples().isEmpty()) {
            return new ValuesRel(rel.getCluster(), RelTypes.schemaOf(rel), List.of(), binder.site());
        }
        throw RexReader.unsupported();
    }

    private RexReader readerOf(RelNode input) {
        return new RexReader(binder, factory, Algebra.columns(input));
    }

    private RelNode project(RelNode input, List<RexNode> values) {
        Set<RexOver> overs = new LinkedHashSet<>();
        new RexVisitorImpl<Boolean>(true) {
            @Override
            public Boolean visitOver(RexOver over) {
                return overs.add(over);
            }
        }.visitEach(values);
        RelNode rows = overs.isEmpty() ? input : withWindows(input, List.copyOf(overs));
        List<Expr> columns = Algebra.columns(rows);
        Map<RexOver, Expr> results = new HashMap<>();
        overs.forEach(over -> results.put(over, columns.get(Algebra.width(input) + results.size())));
        return Algebra.compute(rows, new RexReader(binder, factory, columns, results).read(values));
    }

    private RelNode withWindows(RelNode input, List<RexOver> overs) {
        RexReader reader = readerOf(input);
        if (overs.get(0).getOperator() instanceof AggregateOperator only
                && only.use() instanceof AggregateOperator.Unnesting unnesting) {
            List<Expr> values = new ArrayList<>(reader.columns());
            values.add(reader.read(overs.get(0).getOperands().get(0)));
            return new UnnestRel(Algebra.compute(input, values), unnesting.keepsEmpty(), unnesting.site());
        }
        return new Windows(binder)
                .add(input, overs.stream().map(over -> windowUse(over, reader)).toList());
    }

    /** The decorrelator partitions a window by the outer values too, and numbers rows in place of a LIMIT. */
    private WindowUse windowUse(RexOver over, RexReader reader) {
        List<Expr> operands = reader.read(over.getOperands());
        WindowUse use = over.getOperator() instanceof AggregateOperator own
                ? ((WindowUse) own.use()).map(part -> RexReader.filled(part, operands))
                : new WindowUse(
                        AggregateUse.of("row_number", List.of(), binder.site()),
                        List.of(),
                        over.getWindow().orderKeys.stream()
                                .map(key -> new SortItem(
                                        reader.read(key.left),
                                        key.getDirection().isDescending(),
                                        false))
                                .toList(),
                        WindowUse.Frame.DEFAULT);
        return new WindowUse(
                use.call(),
                Stream.concat(use.partitionBy().stream(), reader.read(over.getWindow().partitionKeys).stream())
                        .toList(),
                use.order(),
                use.frame());
    }

    private RelNode filter(Filter filter) {
        List<RexNode> tests = new ArrayList<>(RelOptUtil.conjunctions(filter.getCondition()));
        RelNode input = asSemiJoin(filter.getInput(), tests).orElseGet(() -> build(filter.getInput()));
        return Algebra.filter(input, conditions(input, readerOf(input).read(tests)));
    }

    /** If one of the tests is a join's mark or its negation, it is taken from them, and the mark is then known. */
    private Optional<RelNode> asSemiJoin(RelNode input, List<RexNode> tests) {
        if (!(input instanceof Join join) || join.getJoinType() != JoinRelType.LEFT_MARK) {
            return Optional.empty();
        }
        for (RexNode test : tests) {
            boolean isNegated = test.isA(SqlKind.NOT);
            if ((isNegated ? Rexes.operandsOf(test).get(0) : test) instanceof RexInputRef mark
                    && mark.getIndex() == Algebra.width(join.getLeft())) {
                tests.remove(test);
                RelNode rows = join(join, isNegated ? JoinRelType.ANTI : JoinRelType.SEMI);
                List<Expr> values = new ArrayList<>(Algebra.columns(rows));
                values.add(Expr.Constant.of(!isNegated));
                return Optional.of(Algebra.compute(rows, values));
            }
        }
        return Optional.empty();
    }

    /** What all the branches of an OR have in common may be a join's key. */
    private static List<RexNode> conditions(RelNode input, List<Expr> tests) {
        Conditions conditions = Conditions.of(input);
        return conditions.conjuncts(RexFactory.of(input).values(tests)).stream()
                .map(test -> test.isA(SqlKind.OR) && Rexes.isTotal(test) && !Rexes.mayThrow(test)
                        ? conditions.factored(test)
                        : test)
                .toList();
    }

    private RelNode join(Join join, JoinRelType type) {
        RelNode left = build(join.getLeft());
        RelNode right = build(join.getRight());
        List<Expr> columns = Plan.columnsOf(Stream.of(left, right)
                .flatMap(side -> RelTypes.schemaOf(side).stream())
                .toList());
        List<Expr> tests = new RexReader(binder, factory, columns).read(conjunctsOf(join.getCondition()));
        return JoinRel.of(left, right, conditions(left, tests), type, JoinHint.NONE, binder.site());
    }

    private static List<RexNode> conjunctsOf(RexNode condition) {
        return RelOptUtil.conjunctions(condition).stream()
                .flatMap(test -> test.isA(SqlKind.IS_TRUE)
                        ? conjunctsOf(Rexes.operandsOf(test).get(0)).stream()
                        : Stream.of(test))
                .toList();
    }

    private RelNode group(Aggregate group) {
        RelNode input = build(group.getInput());
        List<Expr> columns = Algebra.columns(input);
        List<AggregateUse> calls = group.getAggCallList().stream()
                .map(call -> call.getAggregation() instanceof AggregateOperator own
                        ? ((AggregateUse) own.use())
                                .map(part -> RexReader.filled(part, Plan.select(columns, call.getArgList())))
                        : AggregateUse.of("count", List.of(), binder.site()))
                .toList();
        return new Groupings(binder)
                .group(
                        input,
                        group.getGroupSet(),
                        group.getGroupSets(),
                        calls,
                        calls.isEmpty() ? binder.site() : calls.get(0).site());
    }

    private RelNode limit(Sort sort) {
        long start = sort.offset == null ? 0 : RexLiteral.longValue(sort.offset);
        long end = sort.fetch == null ? Long.MAX_VALUE : LongMath.saturatedAdd(start, RexLiteral.longValue(sort.fetch));
        return new LimitRel(build(sort.getInput()), Algebra.sortKeysOf(sort.getCollation()), start, end, binder.site());
    }
}
