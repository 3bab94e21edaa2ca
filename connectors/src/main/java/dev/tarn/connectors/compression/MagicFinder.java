package dev.tarn.connectors.compression;

import dev.tarn.core.file.Checkpoint;
import java.io.IOException;
import java.io.InputStream;

/**
 * Looks for the number with which each frame or block starts. Compressed data may hold it by chance, so a find is a guess.
 *
 * @param magic its bits as they are stored, the first highest
 * @param alignment in bits: 1 or 8
 */
record MagicFinder(long magic, int bits, int alignment) {
    /** The first place from {@code fromBit} and before {@code endBit} that has it, or {@link Checkpoint#NONE}. */
    long find(StoredBytes stored, long fromBit, long endBit) throws IOException {
        try (InputStream source = stored.bufferedFrom(fromBit)) {
            long mask = (1L << bits) - 1;
            long recent = 0;
            long bitsRead = fromBit - fromBit % Byte.SIZE;
            for (int next = source.read(); next >= 0 && bitsRead - bits < endBit; next = source.read()) {
                recent = recent << Byte.SIZE | next;
                bitsRead += Byte.SIZE;
                for (int after = Byte.SIZE - alignment; after >= 0; after -= alignment) {
                    long start = bitsRead - after - bits;
                    if ((recent >>> after & mask) == magic && start >= fromBit && start < endBit) {
                        return start;
                    }
                }
            }
            return Checkpoint.NONE;
        }
    }
}
