package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Bytes;
import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Passes page buffers from one scan to the next. New ones would each be copied by the collector, with every AU stopped.
 * They are held softly, so that they give way to anything that needs the room.
 */
final class SparePages {
    private static final int MOST_BYTES = 16 << 20;
    private static final Deque<SoftReference<List<Bytes>>> SETS = new ConcurrentLinkedDeque<>();

    private SparePages() {}

    /** The buffers of the scan that ended last, whose pages are likeliest to be of the same sizes. */
    static List<Bytes> take() {
        return Optional.ofNullable(SETS.pollFirst()).map(SoftReference::get).orElse(List.of());
    }

    /** Every scan takes a set before it leaves one, so there are never more sets than scans have run at once. */
    static void leave(List<Bytes> buffers) {
        if (buffers.stream().mapToLong(buffer -> buffer.array().length).sum() <= MOST_BYTES) {
            SETS.addFirst(new SoftReference<>(buffers));
        }
    }
}
