package dev.tarn.executor.join;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.JoinSpec;
import dev.tarn.core.plan.JoinType;
import dev.tarn.core.plan.Plan;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.executor.shuffle.Partition;
import dev.tarn.executor.shuffle.PartitionReader;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins one pair of partitions at a time.
 *
 * <p>A build partition that outgrows memory could not be split, so it is joined block by block, with a pass over the probe
 * partition for each.
 */
public final class ShuffleJoin {
    private final JoinType type;
    private final JoinTable table;
    private final JoinProbe probe;
    private final BuildReader buildReader;
    private final PartitionReader probeReader;
    private final Reservation reservation;
    private final long blockBytes;
    private final boolean[] matched;

    private @Nullable Partition probePartition;
    private boolean lastBlock;

    /** The probe rows that earlier blocks matched, by their position in the partition. */
    private long[] matchedEarlier = new long[0];

    private long probePosition;

    public ShuffleJoin(Plan.ShuffleJoin plan, Workspace workspace, Consumer<Batch> output) {
        JoinSpec spec = plan.spec();
        type = spec.type();
        table = new JoinTable(plan.build().schema(), spec.build(), 0);
        probe = JoinProbe.of(spec, plan.probe().schema(), plan.build().schema(), table, workspace, output);
        buildReader = new BuildReader(plan.build(), spec.build(), workspace, this::add);
        probeReader = new PartitionReader(plan.probe().schema(), workspace, this::probe);
        reservation = workspace.newReservation();
        blockBytes = workspace.tuning().operatorBytes();
        matched = new boolean[workspace.batchRows()];
    }

    /** Tells {@code progress} of the partitions' bytes, each once. */
    public void join(Partition build, Partition probing, LongConsumer progress) {
        probePartition = probing;
        matchedEarlier = new long[0];
        buildReader.read(build);
        progress.accept(build.bytes());
        joinBlock(true, progress);
    }

    private void add(Column[] columns, long[][] ranks, int rows) {
        table.add(columns, ranks, rows);
        reservation.coverGrowing(table.liveBytes() + (long) matchedEarlier.length * Long.BYTES);
        if (table.liveBytes() > blockBytes) {
            joinBlock(false, bytes -> {});
        }
    }

    private void joinBlock(boolean last, LongConsumer progress) {
        Partition probing = requireNonNull(probePartition);
        lastBlock = last;
        probePosition = 0;
        if (table.size() > 0 || type.keepsUnmatchedLeft() || matchedEarlier.length > 0) {
            table.startIndex(moreBytes -> false);
            table.link(0, table.size());
            table.seal();
            probeReader.read(probing, progress);
        } else {
            progress.accept(probing.bytes());
        }
        probe.endTable();
        table.clear();
    }

    private void probe(Batch batch) {
        boolean remembers =
                (type.keepsUnmatchedLeft() || type == JoinType.SEMI) && (!lastBlock || matchedEarlier.length > 0);
        if (remembers) {
            recall(batch.rows());
        } else {
            Arrays.fill(matched, 0, batch.rows(), false);
        }
        probe.match(batch, matched);
        if (remembers) {
            remember(batch.rows());
        }
        if (lastBlock) {
            probe.conclude(batch, matched);
        }
    }

    private void recall(int rows) {
        matchedEarlier = Capacities.atLeast(matchedEarlier, (int) ((probePosition + rows) >>> 6) + 1);
        for (int row = 0; row < rows; row++) {
            long position = probePosition + row;
            matched[row] = (matchedEarlier[(int) (position >>> 6)] >>> position & 1) != 0;
        }
    }

    private void remember(int rows) {
        for (int row = 0; row < rows; row++, probePosition++) {
            matchedEarlier[(int) (probePosition >>> 6)] |= matched[row] ? 1L << probePosition : 0;
        }
    }
}
