package dev.tarn.engine.stage;

import dev.tarn.engine.algebra.GroupRel;
import dev.tarn.executor.plan.Expr;
import dev.tarn.executor.plan.Plan;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Brings each group's rows together: as states after a partial aggregate, or raw before a join that would widen them. */
record AggregatePlanner(Stages stages) {
    /**
     * Raw rows skip a hash table and the encoding of states, so they may take several times the bytes and still be
     * faster. A wide margin also keeps a clustered file's unusual start from deciding.
     */
    private static final int RAW_ADVANTAGE = 8;

    private static final int FEW_GROUPS = 100_000;

    /** A point in a fragment where rows could be shuffled, and the columns there that the group's keys come from. */
    private record Cut(Plan streamed, List<Integer> keys) {}

    Fragment plan(GroupRel group, Fragment input) {
        List<Integer> keys = group.getGroupSet().asList();
        var partial = new Plan.Aggregate(input.plan(), keys, group.calls(), Plan.Phase.PARTIAL);
        if (group.isPartial()) {
            return input.with(partial);
        }
        if (keys.isEmpty()) {
            return new TotalsPlanner(stages, partial).plan(input);
        }
        Optional<Cut> cut =
                cutBeforeJoin(input.plan(), keys).filter(found -> !hasFewValues(found.streamed(), found.keys()));
        if (cut.isPresent() && paysToExchangeFirst(input.with(cut.orElseThrow().streamed()), input.with(partial))) {
            Plan joinedLater = exchangeAt(cut.orElseThrow(), input);
            return new Fragment(new Plan.Aggregate(joinedLater, keys, group.calls(), Plan.Phase.FINAL));
        }
        return new Fragment(partial.mergedFrom(stages.exchange(input.with(partial), keys.size()), Plan.Phase.FINAL));
    }

    /** The input of the earliest broadcast join that adds columns, among those whose streamed side has all the keys. */
    private static Optional<Cut> cutBeforeJoin(Plan plan, List<Integer> keys) {
        boolean widens = plan instanceof Plan.BroadcastJoin join
                && !join.spec().build().outputs().isEmpty();
        return below(plan, keys)
                .flatMap(here -> cutBeforeJoin(here.streamed(), here.keys())
                        .or(() -> Optional.of(here).filter(unused -> widens)));
    }

    /** The input of a step that streams these columns through unchanged. */
    private static Optional<Cut> below(Plan plan, List<Integer> columns) {
        if (plan instanceof Plan.Filter || plan instanceof Plan.Sieve) {
            return Optional.of(new Cut(((Plan.Step) plan).input(), columns));
        }
        if (plan instanceof Plan.Project project) {
            List<Expr> values = Plan.select(project.values(), columns);
            return values.stream().allMatch(Expr.Input.class::isInstance)
                    ? Optional.of(new Cut(
                            project.input(),
                            values.stream()
                                    .map(value -> ((Expr.Input) value).index())
                                    .toList()))
                    : Optional.empty();
        }
        return plan instanceof Plan.BroadcastJoin join
                        && Collections.max(columns)
                                < join.spec().probe().outputs().size()
                ? Optional.of(
                        new Cut(join.input(), Plan.select(join.spec().probe().outputs(), columns)))
                : Optional.empty();
    }

    /** Whether the columns all come from one small broadcast table, so that a partial aggregate holds every group. */
    private static boolean hasFewValues(Plan plan, List<Integer> columns) {
        if (plan instanceof Plan.BroadcastJoin join
                && Collections.min(columns) >= join.spec().probe().outputs().size()) {
            return join.buildRows() <= FEW_GROUPS;
        }
        return below(plan, columns)
                .filter(cut -> hasFewValues(cut.streamed(), cut.keys()))
                .isPresent();
    }

    /** A join may drop most rows and a partial aggregate may merge most, and only trying them on a sample tells. */
    private boolean paysToExchangeFirst(Fragment raw, Fragment states) {
        if (raw.files().isEmpty()) {
            return false;
        }
        return !stages.isWorthSampling(raw) || stages.sampleBytes(raw) < RAW_ADVANTAGE * stages.sampleBytes(states);
    }

    private Plan exchangeAt(Cut cut, Fragment whole) {
        Fragment streamed = whole.with(cut.streamed());
        var keyed = KeyedFragment.of(streamed, Plan.select(streamed.columns(), cut.keys()));
        Plan received = new Fragment(
                        stages.exchange(keyed.fragment(), cut.keys().size()))
                .pick(keyed.positions())
                .plan();
        return graft(whole.plan(), cut.streamed(), received);
    }

    private static Plan graft(Plan plan, Plan old, Plan replacement) {
        if (plan.equals(old)) {
            return replacement;
        }
        var step = (Plan.Step) plan;
        return step.withInput(graft(step.input(), old, replacement));
    }
}
