package dev.tarn.planner.physical;

import dev.tarn.core.error.Site;
import dev.tarn.core.expr.Expr;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.type.Type;
import dev.tarn.planner.algebra.AggregateRel;
import dev.tarn.planner.algebra.Algebra;
import dev.tarn.planner.algebra.FilterChain;
import dev.tarn.planner.algebra.JoinKey;
import dev.tarn.planner.algebra.JoinRel;
import dev.tarn.planner.algebra.LimitRel;
import dev.tarn.planner.algebra.Located;
import dev.tarn.planner.algebra.RecursiveUnionRel;
import dev.tarn.planner.algebra.RelTypes;
import dev.tarn.planner.algebra.Rexes;
import dev.tarn.planner.algebra.RoundDependence;
import dev.tarn.planner.algebra.RoundRel;
import dev.tarn.planner.algebra.ScalarLowering;
import dev.tarn.planner.algebra.ScanRel;
import dev.tarn.planner.algebra.SeriesRel;
import dev.tarn.planner.algebra.SharedRel;
import dev.tarn.planner.algebra.UnnestRel;
import dev.tarn.planner.algebra.UserRel;
import dev.tarn.planner.algebra.ValuesRel;
import dev.tarn.planner.algebra.WindowRel;
import dev.tarn.planner.optimizer.LogicalPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Turns Calcite's nodes into {@link PlanNode}s, and their expressions into the scalar IR. */
final class Lowering {
    /** More links of a filter would cost more than they could save. */
    private static final int MOST_FILTERS = 6;

    private final LogicalPlan program;
    private final BitSet rejectingRowsets = new BitSet();
    private final RoundDependence rounds = new RoundDependence();

    /** Those whose rounds are being lowered, from the innermost outwards. */
    private final Deque<Integer> recursions = new ArrayDeque<>();

    private int count;

    Lowering(LogicalPlan program) {
        this.program = program;
        for (int rowset = 0; rowset < program.shared().size(); rowset++) {
            rejectingRowsets.set(rowset, hasRejects(program.shared().get(rowset).plan()));
        }
    }

    int newId() {
        return count++;
    }

    PlanNode lower(RelNode rel) {
        if (isInvariant(rel)) {
            return invariant(rel);
        }
        if (rel instanceof RecursiveUnionRel union) {
            return recursive(union);
        }
        if (rel instanceof LimitRel limit && limit.start() == limit.end() && !hasRejects(limit)) {
            return node(
                    rel,
                    new PlanNode.Values(new Plan.Values(RelTypes.schemaOf(rel), List.of())),
                    List.of(),
                    Algebra.width(rel));
        }
        if (rel instanceof Project project) {
            return project(project);
        }
        FilterChain chain = FilterChain.at(rel);
        if (endsInJoin(chain)) {
            return join(rel, chain, ImmutableBitSet.range(Algebra.width(rel)));
        }
        if (rel instanceof Filter) {
            return calculate(
                    rel, lower(chain.input()), RelTypes.schemaOf(rel), chain.conditions(), Algebra.fields(rel));
        }
        List<PlanNode> inputs = new ArrayList<>();
        for (RelNode input : rel.getInputs()) {
            inputs.add(lower(input));
        }
        return node(rel, operationOf(rel), inputs, Algebra.width(rel));
    }

    /** Listed or counted rows are made faster than they are read back. */
    private boolean isInvariant(RelNode rel) {
        return !recursions.isEmpty()
                && !(rel instanceof ValuesRel || rel instanceof SeriesRel)
                && !rounds.of(rel).contains(recursions.element());
    }

    private PlanNode invariant(RelNode rel) {
        int innermost = recursions.pop();
        PlanNode rows = lower(rel);
        recursions.push(innermost);
        return node(rel, new PlanNode.Invariant(), List.of(rows), rows.width());
    }

