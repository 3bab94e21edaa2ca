package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.memory.Reservation;
import dev.tarn.core.memory.Spares;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Counts the pages and dictionaries that a row group's columns hold at once, and lends them one buffer for stored bytes. */
final class GroupMemory {
    private static final int MOST_WITH_SPARES = 16 << 20;

    /** A column's next page is often a little larger, so a buffer has this part of its length to spare. */
    private static final int HEADROOM = 16;

    private static final Spares<List<Bytes>> SPARE_PAGES = new Spares<>();

    private final Reservation reservation;
    private Bytes stored = new Bytes();
    /** Those that this row group has used, of which some may be spare again. */
    private final Set<Bytes> lent = new HashSet<>();

    private final List<Bytes> spare = new ArrayList<>();
    private boolean hasStarted;
    private long held;

    GroupMemory(Reservation reservation) {
        this.reservation = reservation;
    }

    /** Forgets the last row group, or band of one. Its buffers are spare for the next, whose pages are mostly of the same sizes. */
    void startGroup() {
        spare.clear();
        spare.addAll(hasStarted ? lent : SPARE_PAGES.take().orElse(List.of()));
        hasStarted = true;
        lent.clear();
        stored = new Bytes(0);
        held = spare.stream().mapToLong(GroupMemory::roomOf).sum();
    }

    /** Once no page is in use, and none will be read. */
    void end() {
        if (hasStarted && lent.stream().mapToLong(GroupMemory::roomOf).sum() <= MOST_WITH_SPARES) {
            SPARE_PAGES.leave(List.copyOf(lent));
        }
    }

    long held() {
        return held;
    }

    /** Spare buffers make way in a large row group, so that they add little to what it needs. */
    void hold(long bytes) {
        held += bytes;
        while (held > MOST_WITH_SPARES && !spare.isEmpty()) {
            Bytes dropped = spare.remove(spare.size() - 1);
            lent.remove(dropped);
            held -= roomOf(dropped);
        }
        try {
            reservation.growTo(held);
        } catch (JobFailure beyondThePool) {
            throw JobFailure.user(
                    "A Parquet column needs more memory than the job has: pages and dictionaries take at least "
                            + (held >> 20) + " MB at once.",
                    "Raise --memory, or write the file with smaller pages and row groups.");
        }
    }

    /** Takes back a buffer of {@link #withRoom}. */
    void release(Bytes buffer) {
        if (lent.contains(buffer)) {
            spare.add(buffer);
            hold(0);
        }
    }

    private static int roomOf(Bytes buffer) {
        return buffer.array().length - Words.SLACK;
    }

    /** The buffer, emptied, or one of about that length if it is too short. Doubling would waste up to a page for each column. */
    Bytes withRoom(Bytes buffer, int length) {
        if (length <= roomOf(buffer)) {
            return buffer.clear();
        }
        release(buffer);
        Bytes larger = spare.stream()
                .filter(old -> length <= roomOf(old) && roomOf(old) / 2 <= length)
                .min(Comparator.comparingInt(GroupMemory::roomOf))
                .orElseGet(() -> allocate(length + Math.min(length, MOST_WITH_SPARES) / HEADROOM));
        spare.remove(larger);
        lent.add(larger);
        return larger.clear();
    }

    private Bytes allocate(int length) {
        hold(length);
        return new Bytes(length);
    }

    /** Valid until any column reads its next page. */
    Bytes storedPage(int length) {
        stored = withRoom(stored, length);
        return stored;
    }
}
