package dev.tarn.engine.segment;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the job's own process learns of what an attempt wrote for files. */
public record Manifest(List<Segment> segments, FileSpan.@Nullable Stored rejects) {
    public static final Manifest NONE = new Manifest(List.of(), null);

    /** The files that stay with the machine which wrote them. */
    public List<FileSpan.Stored> kept() {
        return FileSpan.keptAmong(Stream.concat(segments.stream().map(Segment::stored), Stream.ofNullable(rejects))
                .toList());
    }
}