    private PlanNode recursive(RecursiveUnionRel union) {
        PlanNode seed = lower(union.seed());
        recursions.push(union.recursion());
        PlanNode round = lower(union.round(program.estimates().getRowCount(union)));
        recursions.pop();
        return node(union, new PlanNode.Recursive(), List.of(seed, round), seed.width());
    }

    /** Whether leaving the plan out could leave rejected rows unwritten. */
    private boolean hasRejects(RelNode plan) {
        if (plan instanceof SharedRel use) {
            return rejectingRowsets.get(use.rowset());
        }
        return plan instanceof ScanRel scan
                ? scan.plan().options().hasRejects()
                : plan.getInputs().stream().anyMatch(this::hasRejects);
    }

    private PlanNode node(RelNode rel, PlanNode.Operation operation, List<PlanNode> inputs, int width) {
        Site site = rel instanceof Located located ? located.site() : Site.NONE;
        return new PlanNode(
                newId(), operation, inputs, width, program.estimates().getRowCount(rel), site);
    }

    private PlanNode.Operation operationOf(RelNode rel) {
        if (rel instanceof ScanRel scan) {
            return new PlanNode.Scan(scan.plan(), scan.files(), scan.index().selections());
        }
        if (rel instanceof ValuesRel values) {
            return new PlanNode.Values(values.plan());
        }
        if (rel instanceof SeriesRel series) {
            return new PlanNode.Values(series.plan());
        }
        if (rel instanceof SharedRel use) {
            IntUnaryOperator place =
                    Plan.placesIn(program.shared().get(use.rowset()).columns());
            return new PlanNode.Shared(
                    use.rowset(), use.columns().stream().map(place::applyAsInt).toList());
        }
        if (rel instanceof RoundRel round) {
            return new PlanNode.Rounds(round.isOfAllRounds(), round.columns());
        }
        if (rel instanceof AggregateRel group) {
            return new PlanNode.Aggregate(group.getGroupSet().asList(), group.calls(), group.isPartial());
        }
        if (rel instanceof WindowRel window) {
            return new PlanNode.Window(window.partitionBy().asList(), window.order(), window.calls());
        }
        if (rel instanceof LimitRel limit) {
            return new PlanNode.Limit(limit.order(), limit.start(), limit.end());
        }
        if (rel instanceof UnnestRel unnest) {
            return new PlanNode.Unnest(unnest.isOuter());
        }
        if (rel instanceof UserRel user) {
            return new PlanNode.User(user.operation(), user.presort());
        }
        if (rel instanceof Union union && union.all) {
            return new PlanNode.Union();
        }
        throw new IllegalArgumentException("no operator for " + rel.getRelTypeName());
    }

    /** A join gives only the columns that the projection reads. */
    private PlanNode project(Project project) {
        FilterChain chain = FilterChain.at(project.getInput());
        List<Type> schema = RelTypes.schemaOf(project.getInput());
        if (!endsInJoin(chain) || ((JoinRel) chain.input()).getJoinType() == JoinRelType.LEFT_MARK) {
            return calculate(project, lower(chain.input()), schema, chain.conditions(), project.getProjects());
        }
        ImmutableBitSet read = Rexes.inputs(project.getProjects());
        return calculate(
                project,
                join(project.getInput(), chain, read),
                Plan.select(schema, read.asList()),
                List.of(),
                Rexes.remap(project.getProjects(), Plan.placesIn(read)));
    }

    private PlanNode calculate(
            RelNode top, PlanNode input, List<Type> schema, List<RexNode> tests, List<RexNode> values) {
        PlanNode rows = input;
        for (PlanNode.Operation operation : linked(ForeignCalls.extract(
                schema,
                CommonSubexpressions.operationsFor(schema, conditions(tests), ScalarLowering.values(values))))) {
            int width = operation instanceof PlanNode.Project project
                    ? project.values().size()
                    : rows.width()
                            + (operation instanceof PlanNode.User calls
                                    ? calls.operation().produced().size()
                                    : 0);
            rows = node(top, operation, List.of(rows), width);
        }
        return rows;
    }

