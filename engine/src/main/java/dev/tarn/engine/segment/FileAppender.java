package dev.tarn.engine.segment;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** Appends to a file that exists. It may be closed at any time, and opens the file again when it must. */
public final class FileAppender implements Appender, Closeable {
    private static final long FLUSH_BYTES = 32 << 20;

    private final Path path;
    private final boolean flushesEarly;
    private @Nullable FileChannel open;
    private long bytes;
    private long bytesAtFlush;
    private Future<?> flushing = CompletableFuture.completedFuture(true);

    /** To flush early keeps the disk busy while the job computes, so that little is left to flush at the commit. */
    public FileAppender(Path path, boolean flushesEarly) {
        this.path = path;
        this.flushesEarly = flushesEarly;
    }

    public long bytes() {
        return bytes;
    }

    private FileChannel channel() throws IOException {
        if (open == null) {
            open = FileChannel.open(path, StandardOpenOption.APPEND);
        }
        return open;
    }

    @Override
    public void append(Content content, long length) throws IOException {
        FileChannel channel = channel();
        content.copy(0, length, channel);
        bytes += length;
        if (flushesEarly && bytes - bytesAtFlush >= FLUSH_BYTES && flushing.isDone()) {
            // The system may report a failed write only once, so this result must not be lost.
            awaitFlush();
            bytesAtFlush = bytes;
            var flush = new FutureTask<>(() -> {
                channel.force(false);
                return true;
            });
            flushing = flush;
            new Thread(flush, "tarn-flush").start();
        }
    }

    private void awaitFlush() throws IOException {
        try {
            flushing.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** Makes the whole file safe from a crash. {@code first} runs once it is open, and so may take away the leave to write. */
    public void flush(IORunnable first) throws IOException {
        awaitFlush();
        FileChannel channel = channel();
        first.run();
        channel.force(true);
        close();
    }

    public void truncate() throws IOException {
        awaitFlush();
        channel().truncate(0);
        bytes = 0;
        bytesAtFlush = 0;
    }

    /** Closes the file, and fails if any write has. */
    public void rest() throws IOException {
        awaitFlush();
        close();
    }

    /** It does not wait for the disk. */
    @Override
    public void close() throws IOException {
        FileChannel channel = open;
        open = null;
        if (channel != null) {
            channel.close();
        }
    }
}
