package dev.tarn.connectors.compression;

import dev.tarn.core.file.InputFile;
import dev.tarn.core.memory.Allotment;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOFunction;

/**
 * A compressed file as it is stored, and what is lent for decoding it.
 *
 * @param opener reads it from an offset
 */
public record StoredBytes(
        InputFile file, IOFunction<Long, InputStream> opener, Allotment windows, Runnable checkCancelled) {
    private static final int BUFFER_BYTES = 64 << 10;

    /** From the byte that has the bit. */
    InputStream from(long bit) throws IOException {
        return opener.apply(bit / Byte.SIZE);
    }

    InputStream bufferedFrom(long bit) throws IOException {
        return Decompression.buffered(from(bit));
    }

    /** Reads a decoder to its end, and returns how much it gave. */
    long measure(InputStream decoder) throws IOException {
        InputStream content = Decoders.of(decoder, same -> same);
        byte[] unused = new byte[BUFFER_BYTES];
        long bytes = 0;
        for (int count = 0; count >= 0; count = content.read(unused)) {
            checkCancelled.run();
            bytes += count;
        }
        return bytes;
    }
}
