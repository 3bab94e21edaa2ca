package dev.tarn.engine.segment;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;

/** Bytes that can be copied in any portions. */
public interface Content {
    void copy(long from, long count, FileChannel to) throws IOException;

    static Content of(byte[] block) {
        return (from, count, to) -> Channels.newOutputStream(to).write(block, (int) from, (int) count);
    }

    static Content of(FileChannel file, long start) {
        return (from, count, to) -> {
            for (long done = 0; done < count; ) {
                long moved = file.transferTo(start + from + done, count - done, to);
                if (moved == 0) {
                    throw cutShort();
                }
                done += moved;
            }
        };
    }

    static IOException cutShort() {
        return new EOFException("a part of it was cut short");
    }
}
