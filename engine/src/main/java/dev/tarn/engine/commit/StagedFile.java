package dev.tarn.engine.commit;

import dev.tarn.core.store.Disk;
import dev.tarn.core.store.Location;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** An output in a hidden file, which a rename publishes. */
final class StagedFile implements Staging {
    private static final long FLUSH_BYTES = 32 << 20;

    private final Path target;
    private final Path staged;
    private final boolean isDurable;
    private @Nullable FileChannel open;
    private long bytes;
    private long bytesAtFlush;
    private Future<?> flushing = CompletableFuture.completedFuture(true);

    StagedFile(Path target, Path staged) throws IOException {
        this(target, staged, true);
    }

    /** One that is not durable is never flushed or published. */
    StagedFile(Path target, Path staged, boolean isDurable) throws IOException {
        this.isDurable = isDurable;
        this.target = target;
        this.staged = staged;
        // A file that replaces a private one is private from its first byte.
        if (Disk.exists(target)) {
            Folders.createOwnerOnlyFile(staged);
        } else {
            Files.createFile(staged);
        }
    }

    @Override
    public Location target() {
        return new Location.Local(target);
    }

    LocalStep.Rename rename() {
        return new LocalStep.Rename(staged, target);
    }

    private FileChannel channel() throws IOException {
        if (open == null) {
            open = FileChannel.open(staged, StandardOpenOption.APPEND);
        }
        return open;
    }

    @Override
    public void append(Content content, long length) throws IOException {
        FileChannel channel = channel();
        content.copy(0, length, channel);
        bytes += length;
        // Keeps the disk busy while the job computes, so that little is left to flush at the commit.
        if (isDurable && bytes - bytesAtFlush >= FLUSH_BYTES && flushing.isDone()) {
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

    @Override
    public Path segmentFile(int number) {
        return staged.resolveSibling(staged.getFileName() + "." + number);
    }

    @Override
    public void rest() throws IOException {
        awaitFlush();
        abandon();
        open = null;
    }

    @Override
    public void flush() throws IOException {
        awaitFlush();
        FileChannel channel = channel();
        if (Folders.IS_POSIX && Disk.exists(target)) {
            Files.setPosixFilePermissions(staged, Files.getPosixFilePermissions(target));
        }
        channel.force(true);
        rest();
    }

    @Override
    public void prepareTarget() throws IOException {
        Folders.createDurably(target.resolveSibling(""));
        if (Disk.isFolder(target)) {
            throw new IOException("it is a folder");
        }
    }

    @Override
    public void abandon() throws IOException {
        if (open != null) {
            open.close();
        }
    }
}
