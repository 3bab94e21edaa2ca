package dev.tarn.engine.segment;

import com.google.common.base.Suppliers;
import dev.tarn.connectors.output.FileFrame;
import dev.tarn.connectors.output.Layouts;
import dev.tarn.connectors.output.Piece;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.format.Layout;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.store.Concurrently;
import dev.tarn.executor.expr.ExpressionCompiler;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes an attempt's pieces, and starts a new segment whenever they are for another file. */
final class SegmentWriter implements BlockSink, Closeable {
    private final SegmentFolder folder;
    private final Placement placement;
    private final int position;
    private final Supplier<Layout> layout;
    private final List<Segment> segments = new ArrayList<>();
    private final Set<String> paths = new HashSet<>();
    private @Nullable Open open;

    private final class Open {
        final String path;
        final String name;
        final FileAppender file;
        final Optional<FileFrame> frame;
        final List<Piece.Summary> pieces = new ArrayList<>();
        final Bytes sample = new Bytes(0);
        int headBytes;

        Open(String path) throws IOException {
            this.path = path;
            name = folder.newFile();
            file = new FileAppender(folder.path().resolve(name), placement.whole());
            frame = placement.whole()
                    ? Optional.of(new FileFrame(layout.get(), placement.fileName(path, position)))
                    : Optional.empty();
        }

        void begin() throws IOException {
            Bytes head = frame.map(FileFrame::head).orElseGet(() -> new Bytes(0));
            headBytes = head.length();
            file.append(head);
        }

        void add(Piece piece) throws IOException {
            file.append(Content.of(piece.block()), piece.summary().storedBytes());
            frame.ifPresent(around -> around.add(piece.summary()));
            sample.append(piece.sample());
            int last = pieces.size() - 1;
            Optional<Piece.Summary> merged =
                    last < 0 ? Optional.empty() : pieces.get(last).followedBy(piece.summary());
            merged.ifPresentOrElse(both -> pieces.set(last, both), () -> pieces.add(piece.summary()));
        }

        Segment end() throws IOException {
            if (frame.isPresent()) {
                file.append(frame.get().tail());
            }
            file.rest();
            return new Segment(path, folder.describe(name, file.bytes()), headBytes, pieces, sample);
        }
    }

    SegmentWriter(SegmentFolder folder, Sink.File sink, int position) {
        this.folder = folder;
        placement = folder.placement();
        this.position = position;
        layout = Suppliers.memoize(() -> Layouts.of(sink, ExpressionCompiler::instancesOf));
    }

    @Override
    public void write(int bucket, byte[] block, int length) {
        Piece piece = Piece.of(block, length);
        try {
            segmentFor(piece.path()).add(piece);
        } catch (IOException e) {
            throw folder.failure(e);
        }
    }

    private Open segmentFor(String path) throws IOException {
        if (open != null && open.path.equals(path) && open.file.bytes() < placement.fullBytes()) {
            return open;
        }
        endSegment();
        if (paths.add(path)) {
            Placement.checkRoom(paths.size() - 1, placement.target());
        }
        Open next = new Open(path);
        open = next;
        next.begin();
        return next;
    }

    private void endSegment() throws IOException {
        if (open != null) {
            segments.add(open.end());
            open = null;
        }
    }

    List<Segment> finish() {
        try {
            endSegment();
            // The commit flushes each file too, but cannot reach what another machine has yet to write.
            if (placement.whole() && folder.machine().isPresent()) {
                Concurrently.forEach(segments, segment -> {
                    try (var file = new FileAppender(segment.stored().path(), false)) {
                        file.flush(() -> {});
                    }
                });
            }
            return segments;
        } catch (IOException e) {
            throw folder.failure(e);
        }
    }

    @Override
    public void close() throws IOException {
        if (open != null) {
            open.file.close();
        }
    }
}
