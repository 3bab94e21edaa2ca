package dev.tarn.engine.commit;

import static java.util.Objects.requireNonNull;

import dev.tarn.executor.bytes.Bytes;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.output.FileFrame;
import dev.tarn.executor.output.Piece;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One output while it is staged. Vertices append to it directly, or write segments that are joined in order. */
public final class OutputFile {
    private static final long FLUSH_BYTES = 32 << 20;

    private final Path target;
    private final Path staged;
    private @Nullable FileChannel open;
    private @Nullable FileFrame frame;
    private final AtomicInteger segments = new AtomicInteger();
    private final Map<Integer, Segment> waiting = new HashMap<>();
    private int nextPosition;
    private long bytes;
    private long bytesAtFlush;
    private Future<?> flushing = CompletableFuture.completedFuture(true);

    OutputFile(Path target, Path staged) throws IOException {
        this.target = target;
        this.staged = staged;
        // A file that replaces a private one is private from its first byte.
        if (Files.exists(target)) {
            Folders.createOwnerOnlyFile(staged);
        } else {
            Files.createFile(staged);
        }
    }

    private FileChannel channel() {
        try {
            if (open == null) {
                open = FileChannel.open(staged, StandardOpenOption.WRITE).position(bytes);
            }
            return open;
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    /** Closes the file until it is next needed. */
    synchronized void rest() {
        awaitFlush();
        try {
            if (open != null) {
                open.close();
                open = null;
            }
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    public Path target() {
        return target;
    }

    public synchronized long bytes() {
        return bytes;
    }

    /** Adds bytes that will never be taken back. */
    public synchronized void append(Bytes content) {
        if (content.length() > 0) {
            write(channel(), content.array(), content.length());
            grewBy(content.length());
        }
    }

    /** Comes before any piece. */
    public synchronized void begin(FileFrame around) {
        frame = around;
        append(around.head());
    }

    public synchronized void append(Piece piece) {
        write(channel(), piece.block(), piece.summary().storedBytes());
        requireNonNull(frame).add(piece.summary());
        grewBy(piece.summary().storedBytes());
    }

    /** Comes after the last piece. */
    public synchronized void end() {
        append(requireNonNull(frame).tail());
    }

    /** Keeps the disk busy while the job computes, so that little is left to flush at the commit. */
    private void grewBy(long length) {
        bytes += length;
        if (bytes - bytesAtFlush >= FLUSH_BYTES && flushing.isDone()) {
            // The system may report a failed write only once, so this result must not be lost.
            awaitFlush();
            bytesAtFlush = bytes;
            FileChannel channel = channel();
            var flush = new FutureTask<>(() -> {
                channel.force(false);
                return true;
            });
            flushing = flush;
            new Thread(flush, "tarn-flush").start();
        }
    }

    private void awaitFlush() {
        try {
            flushing.get();
        } catch (ExecutionException e) {
            throw failure(target, e.getCause() instanceof IOException cause ? cause : new IOException(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** For one attempt's rows, which count only if it is accepted. Each position from 0 must be accepted once. */
    public Segment newSegment(int position) {
        return new Segment(position, staged.resolveSibling(staged.getFileName() + "." + segments.getAndIncrement()));
    }

    /** Part of the file, kept aside until all before it are in place. */
    public final class Segment {
        private final int position;
        private final Path path;
        private final List<Piece.Summary> pieces = new ArrayList<>();

        private Segment(int position, Path path) {
            this.position = position;
            this.path = path;
        }

        public void append(Piece piece) {
            try (FileChannel out = FileChannel.open(
                    pieces.isEmpty() ? Folders.createOwnerOnlyFile(path) : path, StandardOpenOption.APPEND)) {
                pieces.add(piece.summary());
                write(out, piece.block(), piece.summary().storedBytes());
            } catch (IOException e) {
                throw failure(target, e);
            }
        }

        public void accept() {
            synchronized (OutputFile.this) {
                waiting.put(position, this);
                for (Segment next = waiting.remove(nextPosition); next != null; next = waiting.remove(++nextPosition)) {
                    next.moveIntoFile();
                }
            }
        }

        private void moveIntoFile() {
            if (pieces.isEmpty()) {
                return;
            }
            try (FileChannel in = FileChannel.open(path)) {
                long size = in.size();
                for (long done = 0; done < size; ) {
                    done += in.transferTo(done, size - done, channel());
                }
                pieces.forEach(requireNonNull(frame)::add);
                grewBy(size);
                Files.delete(path);
            } catch (IOException e) {
                throw failure(target, e);
            }
        }
    }

    private void write(FileChannel out, byte[] block, int length) {
        try {
            Channels.newOutputStream(out).write(block, 0, length);
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    synchronized void flush() {
        awaitFlush();
        try {
            FileChannel channel = channel();
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (old != null && Files.exists(target)) {
                Files.setPosixFilePermissions(staged, old.readAttributes().permissions());
            }
            channel.force(true);
        } catch (IOException e) {
            throw failure(target, e);
        }
        rest();
    }

    /** Does all that could make the rename fail, while the job can still fail cleanly. */
    void prepareTarget() {
        try {
            Files.createDirectories(target.resolveSibling(""));
            if (Files.isDirectory(target)) {
                throw new IOException("it is a folder");
            }
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    Journal.Rename rename() {
        return new Journal.Rename(staged, target);
    }

    synchronized void abandon() {
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            // Either it was flushed and published, or it is about to be deleted.
        }
    }

    static JobFailure failure(Path target, IOException cause) {
        return JobFailure.io(
                "write " + target, cause, "Check that the folder may be written to and that its disk has room.");
    }
}
