package dev.tarn.connectors.store;

import dev.tarn.core.file.InputFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** A file of this machine, for reads from any offset. */
public final class OpenFile implements Closeable {
    /** The JDK reads through a native buffer as large as the request, which should stay in the cache. */
    private static final int MOST_AT_ONCE = 256 << 10;

    private final InputFile file;
    private final LocalStore store;
    private final FileChannel channel;

    OpenFile(InputFile file, LocalStore store) throws IOException {
        this.file = file;
        this.store = store;
        channel = FileChannel.open(Path.of(file.location()));
    }

    /** Throws {@link EOFException} if the file ends first, and fails if it is no longer the version that was described. */
    public void read(long offset, byte[] target, int at, int length) throws IOException {
        int done = 0;
        try {
            for (int count = 0; count >= 0 && done < length; done += Math.max(0, count)) {
                count = channel.read(
                        ByteBuffer.wrap(target, at + done, Math.min(MOST_AT_ONCE, length - done)), offset + done);
            }
        } catch (IOException e) {
            // By this type, readers tell the disk's errors from a file's damage.
            throw new FileSystemException(file.location(), null, e.getMessage());
        }
        store.checkUnchanged(file);
        if (done < length) {
            throw new EOFException();
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
