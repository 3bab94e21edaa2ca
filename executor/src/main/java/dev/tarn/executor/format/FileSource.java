package dev.tarn.executor.format;

import dev.tarn.executor.bytes.BulkInputStream;
import dev.tarn.executor.operator.Workspace;
import dev.tarn.executor.plan.InputFile;
import dev.tarn.executor.store.Decompression;
import dev.tarn.executor.store.LocalStore;
import dev.tarn.executor.store.ReadAhead;
import dev.tarn.executor.store.SpareSlots;
import dev.tarn.executor.store.Store;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The content of one input file, with any compression undone.
 *
 * @param progress is told how many stored bytes were read
 * @param stretch for a split of a compressed file
 */
public record FileSource(
        InputFile file,
        Store store,
        Workspace workspace,
        SpareSlots spareSlots,
        LongConsumer progress,
        @Nullable StretchReader stretch) {
    public FileSource(InputFile file, Store store, Workspace workspace, SpareSlots spareSlots, LongConsumer progress) {
        this(file, store, workspace, spareSlots, progress, null);
    }

    /** Content that can be read from any offset. */
    public interface Seekable {
        int BUFFER_BYTES = 128 << 10;

        long length();

        /** Throws {@link EOFException} if the content ends first. */
        void read(long offset, byte[] target, int at, int length) throws IOException;

        /** A buffered stream that keeps no file open. */
        default InputStream range(long from, long to) {
            var unbuffered = new BulkInputStream() {
                private long position = from;

                @Override
                public int read(byte[] target, int at, int length) throws IOException {
                    int count = (int) Math.min(length, to - position);
                    if (count <= 0) {
                        return length == 0 ? 0 : -1;
                    }
                    Seekable.this.read(position, target, at, count);
                    position += count;
                    return count;
                }
            };
            return new BufferedInputStream(unbuffered, (int) Math.max(1, Math.min(to - from, BUFFER_BYTES)));
        }
    }

    /** A compressed file can only be opened at 0, or from the start of its stretch on. */
    public InputStream open(long offset) throws IOException {
        int chunkBytes = workspace.tuning().readBytes();
        InputStream content = stretch == null ? Decompression.of(file, openStored(offset)) : stretch.open(this, offset);
        return file.compressed() && file.size() > chunkBytes ? new ReadAhead(content, spareSlots, chunkBytes) : content;
    }

    /** The bytes as they are stored. */
    public InputStream openStored(long offset) throws IOException {
        return new FilterInputStream(stored(offset)) {
            @Override
            public int read(byte[] target, int at, int length) throws IOException {
                int count = in.read(target, at, length);
                progress.accept(Math.max(0, count));
                return count;
            }
        };
    }

    /** For a look at the file's first rows, which does not count as progress. */
    public InputStream openStart() throws IOException {
        return Decompression.of(file, stored(0));
    }

    private InputStream stored(long offset) throws IOException {
        InputFile.Entry entry = file.entry();
        return entry == null
                ? store.open(file, offset)
                : BoundedInputStream.builder()
                        .setInputStream(store.open(file, entry.offset() + offset))
                        .setMaxCount(file.size() - offset)
                        .get();
    }

    /** A copy in the scratch folder, which goes when the workspace is closed. */
    public Path localCopy() throws IOException {
        try (InputStream content = open(0)) {
            return workspace.newScratchFile(content);
        }
    }

    /** A compressed file is first unpacked into the scratch folder. */
    public Seekable seekable() throws IOException {
        if (file.compressed()) {
            var local = new LocalStore();
            InputFile copy = local.describe("", localCopy().toString());
            return new FileSource(copy, local, workspace, spareSlots, bytes -> {}).seekable();
        }
        return new Seekable() {
            @Override
            public long length() {
                return file.size();
            }

            @Override
            public void read(long offset, byte[] target, int at, int length) throws IOException {
                try (InputStream in = open(offset)) {
                    IOUtils.readFully(in, target, at, length);
                }
            }
        };
    }
}
