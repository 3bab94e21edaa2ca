package dev.tarn.planner.physical;

import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Brings each group's rows together: as states after a partial aggregate, or raw before a join that would widen them. */
record AggregatePlanner(Stages stages, PlanNode.Aggregate group, double groups) {
    /**
     * Raw rows skip a hash table and the encoding of states, so they may take several times the bytes and still be faster. A
     * wide margin also keeps a clustered file's unusual start from deciding.
     */
    private static final int RAW_ADVANTAGE = 8;

    private static final int FEW_GROUPS = 100_000;

    /** An operator after which rows could be shuffled, and the columns there that the group's keys come from. */
    private record Cut(OperatorTree operator, List<Integer> keys) {}

    Fragment plan(Fragment input) {
        if (!group.partial() && input.properties().keepsTogether(group.keys())) {
            return aggregated(input, Plan.Phase.FINAL);
        }
        Fragment states = aggregated(input, Plan.Phase.PARTIAL).withRows(groups);
        if (group.partial()) {
            return states;
        }
        if (group.keys().isEmpty()) {
            return new TotalsPlanner(stages, group.calls()).plan(input, states);
        }
        Optional<Cut> cut = cutBeforeJoin(new Cut(input.tree(), group.keys()))
                .filter(found ->
                        !hasFewValues(found) && scanOf(found.operator()).isPresent());
        if (cut.isEmpty()) {
            return merged(states);
        }
        Fragment raw = input.upTo(cut.orElseThrow().operator());
        if (!scanOf(raw.tree()).filter(VertexInputs::isWorthSampling).isPresent()) {
            return joinsSets(input.tree(), cut.orElseThrow()) ? exchangedAt(cut.orElseThrow(), input) : merged(states);
        }
        // A join may drop most rows and a partial aggregate may merge most, and only trying them on a sample tells.
        int ofRaw = sample(0, raw);
        int ofStates = sample(1, states.upTo(states.tree()));
        return stages.root().consult(ofRaw).totalBytes()
                        < RAW_ADVANTAGE * stages.root().consult(ofStates).totalBytes()
                ? exchangedAt(cut.orElseThrow(), input.awaiting(ofRaw).awaiting(ofStates))
                : merged(states.awaiting(ofRaw).awaiting(ofStates));
    }

    /** Whether the joins after the cut add the states of a distinct aggregate, which are far wider than the keys that find them. */
    @SuppressWarnings("ReferenceEquality") // As in replayed.
    private static boolean joinsSets(OperatorTree operator, Cut cut) {
        return operator != cut.operator()
                && ((operator.plan() instanceof Plan.BroadcastJoin join
                                && join.build() instanceof Plan.Aggregate merge
                                && merge.calls().stream().anyMatch(AggregateCall::distinct))
                        || joinsSets(((OperatorTree.Step) operator).input(), cut));
    }

    private Fragment aggregated(Fragment rows, Plan.Phase phase) {
        return rows.then(new Plan.Aggregate(rows.plan(), group.keys(), group.calls(), phase), stages.site());
    }

    private Fragment merged(Fragment states) {
        Fragment received =
                stages.exchange(Stages.Role.ROWS, states, group.keys().size());
        return received.then(
                ((Plan.Aggregate) states.plan()).mergedFrom(received.plan(), Plan.Phase.FINAL), stages.site());
    }

    private int sample(int index, Fragment rows) {
        return stages.add(Stages.Role.SAMPLE, index, rows, new Sink.Shuffle(0), new Stage.Sample());
    }

    /** The one extract that the rows stream from, if they do. */
    private static Optional<OperatorTree.Source> scanOf(OperatorTree operator) {
        if (operator instanceof OperatorTree.Step step) {
            return scanOf(step.input());
        }
        return operator instanceof OperatorTree.Source source && !source.files().isEmpty()
                ? Optional.of(source)
                : Optional.empty();
    }

    /** Before the earliest broadcast join that adds columns, among those whose streamed side has all the keys. */
    private static Optional<Cut> cutBeforeJoin(Cut after) {
        boolean widens = after.operator().plan() instanceof Plan.BroadcastJoin join
                && join.spec().type().givesPairs()
                && !join.spec().build().outputs().isEmpty();
        return before(after)
                .flatMap(here -> cutBeforeJoin(here).or(() -> Optional.of(here).filter(unused -> widens)));
    }

    /** Before a step that streams the keys through unchanged. */
    private static Optional<Cut> before(Cut after) {
        return after.operator() instanceof OperatorTree.Step step
                ? step.plan().inputColumnsOf(after.keys()).map(keys -> new Cut(step.input(), keys))
                : Optional.empty();
    }

    /** Whether the keys all come from one small broadcast table, so that a partial aggregate holds every group. */
    private static boolean hasFewValues(Cut cut) {
        if (cut.operator() instanceof OperatorTree.Step step
                && step.plan() instanceof Plan.BroadcastJoin join
                && Collections.min(cut.keys()) >= join.spec().probe().outputs().size()) {
            return join.buildRows() <= FEW_GROUPS;
        }
        return before(cut).filter(AggregatePlanner::hasFewValues).isPresent();
    }

    private Fragment exchangedAt(Cut cut, Fragment whole) {
        Fragment streamed = whole.upTo(cut.operator());
        Fragment received = KeyedFragment.of(streamed, Plan.select(streamed.columns(), cut.keys()))
                .shuffled(stages, Stages.Role.ROWS)
                .restored();
        return aggregated(replayed(whole.tree(), cut, received).noting(whole.notes()), Plan.Phase.FINAL);
    }

    /** The steps after the cut, over other rows. */
    @SuppressWarnings("ReferenceEquality") // Comparing the contents would walk the whole plan at each step.
    private static Fragment replayed(OperatorTree operator, Cut cut, Fragment rows) {
        if (operator == cut.operator()) {
            return rows;
        }
        var step = (OperatorTree.Step) operator;
        Fragment input = replayed(step.input(), cut, rows);
        return input.then(step.plan().withInput(input.plan()), step.site());
    }
}
