package dev.tarn.planner.physical;

import dev.tarn.core.bytes.JoinTables;
import dev.tarn.core.error.Site;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.plan.Sink;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Ends fragments in stages on behalf of one node, and gives the fragments that read those. */
record Stages(PhysicalPlan.Root root, int node, Site site) {
    /** What a stage is for its node. Alternatives have the same role, and so the same number. */
    enum Role {
        ROWS,
        FIRST_SIDE,
        SECOND_SIDE,
        SAMPLE,
        SURVEY,
        RANGES,
        SORTED,
        SUMMARIES,
        VALUES,
        STATES,
        TOTAL,
        OUTPUT
    }

    record Key(int node, Role role, int index) {}

    Capacity capacity() {
        return root.capacity();
    }

    /** With a shuffle by the leading columns. */
    Fragment exchange(Role role, Fragment rows, int keyCount) {
        return exchange(role, 0, rows, keyCount);
    }

    Fragment exchange(Role role, int index, Fragment rows, int keyCount) {
        Fragment received = reading(
                add(role, index, rows, new Sink.Shuffle(keyCount), new Stage.Exchange()), rows, keyCount, false);
        return received.arranged(Properties.partitionedBy(
                received.columns().stream().limit(keyCount).map(List::of).toList()));
    }

    /** With a sink whose buckets are in order. */
    Fragment store(Role role, Fragment rows, Sink sink) {
        return reading(add(role, 0, rows, sink, new Stage.Exchange()), rows, 0, false);
    }

    /** In order, with a bucket for each vertex. */
    Fragment keep(Role role, Fragment rows, Stage.Purpose purpose) {
        return reading(add(role, 0, rows, Sink.Keep.PLAIN, purpose), rows, 0, false);
    }

    /** In order, for one vertex to read however many they are. */
    Fragment keepForOneVertex(Role role, Fragment rows) {
        var source = new OperatorTree.Source(
                store(role, rows, Sink.Keep.PLAIN).read(), List.of(), OptionalInt.empty(), true, Site.NONE);
        return new Fragment(source, Properties.NONE, rows.rows());
    }

    /** For several stages to read. */
    Fragment keepShared(Role role, Fragment rows) {
        return shared(store(role, rows, Sink.Keep.PLAIN));
    }

    /** The same stored rows, which reading them then does not free. */
    static Fragment shared(Fragment stored) {
        return reading(stored.read().stage(), stored, 0, true);
    }

    private static Fragment reading(int stage, Fragment written, int keyCount, boolean shared) {
        var read = new Plan.ShuffleRead(stage, written.plan().schema(), keyCount, shared);
        return new Fragment(new OperatorTree.Source(read, Site.NONE), Properties.NONE, written.rows());
    }

    /** Returns the stage's number. */
    int add(Role role, int index, Fragment rows, Sink sink, Stage.Purpose purpose) {
        double estimate = purpose instanceof Stage.Sample ? 1 : rows.rows();
        return add(
                role,
                index,
                rows,
                sink,
                purpose,
                EstimatedOutput.of(estimate, rows.plan().schema().size(), sink));
    }

    int add(Role role, int index, Fragment rows, Sink sink, Stage.Purpose purpose, StageOutput estimate) {
        int number = root.numberOf(new Key(node, role, index));
        SortedSet<Integer> inputs = rows.tree().operators().stream()
                .flatMap(OperatorTree::reads)
                .map(Plan.ShuffleRead::stage)
                .collect(Collectors.toCollection(TreeSet::new));
        SortedSet<Integer> awaits = new TreeSet<>(inputs);
        awaits.addAll(rows.awaits());
        root.add(
                new Stage(number, rows.tree(), sink, purpose, site, inputs, awaits, tableBytes(rows), rows.notes()),
                estimate);
        return number;
    }

    /** The fragment that a choice from this shapes must read the stage, or else await it. */
    StageOutput sizeOf(Plan.ShuffleRead read) {
        return root.consult(read.stage());
    }

    /** If so, one vertex reads all of it, as one partition. */
    boolean fitsOnePartition(Fragment stored) {
        return sizeOf(stored.read()).totalBytes() <= capacity().tuning().partitionBytes();
    }

    /** Of all the tables that the rows stream past. */
    long tableBytes(Fragment rows) {
        long bytes = 0;
        for (OperatorTree operator : rows.tree().operators()) {
            if (operator instanceof OperatorTree.Step step && step.plan() instanceof Plan.Broadcasting join) {
                bytes += tableBytes((Plan.ShuffleRead) join.build().source(), join.buildSide());
            }
        }
        return bytes;
    }

    long tableBytes(Plan.ShuffleRead read, JoinSpec.Side side) {
        return JoinTables.bytesFor(
                side, read.schema(), sizeOf(read).rows(), sizeOf(read).totalBytes());
    }
}
