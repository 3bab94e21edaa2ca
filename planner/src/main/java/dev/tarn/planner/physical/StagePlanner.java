package dev.tarn.planner.physical;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.core.error.Site;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.plan.UserOperation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Walks a plan from its leaves, growing fragments and ending a stage wherever rows must change hands. */
record StagePlanner(PhysicalPlan.Root root) {
    /** A limit that takes a larger share of its input is better served by all slots than by an early end. */
    private static final int ROWS_PER_WANTED_ROW = 8;
    /**
     * What the nodes above ask of one.
     *
     * @param filters that its rows would do well to pass
     * @param tableRoom how much the broadcast tables of its fragment may take
     * @param rowsWanted how many of its first rows will do
     * @param stopsSoon whether its stage is likely to end long before its input does
     */
    record Request(List<RuntimeFilter> filters, long tableRoom, long rowsWanted, boolean stopsSoon) {
        Request(List<RuntimeFilter> filters, long tableRoom) {
            this(filters, tableRoom, Long.MAX_VALUE, false);
        }

        Request with(List<RuntimeFilter> otherFilters, long otherRoom) {
            return new Request(otherFilters, otherRoom, rowsWanted, stopsSoon);
        }
    }

    Fragment plan(PlanNode node) {
        return plan(node, inNewStage(List.of()));
    }

    Request inNewStage(List<RuntimeFilter> filters) {
        return new Request(filters, root.capacity().broadcastBytes());
    }

    Fragment plan(PlanNode node, Request request) {
        var stages = new Stages(root, node.id(), node.site());
        Map<Boolean, List<RuntimeFilter>> sinking =
                request.filters().stream().collect(Collectors.partitioningBy(filter -> filter.sinksBelow(node)));
        Fragment rows = operator(node, request.with(requireNonNull(sinking.get(true)), request.tableRoom()), stages)
                .withRows(node.rows());
        List<RuntimeFilter> here = new ArrayList<>(requireNonNull(sinking.get(false)));
        here.sort(Comparator.comparingDouble(filter -> filter.rank(stages)));
        for (RuntimeFilter filter : here) {
            rows = filter.applyTo(rows, stages, request.tableRoom());
        }
        return rows;
    }

    private Fragment operator(PlanNode node, Request request, Stages stages) {
        PlanNode.Operation operation = node.operation();
        if (operation instanceof PlanNode.Scan scan) {
            return scan(scan, request.stopsSoon(), stages);
        }
        if (operation instanceof PlanNode.Values values) {
            return source(new OperatorTree.Source(values.plan(), node.site()));
        }
        if (operation instanceof PlanNode.Shared use) {
            return root.shared(use.rowset()).pick(use.columns());
        }
        if (operation instanceof PlanNode.Recursive) {
            return root.recursion(node, request.rowsWanted()).result();
        }
        if (operation instanceof PlanNode.Rounds rounds) {
            return root.enclosing().earlierRows(rounds);
        }
        if (operation instanceof PlanNode.Invariant) {
            return root.enclosing().invariant(node);
        }
        if (operation instanceof PlanNode.Union) {
            return union(node, request);
        }
        if (operation instanceof PlanNode.Join join) {
            return new JoinPlanner(this, node, join, request, stages).plan();
        }
        List<RuntimeFilter> filters = RuntimeFilter.forInput(request.filters(), node, 0);
        return over(plan(node.input(), ofInput(node, request, filters)), node, stages);
    }

    private Request ofInput(PlanNode node, Request request, List<RuntimeFilter> filters) {
        PlanNode.Operation operation = node.operation();
        if (operation instanceof PlanNode.Limit limit && limit.order().isEmpty()) {
            boolean stopsSoon =
                    (double) limit.end() * ROWS_PER_WANTED_ROW < node.input().rows();
            return new Request(filters, root.capacity().broadcastBytes(), limit.end(), stopsSoon);
        }
        long rowsWanted = operation instanceof PlanNode.Project ? request.rowsWanted() : Long.MAX_VALUE;
        return streams(operation)
                ? new Request(filters, request.tableRoom(), rowsWanted, request.stopsSoon())
                : inNewStage(filters);
    }

