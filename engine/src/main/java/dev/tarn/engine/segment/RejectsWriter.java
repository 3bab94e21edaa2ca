package dev.tarn.engine.segment;

import com.google.common.primitives.Ints;
import dev.tarn.core.spill.BlockSink;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes an attempt's blocks of bad rows as a {@link FileSpan.Rejects} has them. Without any, it makes no file. */
final class RejectsWriter implements BlockSink, Closeable {
    private final SegmentFolder folder;
    private String name = "";
    private @Nullable FileAppender file;

    RejectsWriter(SegmentFolder folder) {
        this.folder = folder;
    }

    @Override
    public void write(int bucket, byte[] block, int length) {
        try {
            if (file == null) {
                name = folder.newFile();
                file = new FileAppender(folder.path().resolve(name), false);
            }
            file.append(Content.of(Ints.toByteArray(length)), Integer.BYTES);
            file.append(Content.of(block), length);
        } catch (IOException e) {
            throw folder.failure(e);
        }
    }

    FileSpan.@Nullable Stored finish() {
        if (file == null) {
            return null;
        }
        try {
            file.rest();
        } catch (IOException e) {
            throw folder.failure(e);
        }
        return folder.describe(name, file.bytes());
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
