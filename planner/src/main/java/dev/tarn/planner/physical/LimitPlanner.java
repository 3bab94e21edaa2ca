package dev.tarn.planner.physical;

import dev.tarn.core.expr.Expr;
import dev.tarn.core.expr.Op;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans LIMIT, OFFSET and FETCH. Which rows come out does not depend on which vertex was faster, wherever the input has an order. */
record LimitPlanner(Stages stages, PlanNode.Limit limit) {
    private static final int USUAL_ROW_BYTES = 24;

    /** It decides which tied rows come out, so it is no matter of tuning. */
    private static final int MOST_KEPT_IN_ORDER = 40_000;

    Fragment plan(Fragment rows) {
        return limit.order().isEmpty() ? first(rows) : top(rows);
    }

    /** Each vertex keeps its own first rows. Their numbers then tell each reader where it stands among all. */
    private Fragment first(Fragment rows) {
        boolean stops = rows.tree().operators().stream()
                .noneMatch(operator -> operator.plan() instanceof Plan.Extract extract && mustBeReadWhole(extract));
        Fragment candidates =
                isBounded() ? bounded(rows, new Plan.Limit(rows.plan(), 0, limit.end(), List.of(), stops)) : rows;
        Fragment kept = stages.keep(
                Stages.Role.ROWS,
                candidates,
                stops && isBounded() ? new Stage.FirstRows(limit.end()) : new Stage.Exchange());
        return kept.then(
                new Plan.Limit(
                        kept.plan(),
                        limit.start(),
                        limit.end(),
                        stages.sizeOf(kept.read()).rowsBeforeBuckets(),
                        true),
                stages.site());
    }

    /** Each vertex keeps only its own best rows. One chooses among those, unless they are so many that they are numbered. */
    private Fragment top(Fragment rows) {
        int width = rows.plan().schema().size();
        boolean tiesGoToEarlierRows = hasOrder(rows) && limit.end() <= MOST_KEPT_IN_ORDER;
        List<Plan.SortKey> order = tiesGoToEarlierRows ? limit.order() : withTiesBroken(width);
        Fragment candidates =
                isBounded() ? bounded(rows, new Plan.Sort(rows.plan(), order, width, 0, limit.end())) : rows;
        if (tiesGoToEarlierRows || limit.end() <= stages.capacity().tuning().partitionBytes() / USUAL_ROW_BYTES) {
            Fragment kept = stages.keepForOneVertex(Stages.Role.ROWS, candidates);
            return kept.then(new Plan.Sort(kept.plan(), order, width, limit.start(), limit.end()), stages.site());
        }
        WindowCall number = WindowCall.ranking(WindowCall.Function.ROW_NUMBER);
        Fragment numbered =
                new WindowPlanner(stages, new PlanNode.Window(List.of(), order, List.of(number))).plan(candidates);
        Expr position = new Expr.Input(width, number.type());
        Expr wanted = Expr.allOf(List.of(
                new Expr.Apply(Op.GREATER, Type.BOOL, position, Expr.Constant.of(Kind.LONG, limit.start())),
                new Expr.Apply(Op.LESS_OR_EQUAL, Type.BOOL, position, Expr.Constant.of(Kind.LONG, limit.end()))));
        return numbered.then(new Plan.Filter(numbered.plan(), wanted), stages.site())
                .pick(Plan.leading(width));
    }

    private boolean isBounded() {
        return limit.end() != Long.MAX_VALUE;
    }

    private Fragment bounded(Fragment rows, Plan.Step step) {
        return rows.then(step, stages.site()).withRows(Math.min(rows.rows(), (double) limit.end()));
    }

    /** Sorts are stable, but what has been through a shuffle comes in any order. */
    private static boolean hasOrder(Fragment rows) {
        return rows.tree().operators().stream()
                .flatMap(OperatorTree::reads)
                .findAny()
                .isEmpty();
    }

    private List<Plan.SortKey> withTiesBroken(int width) {
        Set<Integer> keys = limit.order().stream().map(Plan.SortKey::column).collect(Collectors.toSet());
        Stream<Plan.SortKey> others = Plan.leading(width).stream()
                .filter(column -> !keys.contains(column))
                .map(column -> new Plan.SortKey(column, false));
        return Stream.concat(limit.order().stream(), others).toList();
    }

    /** Which rows are rejected never depends on the query, and only a later date may prove which of its parts is the day. */
    static boolean mustBeReadWhole(Plan.Extract extract) {
        return extract.options().hasRejects()
                || (extract.options().culture().isEmpty()
                        && !(extract.format() instanceof Format.Named named
                                && Connectors.input(named).declaresColumns())
                        && extract.used().stream()
                                .anyMatch(column -> column < extract.fields().size()
                                        && extract.fields().get(column).type().kind() == Kind.DATE_TIME));
    }
}
