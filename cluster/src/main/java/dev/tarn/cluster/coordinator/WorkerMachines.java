package dev.tarn.cluster.coordinator;

import dev.tarn.cluster.wire.FetchedBlocks;
import dev.tarn.cluster.wire.FetchedRange;
import dev.tarn.cluster.wire.Peer;
import dev.tarn.engine.host.Machines;
import dev.tarn.engine.segment.ConcatVertex;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.KeptSegments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ProxyInputStream;

/** A job's workers, as they join and serve the segments of its outputs. */
record WorkerMachines(JobWorkers workers) implements Machines {
    @Override
    public List<ConcatVertex.Result> concatenate(List<ConcatVertex> vertices) {
        return workers.inTurn(() -> new ConcatRun(workers, vertices).run());
    }

    @Override
    public KeptSegments fetch(List<FileSpan.Stored> ranges, Path scratch) {
        return range -> {
            Node holder = workers.holderOf(range);
            return new ProxyInputStream(orLost(holder, () -> FetchedRange.open(range, holder.number, holder.peer))) {
                @Override
                public int read(byte[] buffer, int from, int count) throws IOException {
                    return orLost(holder, () -> super.read(buffer, from, count));
                }
            };
        };
    }

    private <T> T orLost(Node holder, IOSupplier<T> reading) throws IOException {
        try {
            return reading.get();
        } catch (FetchedBlocks.Unavailable e) {
            throw workers.inTurn(() -> {
                workers.followLease();
                workers.dismiss(holder, "Its output could not be fetched: " + Peer.reasonOf(e) + ".");
                return workers.lostSegments(holder::equals);
            });
        }
    }
}