    /**
     * Leaves a filter for each condition on other columns. Those are then decoded only for the rows that have come so far,
     * and no loop branches on an earlier condition.
     */
    private static List<PlanNode.Operation> linked(List<PlanNode.Operation> operations) {
        List<PlanNode.Operation> links = new ArrayList<>();
        List<Expr> link = new ArrayList<>();
        for (PlanNode.Operation operation : operations) {
            boolean joinsLink = operation instanceof PlanNode.Filter filter
                    && !link.isEmpty()
                    && (links.size() + 1 >= MOST_FILTERS
                            || filter.condition().inputs().equals(link.get(0).inputs()));
            if (!joinsLink && !link.isEmpty()) {
                links.add(new PlanNode.Filter(Expr.allOf(link)));
                link.clear();
            }
            if (operation instanceof PlanNode.Filter filter) {
                link.add(filter.condition());
            } else {
                links.add(operation);
            }
        }
        return links;
    }

    /** Among the conditions whose order is free, those that can fail come last, so that all the others guard them. */
    private static List<Expr> conditions(List<RexNode> tests) {
        List<RexNode> ordered = new ArrayList<>(tests);
        ordered.subList(0, (int) tests.stream().takeWhile(Rexes::isTotal).count())
                .sort(Comparator.comparing(Rexes::mayThrow));
        return ordered.stream()
                .flatMap(test -> ScalarLowering.condition(test).conjuncts().stream())
                .toList();
    }

    /** The filters after an inner join are conditions of its own, unless one needs whole batches. */
    private static boolean endsInJoin(FilterChain chain) {
        return chain.input() instanceof JoinRel join
                && (chain.conditions().isEmpty() || join.getJoinType() == JoinRelType.INNER)
                && conditions(chain.conditions()).stream().noneMatch(test -> test.contains(Expr::isForeign));
    }

    private PlanNode join(RelNode top, FilterChain chain, ImmutableBitSet wanted) {
        var join = (JoinRel) chain.input();
        int leftWidth = Algebra.width(join.getLeft());
        List<PlanNode.Key> keys = new ArrayList<>();
        List<RexNode> tests = new ArrayList<>();
        for (RexNode test : join.totalConditions()) {
            Optional<JoinKey> key = join.asKey(test);
            key.ifPresent(found -> keys.add(JoinKeys.of(found, leftWidth)));
            if (key.isEmpty() || key.orElseThrow().mayMeetNaN()) {
                tests.add(test);
            }
        }
        tests.addAll(join.guardedConditions());
        tests.addAll(chain.conditions());
        List<Expr> residuals = conditions(tests);
        JoinType type = typeOf(join.getJoinType());
        List<Integer> outputs = (type.givesPairs() ? wanted : wanted.intersect(join.leftColumns())).asList();
        var operation = new PlanNode.Join(
                type,
                type == JoinType.FULL ? JoinKeys.ofFullJoin(keys) : keys,
                residuals,
                Inequality.among(residuals, leftWidth),
                outputs,
                join.hint());
        List<PlanNode> inputs = List.of(lower(join.getLeft()), lower(join.getRight()));
        return new PlanNode(
                newId(),
                operation,
                inputs,
                wanted.cardinality(),
                program.estimates().getRowCount(top),
                join.site());
    }

    private static JoinType typeOf(JoinRelType type) {
        return switch (type) {
            case INNER -> JoinType.INNER;
            case LEFT -> JoinType.LEFT;
            case RIGHT -> JoinType.RIGHT;
            case FULL -> JoinType.FULL;
            case SEMI -> JoinType.SEMI;
            case ANTI -> JoinType.ANTI;
            case LEFT_MARK -> JoinType.MARK;
            case ASOF, LEFT_ASOF -> throw new IllegalArgumentException("no operator for a join that is " + type);
        };
    }
}
