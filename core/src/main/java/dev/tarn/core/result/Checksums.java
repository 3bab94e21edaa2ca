package dev.tarn.core.result;

import org.jspecify.annotations.Nullable;

/**
 * What the reader of a compressed range could not check alone, since members began or ended outside it.
 *
 * @param head the rest of the member that was open at its start, if that has ended
 * @param trailer what that member should add up to, or null if none has ended that began earlier
 * @param tail the part that it has of the member that is open at its end
 */
public record Checksums(Sum head, @Nullable Sum trailer, Sum tail) {
    /** The CRC-32 of some content, and its length, which for bzip2 is in blocks, and is negative where a trailer has none. */
    public record Sum(int crc, long bytes) {
        public static final Sum EMPTY = new Sum(0, 0);
    }
}
