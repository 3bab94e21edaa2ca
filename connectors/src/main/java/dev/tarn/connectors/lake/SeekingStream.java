package dev.tarn.connectors.lake;

import dev.tarn.core.bytes.BulkInputStream;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.lake.LakeStorage;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A file for a library that reads from its start, and seldom seeks. */
public final class SeekingStream extends BulkInputStream {
    private final LakeStorage storage;
    private final InputFile file;
    private @Nullable InputStream open;
    private long position;

    public SeekingStream(LakeStorage storage, InputFile file) {
        this.storage = storage;
        this.file = file;
    }

    public long position() {
        return position;
    }

    public void seek(long target) throws IOException {
        if (target != position) {
            close();
            position = target;
        }
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
        if (open == null) {
            open = new BufferedInputStream(storage.open(file, position));
        }
        int count = open.read(target, at, length);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        InputStream last = open;
        open = null;
        IOUtils.close(last);
    }
}
