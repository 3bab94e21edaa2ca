package dev.tarn.connectors.parquet;

import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.bytes.Words;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.memory.Reservation;

/** Counts the pages and dictionaries that a row group's columns hold at once, and lends them one buffer for stored bytes. */
final class GroupMemory {
    private final Reservation reservation;
    private Bytes stored = new Bytes();
    private long held;

    GroupMemory(Reservation reservation) {
        this.reservation = reservation;
    }

    void hold(long bytes) {
        held += bytes;
        try {
            reservation.growTo(held);
        } catch (JobFailure beyondThePool) {
            throw JobFailure.user(
                    "A Parquet row group needs more memory than the job has: its columns' pages and dictionaries take at least "
                            + (held >> 20) + " MB at once.",
                    "Raise --memory, use fewer of its columns, or write the file with smaller pages and row groups.");
        }
    }

    void release(long bytes) {
        held -= bytes;
    }

    /** The buffer, emptied, or one of just that length if it is too short. Doubling would waste up to a page for each column. */
    Bytes withRoom(Bytes buffer, int length) {
        int room = buffer.array().length - Words.SLACK;
        if (length <= room) {
            return buffer.clear();
        }
        hold(length - room);
        return new Bytes(length);
    }

    /** Valid until any column reads its next page. */
    Bytes storedPage(int length) {
        stored = withRoom(stored, length);
        return stored;
    }
}
