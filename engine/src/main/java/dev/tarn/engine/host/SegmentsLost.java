package dev.tarn.engine.host;

import dev.tarn.engine.segment.FileSpan;
import java.util.Set;

/** A machine has gone with segments that it kept. Their vertices must run again. */
public final class SegmentsLost extends RuntimeException {
    private final transient Set<String> files;

    public SegmentsLost(Set<String> files) {
        this.files = Set.copyOf(files);
    }

    public boolean includes(FileSpan.Stored segment) {
        return files.contains(segment.file());
    }
}
