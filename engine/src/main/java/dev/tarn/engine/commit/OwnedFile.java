package dev.tarn.engine.commit;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A file that stays locked while its owner lives, so that a later run can tell what a dead one left behind. */
public final class OwnedFile implements AutoCloseable {
    /** Closing any channel to a file drops this process's lock on it, so a file that it holds is never opened twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;

    private OwnedFile(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** The file gets its name only once it is locked, so that nobody can take it for abandoned. */
    public static OwnedFile create(Path path) throws IOException {
        Path unfinished = path.resolveSibling(path.getFileName() + ".new");
        var file = new OwnedFile(
                path,
                FileChannel.open(
                        unfinished, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE));
        HELD.add(path);
        try {
            file.channel.lock();
            Files.move(unfinished, path, StandardCopyOption.ATOMIC_MOVE);
            return file;
        } catch (IOException e) {
            file.close();
            Files.deleteIfExists(unfinished);
            throw e;
        }
    }

    /** Takes over the files in a folder that match the glob and whose owners are gone. */
    public static List<OwnedFile> abandoned(Path folder, String glob) throws IOException {
        List<OwnedFile> files = new ArrayList<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder, glob)) {
            for (Path path : paths) {
                if (HELD.add(path)) {
                    takeOver(path).ifPresentOrElse(files::add, () -> HELD.remove(path));
                }
            }
        }
        return files;
    }

    private static Optional<OwnedFile> takeOver(Path path) {
        try {
            FileChannel channel = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            if (channel.tryLock() != null) {
                return Optional.of(new OwnedFile(path, channel));
            }
            channel.close();
            return Optional.empty();
        } catch (IOException goneOrAnotherUsers) {
            return Optional.empty();
        }
    }

    public Path path() {
        return path;
    }

    FileChannel channel() {
        return channel;
    }

    /** Unlocks the file and leaves it for the next run. */
    @Override
    public void close() throws IOException {
        channel.close();
        HELD.remove(path);
    }
}
