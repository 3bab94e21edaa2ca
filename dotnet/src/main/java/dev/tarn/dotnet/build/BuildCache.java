package dev.tarn.dotnet.build;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;

/** Folders that are named by the digest of all that they were built from. Each appears whole, so jobs need no lock. */
record BuildCache(Path folder) {
    private static final Duration KEPT_UNUSED = Duration.ofDays(30);

    static String digest(Stream<byte[]> parts) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        parts.forEach(part -> {
            digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(part.length).array());
            digest.update(part);
        });
        return HexFormat.of().formatHex(digest.digest(), 0, 16);
    }

    /** The entry's files. If there is none yet, {@code build} first fills an empty folder. */
    Map<String, byte[]> entry(String key, IOConsumer<Path> build) throws IOException {
        Path entry = folder.resolve(key);
        if (Files.isDirectory(entry)) {
            Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
        } else {
            add(entry, build);
        }
        Map<String, byte[]> files = new TreeMap<>();
        for (Path file : list(entry)) {
            files.put(file.getFileName().toString(), Files.readAllBytes(file));
        }
        return files;
    }

    private void add(Path entry, IOConsumer<Path> build) throws IOException {
        Path draft = newDraft();
        try {
            evict();
            build.accept(draft);
            for (Path file : list(draft)) {
                try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    written.force(true);
                }
            }
            Files.move(draft, entry, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            // Another job may have been first.
            if (!Files.isDirectory(entry)) {
                throw e;
            }
        } finally {
            FileUtils.deleteQuietly(draft.toFile());
        }
    }

    /** An empty folder, which the caller deletes. */
    Path newDraft() throws IOException {
        return Files.createTempDirectory(Files.createDirectories(folder), "draft")
                .toAbsolutePath();
    }

    private void evict() throws IOException {
        long oldest = Instant.now().minus(KEPT_UNUSED).toEpochMilli();
        list(folder).stream()
                .map(Path::toFile)
                .filter(entry -> entry.lastModified() < oldest)
                .forEach(FileUtils::deleteQuietly);
    }

    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