    private static Fragment over(Fragment input, PlanNode node, Stages stages) {
        PlanNode.Operation operation = node.operation();
        if (operation instanceof PlanNode.Filter filter) {
            return input.then(new Plan.Filter(input.plan(), filter.condition()), Site.NONE);
        }
        if (operation instanceof PlanNode.Project project) {
            return input.project(project.values());
        }
        if (operation instanceof PlanNode.Unnest unnest) {
            return input.then(new Plan.Explode(input.plan(), unnest.outer()), node.site());
        }
        if (operation instanceof PlanNode.Aggregate aggregate) {
            return new AggregatePlanner(stages, aggregate, node.rows()).plan(input);
        }
        if (operation instanceof PlanNode.Window window) {
            return new WindowPlanner(stages, window).plan(input);
        }
        return operation instanceof PlanNode.Limit limit
                ? new LimitPlanner(stages, limit).plan(input)
                : user(input, (PlanNode.User) operation, stages);
    }

    /** Whether it always stays in its input's stage. */
    private static boolean streams(PlanNode.Operation operation) {
        return operation instanceof PlanNode.Filter
                || operation instanceof PlanNode.Project
                || operation instanceof PlanNode.Unnest
                || operation instanceof PlanNode.Union
                || (operation instanceof PlanNode.Aggregate aggregate && aggregate.partial())
                || (operation instanceof PlanNode.User user
                        && !user.operation().role().takesGroups());
    }

    private static Fragment source(OperatorTree.Source source) {
        return new Fragment(source, Properties.NONE, 0);
    }

    /** A survey would read the whole of a file, of which a stage that stops soon needs only the start. */
    private static Fragment scan(PlanNode.Scan scan, boolean stopsSoon, Stages stages) {
        if (scan.files().isEmpty()) {
            return source(new OperatorTree.Source(new Plan.Values(scan.plan().schema(), List.of()), stages.site()));
        }
        List<VertexInput> splits = stopsSoon && !LimitPlanner.mustBeReadWhole(scan.plan())
                ? List.of()
                : CompressedSplits.toSurvey(scan.files(), scan.plan().format(), stages.capacity());
        if (splits.isEmpty()) {
            return source(new OperatorTree.Source(
                    scan.plan(), scan.files(), scan.selections(), OptionalInt.empty(), false, stages.site()));
        }
        int survey = stages.add(
                Stages.Role.SURVEY,
                0,
                source(new OperatorTree.Source(new Plan.Survey(), scan.files(), OptionalInt.empty(), stages.site())),
                Sink.Keep.PLAIN,
                new Stage.Survey(splits),
                EstimatedOutput.ofSurvey(splits));
        return source(new OperatorTree.Source(scan.plan(), scan.files(), OptionalInt.of(survey), stages.site()))
                .awaiting(survey);
    }

    /** The branches are one stage, so those with joins share its room for tables. */
    private Fragment union(PlanNode union, Request ofUnion) {
        long joining = union.inputs().stream().filter(StagePlanner::endsInJoin).count();
        Request request = ofUnion.with(List.of(), ofUnion.tableRoom() / Math.max(1, joining));
        return Fragment.union(
                union.inputs().stream().map(input -> plan(input, request)).toList());
    }

    private static boolean endsInJoin(PlanNode node) {
        return node.operation() instanceof PlanNode.Join
                || (streams(node.operation()) && node.inputs().stream().anyMatch(StagePlanner::endsInJoin));
    }

    private static Fragment user(Fragment input, PlanNode.User user, Stages stages) {
        UserOperation operation = user.operation();
        Fragment rows = input;
        if (operation.role().takesGroups()) {
            List<Integer> keys = Plan.leading(operation.keyCount());
            rows = (input.properties().keepsTogether(keys)
                            ? input
                            : stages.exchange(Stages.Role.ROWS, input, keys.size()))
                    .sorted(keys, user.presort(), stages.site());
        }
        return rows.then(new Plan.User(rows.plan(), operation), stages.site());
    }
}
