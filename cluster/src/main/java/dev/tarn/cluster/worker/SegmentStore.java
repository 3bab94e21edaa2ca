package dev.tarn.cluster.worker;

import dev.tarn.cluster.wire.FetchedRange;
import dev.tarn.cluster.wire.Frame;
import dev.tarn.cluster.wire.Message;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.Manifest;
import dev.tarn.engine.segment.Placement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;

/** The segments of outputs that this node keeps for others to read. It serves no file that a vertex did not report. */
final class SegmentStore {
    private final Map<String, Path> files = new ConcurrentHashMap<>();

    void add(Manifest manifest, Path scratch) {
        manifest.kept().forEach(segment -> files.put(segment.file(), scratch.resolve(segment.file())));
    }

    Optional<InputStream> open(FileSpan.Stored range) throws IOException {
        Path file = files.get(range.file());
        return file == null
                ? Optional.empty()
                : Optional.of(Channels.newInputStream(FileChannel.open(file).position(range.from())));
    }

    Frame read(Message.Read request) throws IOException {
        int length = Math.min(request.length(), FetchedRange.CHUNK_BYTES);
        try (InputStream in = open(new FileSpan.Stored(Placement.KEPT, request.file(), request.from(), length))
                .orElseThrow(() -> new IOException("it no longer has the segment"))) {
            var chunk = new Bytes(length);
            chunk.setLength(length);
            IOUtils.readFully(in, chunk.array(), 0, length);
            return new Frame(new Message.Chunk(0), chunk);
        }
    }

    void forgetAllIn(Path scratch) {
        files.values().removeIf(file -> file.startsWith(scratch));
    }
}
