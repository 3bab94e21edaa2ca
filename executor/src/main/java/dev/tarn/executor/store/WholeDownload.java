package dev.tarn.executor.store;

import dev.tarn.executor.bytes.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Future;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads from a server that gives only whole files, one chunk ahead. After a lost connection it starts again, and proves
 * by a checksum that what it passes over is what it had before, since such a server may name no version.
 */
final class WholeDownload extends BulkInputStream implements Downloads.Download {
    private static final int CHUNK_BYTES = 128 << 10;

    private final PinnedObject source;
    private final Downloads downloads;
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private Future<byte[]> coming;
    private long toSkip;
    private boolean ended;

    // One fetch at a time uses these.
    private final CRC32 checksum = new CRC32();
    private long received;
    private @Nullable InputStream body;

    WholeDownload(PinnedObject source, Extent extent, Downloads downloads) {
        this.source = source;
        this.downloads = downloads;
        toSkip = extent.from();
        coming = fetch();
        downloads.add(this);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (!chunk.hasRemaining() && !ended) {
            chunk = ByteBuffer.wrap(source.client().await(coming, downloads::checkCancelled));
            ended = chunk.limit() < CHUNK_BYTES;
            coming = ended ? coming : fetch();
            chunk.position((int) Math.min(toSkip, chunk.limit()));
            toSkip -= chunk.position();
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(target, offset, count);
        return count == 0 && length > 0 ? -1 : count;
    }

    private Future<byte[]> fetch() {
        return source.client().start(() -> source.client().retrying(this::nextChunk));
    }

    private synchronized byte[] nextChunk() throws IOException {
        try {
            if (body == null) {
                body = source.download();
                passOverReceived(body);
            }
            byte[] bytes = body.readNBytes(CHUNK_BYTES);
            checksum.update(bytes);
            received += bytes.length;
            return bytes;
        } catch (IOException e) {
            hangUp();
            throw StoreFailure.ofConnection(e);
        }
    }

    private void passOverReceived(InputStream again) throws IOException {
        var same = new CheckedInputStream(again, new CRC32());
        if (IOUtils.skip(same, received, () -> new byte[CHUNK_BYTES]) < received
                || same.getChecksum().getValue() != checksum.getValue()) {
            throw StoreFailure.changed();
        }
    }

    private synchronized boolean hangUp() {
        IOUtils.closeQuietly(body);
        body = null;
        return true;
    }

    @Override
    public void close() {
        downloads.remove(this);
        ended = true;
        coming.cancel(true);
        // A fetch that is waiting for the server cannot be interrupted, and the reader must not wait for it.
        var unused = source.client().start(this::hangUp);
    }
}
