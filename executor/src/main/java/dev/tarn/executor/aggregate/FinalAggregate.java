package dev.tarn.executor.aggregate;

import dev.tarn.core.operator.Operator;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.vector.Batch;
import dev.tarn.executor.shuffle.HashBits;
import dev.tarn.executor.shuffle.LocalShuffle;
import dev.tarn.executor.shuffle.Partition;
import dev.tarn.executor.shuffle.PartitionReader;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the groups of each partition. If they outgrow memory, their states are spread over buckets by further bits
 * of the hash, and each bucket is then finished in the same way.
 */
public final class FinalAggregate implements Operator {
    /** Well past the bits that chose the partition. */
    private static final HashBits FIRST_SPILL = new HashBits(32, 5);

    private final Grouping grouping;
    private final HashBits spillBits;
    private final Workspace workspace;
    private final GroupTable table;
    private final GroupWriter results;
    private @Nullable Overflow overflow;

    private record Overflow(Workspace scope, LocalShuffle shuffle, GroupWriter states) {}

    public FinalAggregate(Grouping grouping, Workspace workspace, Consumer<Batch> output) {
        this(grouping, FIRST_SPILL, workspace, GroupWriter.ofResults(grouping, workspace, output));
    }

    private FinalAggregate(Grouping grouping, HashBits spillBits, Workspace workspace, GroupWriter results) {
        this.grouping = grouping;
        this.spillBits = spillBits;
        this.workspace = workspace;
        this.results = results;
        table = new GroupTable(grouping, workspace);
    }

    @Override
    public void accept(Batch batch) {
        table.add(batch);
        if (table.liveBytes() > Grouping.tableLimit(workspace)) {
            if (overflow == null) {
                overflow = newOverflow();
            }
            table.drain(overflow.states());
        }
    }

    private Overflow newOverflow() {
        Workspace scope = workspace.nested();
        var shuffle = new LocalShuffle(grouping.stateSchema(), grouping.keys().size(), spillBits, scope);
        return new Overflow(scope, shuffle, GroupWriter.ofStates(grouping, scope, shuffle::add));
    }

    @Override
    public void endPartition() {
        if (overflow == null) {
            if (grouping.keys().isEmpty()) {
                table.addKeylessGroup();
            }
            table.drain(results);
            return;
        }
        table.drain(overflow.states());
        Buckets spilled = overflow.shuffle().finish();
        List<Partition> pieces = IntStream.range(0, spillBits.buckets())
                .mapToObj(bucket -> new Partition(spilled, bucket, bucket + 1))
                .filter(piece -> piece.bytes() > 0)
                .toList();
        if (pieces.size() == 1) {
            finishIndivisible(pieces.get(0), overflow.scope());
        } else {
            finishEach(pieces, overflow.scope());
        }
        discardOverflow();
    }

    private void finishEach(List<Partition> pieces, Workspace scope) {
        var merger = new FinalAggregate(grouping.merging(), spillBits.next(spillBits.count()), scope, results);
        var reader = new PartitionReader(grouping.stateSchema(), scope, merger::accept);
        for (Partition piece : pieces) {
            reader.read(piece);
            piece.release();
            merger.endPartition();
        }
    }

    /** Rows that all fell in one bucket have one key or very few, so it is a group's own state that is too large. */
    private void finishIndivisible(Partition piece, Workspace scope) {
        var heavy = new GroupTable(grouping.merging(), scope, call -> spilling(call, scope));
        new PartitionReader(grouping.stateSchema(), scope, heavy::add).read(piece);
        piece.release();
        heavy.drain(results);
    }

    private static Accumulator spilling(AggregateCall call, Workspace scope) {
        if (call.function() == AggregateCall.Function.QUANTILES) {
            return new SpillingQuantiles(call, scope);
        }
        return call.distinct() && call.function() != AggregateCall.Function.ARRAY_AGG
                ? new SpillingDistincts(call, scope)
                : Accumulator.of(call, scope);
    }

    private void discardOverflow() {
        if (overflow != null) {
            overflow.scope().close();
            overflow = null;
        }
    }
}
