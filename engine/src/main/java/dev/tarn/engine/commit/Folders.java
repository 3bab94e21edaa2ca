package dev.tarn.engine.commit;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.store.Disk;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

public final class Folders {
    static final boolean IS_POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    private static final int MOST_TRIES_TO_EMPTY = 20;

    private Folders() {}

    /** Creates the folder and any above it, so that they survive a power cut. */
    public static Path createDurably(Path folder) throws IOException {
        if (!Disk.isFolder(folder)) {
            Path parent = createDurably(requireNonNull(folder.toAbsolutePath().getParent()));
            try {
                Files.createDirectory(folder);
            } catch (FileAlreadyExistsException e) {
                if (!Disk.isFolder(folder)) {
                    throw e;
                }
            }
            flush(parent);
        }
        return folder;
    }

    public static void keepToOwner(Path folder) throws IOException {
        if (IS_POSIX) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
    }

    static Path createOwnerOnly(Path folder) throws IOException {
        return Files.createDirectory(folder, permissions("rwx------"));
    }

    static Path createOwnerOnlyFile(Path file) throws IOException {
        return Files.createFile(file, permissions("rw-------"));
    }

    private static FileAttribute<?>[] permissions(String mode) {
        return IS_POSIX
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    /** Empty unless it is a folder, and not a link to one. */
    public static List<Path> list(Path folder, String glob) throws IOException {
        List<Path> paths = new ArrayList<>();
        if (Disk.isFolder(folder, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
                entries.forEach(paths::add);
            } catch (DirectoryIteratorException e) {
                throw e.getCause();
            }
        }
        return paths;
    }

    static void deleteMatching(Path folder, String glob) throws IOException {
        for (Path file : list(folder, glob)) {
            delete(file);
        }
    }

    /** A folder goes with its files, to which a vertex that was given up may still be adding. */
    public static void delete(Path fileOrFolder) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                Files.deleteIfExists(fileOrFolder);
                return;
            } catch (DirectoryNotEmptyException e) {
                if (tries == MOST_TRIES_TO_EMPTY) {
                    throw e;
                }
                deleteMatching(fileOrFolder, "*");
            }
        }
    }

    /** Makes the names in a folder survive a power cut. Windows cannot open a folder for that. */
    public static void flush(Path folder) throws IOException {
        if (IS_POSIX) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }
}
