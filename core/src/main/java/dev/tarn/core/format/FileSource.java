package dev.tarn.core.format;

import dev.tarn.core.bytes.BulkInputStream;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.VertexInput;
import dev.tarn.core.memory.Allotment;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.store.Database;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;

/** The content of one input file, with any compression undone. */
public interface FileSource {
    /** Content that can be read from any offset. */
    interface Seekable {
        int BUFFER_BYTES = 128 << 10;

        long length();

        /** Throws {@link EOFException} if the content ends first. */
        void read(long offset, byte[] target, int at, int length) throws IOException;

        /** The same content, for many reads. It may hold the file open until the workspace is closed. */
        default Seekable keptOpen(Workspace scope) throws IOException {
            return this;
        }

        /** What a {@link #range} reads ahead. */
        default int bufferBytes() {
            return BUFFER_BYTES;
        }

        /** A buffered stream that keeps no file open, for a reader that wants all of the range. */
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

                @Override
                public long skip(long wanted) {
                    long count = Math.max(0, Math.min(wanted, to - position));
                    position += count;
                    return count;
                }
            };
            return new BufferedInputStream(unbuffered, (int) Math.max(1, Math.min(to - from, bufferBytes())));
        }

        /** The same, for a reader that may stop anywhere, and then closes it. */
        default InputStream from(long offset) {
            return range(offset, length());
        }
    }

    InputFile file();

    /** The one that the file's location names, for a {@link DatabaseFormat}. */
    Optional<Database> database();

    Workspace workspace();

    /** Memory for decoders, in a format that has compressed blocks inside. */
    Allotment windows();

    /** Says which part will be read, so that a remote store fetches that much ahead and little more. */
    void expect(VertexInput.Split split);

    /** A sequential file can only be opened at 0, or from the start of its split's compressed range on. */
    InputStream open(long offset) throws IOException;

    /** For a look at the file's first rows, which does not count as progress. */
    InputStream openStart() throws IOException;

    /** A copy in the scratch folder, which goes when the workspace is closed. */
    Path localCopy() throws IOException;

    /** A sequential file is first copied into the scratch folder. */
    Seekable seekable() throws IOException;
}
