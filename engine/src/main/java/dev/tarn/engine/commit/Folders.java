package dev.tarn.engine.commit;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.config.Locations;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

public final class Folders {
    private Folders() {}

    /** Creates the folder and any above it, so that they survive a power cut. */
    public static Path createDurably(Path folder) throws IOException {
        Path existing = Locations.nearestExisting(folder);
        Files.createDirectories(folder);
        for (Path created = folder; !created.equals(existing); created = requireNonNull(created.getParent())) {
            flush(created.resolveSibling(""));
        }
        return folder;
    }

    static Path createOwnerOnly(Path folder) throws IOException {
        return Files.createDirectory(folder, permissions("rwx------"));
    }

    static Path createOwnerOnlyFile(Path file) throws IOException {
        return Files.createFile(file, permissions("rw-------"));
    }

    private static FileAttribute<?>[] permissions(String mode) {
        return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    static void deleteMatching(Path folder, String glob) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
                for (Path file : files) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    /** Makes the names in a folder survive a power cut. */
    static void flush(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }
}
