package dev.tarn.spark.host;

import com.google.common.collect.Maps;
import dev.tarn.engine.segment.Content;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.KeptSegments;
import dev.tarn.spark.port.RerunRefused;
import dev.tarn.spark.port.Round;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** Copies of the wanted ranges of segments, in scratch. Spark gives whole partitions, and in no order that could be relied on. */
final class FetchedSegments implements KeptSegments {
    private final Path folder;
    private final String prefix = "fetched-" + UUID.randomUUID();
    private final Set<Path> copies = new HashSet<>();

    interface Source {
        /** Gives at least the records of those chunks, which are all of one round. */
        void read(long round, List<ShuffledSegment.Chunk> chunks, Consumer<byte[]> records);
    }

    private FetchedSegments(Path folder) {
        this.folder = folder;
    }

    /** Throws {@link RerunRefused} if a round no longer has what its attempts wrote. */
    static FetchedSegments of(
            List<FileSpan.Stored> ranges, Function<String, ShuffledSegment> places, Path folder, Source source)
            throws IOException {
        var fetched = new FetchedSegments(folder);
        try {
            ranges.stream()
                    .flatMap(range -> places.apply(range.file()).chunksOf(range.from(), range.length()))
                    .distinct()
                    .collect(Collectors.groupingBy(chunk -> chunk.segment().round()))
                    .forEach((round, chunks) -> fetched.fetch(round, chunks, source));
            return fetched;
        } catch (UncheckedIOException e) {
            IOUtils.closeQuietly(fetched);
            throw e.getCause();
        } catch (RuntimeException e) {
            IOUtils.closeQuietly(fetched);
            throw e;
        }
    }

    private void fetch(long round, List<ShuffledSegment.Chunk> chunks, Source source) {
        Map<Long, ShuffledSegment.Chunk> missing = new HashMap<>(Maps.uniqueIndex(chunks, ShuffledSegment.Chunk::tag));
        source.read(round, chunks, record -> {
            ShuffledSegment.Chunk chunk = missing.remove(Round.tagOf(record));
            if (chunk != null) {
                Uncheck.run(() -> store(chunk, record));
            }
        });
        if (!missing.isEmpty()) {
            throw new RerunRefused(round, "an output");
        }
    }

    private void store(ShuffledSegment.Chunk chunk, byte[] record) throws IOException {
        Path copy = copyOf(chunk.segment().file());
        copies.add(copy);
        try (FileChannel file = FileChannel.open(copy, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            Content.of(record).copy(0, chunk.length(), file.position(chunk.from()));
        }
    }

    private Path copyOf(String file) {
        return folder.resolve(prefix + file);
    }

    @Override
    public InputStream open(FileSpan.Stored range) throws IOException {
        return range.length() == 0
                ? InputStream.nullInputStream()
                : Channels.newInputStream(FileChannel.open(copyOf(range.file())).position(range.from()));
    }

    @Override
    public void close() throws IOException {
        for (Path copy : copies) {
            Files.deleteIfExists(copy);
        }
    }
}
