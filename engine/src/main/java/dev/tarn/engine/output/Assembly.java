package dev.tarn.engine.output;

import dev.tarn.connectors.output.FileFrame;
import dev.tarn.engine.commit.OutputFile;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.KeptSegments;
import dev.tarn.engine.segment.Segment;
import dev.tarn.engine.segment.SpanCopier;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The segments of one file, in order, and the head and tail that go around them. */
final class Assembly {
    private final OutputFile file;
    private final Supplier<FileFrame> frames;
    private final boolean ofWholeFiles;
    private final List<Supplier<Segment>> segments = new ArrayList<>();

    /** That of the segments which this process has appended. */
    private @Nullable FileFrame frame;

    private int appended;

    Assembly(OutputFile file, Supplier<FileFrame> frames, boolean ofWholeFiles) {
        this.file = file;
        this.frames = frames;
        this.ofWholeFiles = ofWholeFiles;
    }

    OutputFile file() {
        return file;
    }

    void add(Supplier<Segment> segment) {
        segments.add(segment);
    }

    boolean needsJoining() {
        return !segments.isEmpty() && !isOneWholeFile();
    }

    private boolean isOneWholeFile() {
        return ofWholeFiles && segments.size() == 1;
    }

    /** All of the file. */
    List<FileSpan> spans() {
        FileFrame around = frames.get();
        List<FileSpan> spans = new ArrayList<>(List.of(new FileSpan.Literal(around.head())));
        for (Supplier<Segment> segment : segments) {
            segment.get().pieces().forEach(around::add);
            spans.add(segment.get().body());
        }
        spans.add(new FileSpan.Literal(around.tail()));
        return spans;
    }

    /** Moves the newest segments into the file, so that little is left to do when the last vertex ends. */
    void catchUp() {
        for (; needsJoining() && appended < segments.size(); appended++) {
            Segment segment = segments.get(appended).get();
            segment.pieces().forEach(begun()::add);
            try {
                SpanCopier.copy(List.of(segment.body()), KeptSegments.NONE, file::append);
                Files.delete(segment.stored().path());
            } catch (IOException e) {
                throw OutputFile.failure(file.target(), e);
            }
        }
    }

    private FileFrame begun() {
        if (frame == null) {
            frame = frames.get();
            file.append(frame.head());
        }
        return frame;
    }

    /** For a file that has caught up, or needs no joining. */
    void end() {
        if (isOneWholeFile()) {
            FileSpan.Stored whole = segments.get(0).get().stored();
            file.adoptFile(whole.path(), whole.length());
        } else {
            file.append(begun().tail());
            file.rest();
        }
    }

    void addSamples() {
        segments.forEach(segment -> file.addSample(segment.get().sample()));
    }
}
