package dev.tarn.engine.commit;

import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.output.FileFrame;
import dev.tarn.connectors.output.Piece;
import dev.tarn.connectors.output.RowSampler;
import dev.tarn.connectors.store.LocalStore;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One output while it is staged. Vertices append to it directly, or write segments that are joined in order. */
public final class OutputFile {
    private final Staging staging;
    private final AtomicInteger segments = new AtomicInteger();
    private final Map<Integer, Segment> waiting = new HashMap<>();
    private final Bytes samples = new Bytes(0);
    private Optional<String> version = Optional.empty();
    private @Nullable FileFrame frame;
    private int nextPosition;
    private long bytes;
    private volatile boolean abandoned;

    private interface Action {
        void run() throws IOException;
    }

    OutputFile(Staging staging) {
        this.staging = staging;
    }

    Staging staging() {
        return staging;
    }

    public synchronized long bytes() {
        return bytes;
    }

    /** Adds bytes that will never be taken back. */
    public synchronized void append(Bytes content) {
        append(contentOf(content.array()), content.length());
    }

    /** Comes before any piece. */
    public synchronized void begin(FileFrame around) {
        frame = around;
        append(around.head());
    }

    public synchronized void append(Piece piece) {
        append(contentOf(piece.block()), piece.summary().storedBytes());
        requireNonNull(frame).add(piece.summary());
        addSample(piece.sample());
    }

    private void addSample(Bytes sample) {
        if (!RowSampler.isEnough(samples)) {
            samples.append(sample);
        }
    }

    /** None unless its sink was sampled. */
    public synchronized List<List<@Nullable String>> firstRows() {
        return RowSampler.rowsOf(samples);
    }

    /** That of a local file once it is flushed, which the rename that publishes it leaves as it is. */
    public synchronized Optional<String> version() {
        return version;
    }

    /** Comes after the last piece. */
    public synchronized void end() {
        append(requireNonNull(frame).tail());
    }

    private void append(Staging.Content content, long length) {
        if (length > 0) {
            writing(() -> staging.append(content, length));
            bytes += length;
        }
    }

    private static Staging.Content contentOf(byte[] block) {
        return (from, count, to) -> Channels.newOutputStream(to).write(block, (int) from, (int) count);
    }

    private static Staging.Content contentOf(FileChannel file) {
        return (from, count, to) -> {
            for (long done = 0; done < count; ) {
                long moved = file.transferTo(from + done, count - done, to);
                if (moved == 0) {
                    throw new EOFException("a part of it was cut short");
                }
                done += moved;
            }
        };
    }

    /** For one attempt's rows, which count only if it is accepted. Each position from 0 must be accepted once. */
    public Segment newSegment(int position) {
        return new Segment(position, staging.segmentFile(segments.getAndIncrement()));
    }

    /** Part of the file, kept aside until all before it are in place. */
    public final class Segment {
        private final int position;
        private final Path path;
        private final List<Piece.Summary> pieces = new ArrayList<>();
        private final Bytes sample = new Bytes(0);

        private Segment(int position, Path path) {
            this.position = position;
            this.path = path;
        }

        public void append(Piece piece) {
            writing(() -> {
                try (FileChannel out = FileChannel.open(
                        pieces.isEmpty() ? Folders.createOwnerOnlyFile(path) : path, StandardOpenOption.APPEND)) {
                    pieces.add(piece.summary());
                    sample.append(piece.sample());
                    contentOf(piece.block()).copy(0, piece.summary().storedBytes(), out);
                }
            });
        }

        public void accept() {
            synchronized (OutputFile.this) {
                waiting.put(position, this);
                for (Segment next = waiting.remove(nextPosition); next != null; next = waiting.remove(++nextPosition)) {
                    writing(next::moveIntoFile);
                }
            }
        }

        private void moveIntoFile() throws IOException {
            if (!pieces.isEmpty()) {
                try (FileChannel in = FileChannel.open(path)) {
                    OutputFile.this.append(contentOf(in), in.size());
                }
                pieces.forEach(requireNonNull(frame)::add);
                addSample(sample);
                Files.delete(path);
            }
        }
    }

    synchronized void rest() {
        writing(staging::rest);
    }

    synchronized void flush() {
        writing(() -> {
            staging.flush();
            if (staging instanceof StagedFile file) {
                version = Optional.of(new LocalStore()
                        .describe("", file.rename().from().toString())
                        .version());
            }
        });
    }

    synchronized void prepareTarget() {
        writing(staging::prepareTarget);
    }

    synchronized void abandon() {
        abandoned = true;
        try {
            staging.abandon();
        } catch (IOException e) {
            // Either it was flushed and published, or it is about to be deleted.
        }
    }

    private void writing(Action action) {
        // The threads of an abandoned job may still run.
        if (abandoned) {
            throw new CancellationException();
        }
        try {
            action.run();
        } catch (IOException e) {
            throw failure(staging.target(), e);
        }
    }

    static JobFailure failure(Location target, IOException cause) {
        return StoreFailure.explain(
                "write " + target,
                cause,
                target instanceof Location.Local
                        ? "Check that the folder may be written to and that its disk has room."
                        : "Check that the disk of --spill has room.");
    }
}
