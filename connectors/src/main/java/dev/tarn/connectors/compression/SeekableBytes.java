package dev.tarn.connectors.compression;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.SeekableInputStream;

/** Stored bytes for the xz library. A seek opens the file anew, so that a store can stream whatever is read in order. */
final class SeekableBytes extends SeekableInputStream {
    private final StoredBytes stored;
    private long seeksLeft;
    private long position;
    private @Nullable InputStream opened;

    static final class TooManySeeks extends IOException {}

    SeekableBytes(StoredBytes stored) {
        this(stored, Long.MAX_VALUE);
    }

    SeekableBytes(StoredBytes stored, long mostSeeks) {
        this.stored = stored;
        seeksLeft = mostSeeks;
    }

    @Override
    public long length() {
        return stored.file().size();
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void seek(long offset) throws IOException {
        if (offset != position) {
            if (seeksLeft-- == 0) {
                throw new TooManySeeks();
            }
            close();
            position = offset;
        }
    }

    @Override
    public int read() throws IOException {
        int value = opened().read();
        position += value < 0 ? 0 : 1;
        return value;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = opened().read(target, offset, length);
        position += Math.max(0, count);
        return count;
    }

    private InputStream opened() throws IOException {
        if (opened == null) {
            opened = new BufferedInputStream(stored.opener().apply(position));
        }
        return opened;
    }

    @Override
    public void close() throws IOException {
        if (opened != null) {
            opened.close();
            opened = null;
        }
    }
}
