package dev.tarn.planner.physical;

import dev.tarn.core.error.JobFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Unrolls a recursion into stages, a round at a time. A last stage gathers what the seed and the rounds have kept. It awaits the
 * newest round, and gets another to await for as long as that keeps rows. So nothing that reads the result is planned again.
 */
final class Recursion {
    /** Each round leaves its stages in the job's report, so one that never ends must not go on until memory does. */
    static final int MOST_ROUNDS = 20_000;

    /** So many small pieces in a row are made one, or a round that reads them all would cost more than the one before. */
    private static final int MOST_SMALL_PIECES = 8;

    private final PhysicalPlan.Root owner;
    private final PlanNode node;
    private final long rowsWanted;
    private final Map<Integer, PhysicalPlan.Root> invariants = new HashMap<>();

    /** The rows of the seed and of the rounds before the newest, in order. */
    private final List<PhysicalPlan.Root> pieces = new ArrayList<>();

    private final PhysicalPlan.Root result;
    private PhysicalPlan.Root newest;
    private int rounds = 1;
    private long rowsOfRounds;
    private final int seedStage;
    private boolean ended;

    /** No further round runs once it has {@code rowsWanted} rows. */
    Recursion(PhysicalPlan.Root owner, PlanNode node, long rowsWanted) {
        this.owner = owner;
        this.node = node;
        this.rowsWanted = rowsWanted;
        pieces.add(owner.beside(root -> kept(root, new StagePlanner(root).plan(node.input()))));
        seedStage = pieces.get(0).storedStage();
        newest = newRound();
        result = owner.beside(this::gathered);
    }

    Fragment result() {
        return result.stored();
    }

    private PhysicalPlan.Root newRound() {
        return owner.inRoundOf(
                this,
                root -> kept(root, new StagePlanner(root).plan(node.inputs().get(1))));
    }

    private Fragment kept(PhysicalPlan.Root root, Fragment rows) {
        return new Stages(root, node.id(), node.site()).keepShared(Stages.Role.ROWS, rows);
    }

    private Fragment gathered(PhysicalPlan.Root root) {
        Fragment rows = union(Stream.concat(pieces.stream(), Stream.of(newest)).toList())
                .withRows(node.rows());
        var purpose = new Stage.Gather(seedStage, newest.storedStage());
        return Stages.shared(new Stages(root, node.id(), node.site()).keep(Stages.Role.ROWS, rows, purpose));
    }

    private static Fragment union(List<PhysicalPlan.Root> stored) {
        List<Fragment> inputs = stored.stream().map(PhysicalPlan.Root::stored).toList();
        return inputs.size() == 1 ? inputs.get(0) : Fragment.union(inputs);
    }

    /** For the newest round to read. */
    Fragment earlierRows(PlanNode.Rounds wanted) {
        return union(pieces.subList(wanted.all() ? 0 : pieces.size() - 1, pieces.size()))
                .pick(wanted.columns());
    }

    /** For every round to read. */
    Fragment invariant(PlanNode invariant) {
        PlanNode.Operation operation = invariant.input().operation();
        boolean isStored = operation instanceof PlanNode.Shared
                || operation instanceof PlanNode.Recursive
                || operation instanceof PlanNode.Invariant
                || operation instanceof PlanNode.Rounds;
        return invariants
                .computeIfAbsent(
                        invariant.id(),
                        id -> owner.beside(root -> {
                            Fragment rows = new StagePlanner(root).plan(invariant.input());
                            return isStored ? rows : kept(root, rows);
                        }))
                .stored();
    }

    /** The stages whose rows a round that is not yet planned would read. */
    Stream<Integer> heldStages() {
        return invariants.values().stream().map(PhysicalPlan.Root::storedStage);
    }

    boolean hasEnded() {
        return ended;
    }

    /** Plans another round, if the newest has ended and kept rows. */
    void advance() {
        Optional<StageOutput> output = owner.measured(newest.storedStage());
        if (output.isEmpty()) {
            return;
        }
        rowsOfRounds += output.orElseThrow().rows();
        long rowsOfSeed = owner.measured(seedStage).map(StageOutput::rows).orElse(0L);
        ended = output.orElseThrow().rows() == 0 || rowsOfSeed + rowsOfRounds >= rowsWanted;
        if (ended) {
            return;
        }
        if (rounds++ == MOST_ROUNDS) {
            throw JobFailure.user(
                            String.format(
                                    Locale.ROOT,
                                    "The recursive query still gives rows after %,d rounds, which is the limit.",
                                    MOST_ROUNDS),
                            "Give its step a condition that ends it, or use UNION in place of UNION ALL if the data has cycles. To count, use range().")
                    .at(node.site());
        }
        newest.retire();
        mergeSmallPieces();
        pieces.add(newest);
        newest = newRound();
        result.plan();
    }

    private void mergeSmallPieces() {
        int first = pieces.size();
        while (first > 0 && isSmall(pieces.get(first - 1))) {
            first--;
        }
        if (pieces.size() - first >= MOST_SMALL_PIECES) {
            List<PhysicalPlan.Root> small = pieces.subList(first, pieces.size());
            Fragment rows = union(small);
            small.forEach(PhysicalPlan.Root::retire);
            small.clear();
            pieces.add(owner.beside(root -> kept(root, rows)));
        }
    }

    private boolean isSmall(PhysicalPlan.Root piece) {
        return owner.measured(piece.storedStage())
                .filter(output ->
                        output.totalBytes() <= owner.capacity().tuning().partitionBytes())
                .isPresent();
    }

    /** Once its result has been gathered. */
    void retire() {
        pieces.forEach(PhysicalPlan.Root::retire);
        invariants.values().forEach(PhysicalPlan.Root::retire);
        newest.retire();
        result.retire();
    }
}
