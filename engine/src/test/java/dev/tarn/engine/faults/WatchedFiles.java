package dev.tarn.engine.faults;

import dev.tarn.engine.faults.FileCall.Kind;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The machine's own files, with a watcher before each call under one folder. */
public final class WatchedFiles extends FileSystemProvider {
    private final FileSystemProvider real;
    private final WatchedFileSystem fileSystem;
    private final Set<Object> open = ConcurrentHashMap.newKeySet();
    private Path watched;
    private FileCall.Watcher watcher;

    interface Work<T> {
        T run() throws IOException;
    }

    interface Action {
        void run() throws IOException;
    }

    /** The JVM calls this, given {@code -Djava.nio.file.spi.DefaultFileSystemProvider}. */
    public WatchedFiles(FileSystemProvider real) {
        this.real = real;
        fileSystem = new WatchedFileSystem(this, real.getFileSystem(URI.create("file:///")));
    }

    static WatchedFiles ofThisJvm() {
        return (WatchedFiles) FileSystems.getDefault().provider();
    }

    /** The watcher's own calls are not watched. */
    <T> T watching(Path folder, FileCall.Watcher newWatcher, Work<T> work) throws IOException {
        synchronized (this) {
            watched = folder;
            watcher = newWatcher;
        }
        try {
            return work.run();
        } finally {
            synchronized (this) {
                watcher = null;
            }
        }
    }

    /** The channels and listings that were opened under watch, and not closed. */
    Set<Object> open() {
        return open;
    }

    synchronized <T> T get(FileCall call, Work<T> work) throws IOException {
        FileCall.Watcher current = watcher;
        if (isWatched(call.path())) {
            watcher = null;
            try {
                current.before(call);
            } finally {
                watcher = current;
            }
        }
        return work.run();
    }

    private synchronized boolean isWatched(Path path) {
        return watcher != null && path.startsWith(watched);
    }

    <T> T get(Kind kind, Path path, Work<T> work) throws IOException {
        return get(new FileCall(kind, path, path), work);
    }

    void run(Kind kind, Path path, Action action) throws IOException {
        get(kind, path, () -> {
            action.run();
            return path;
        });
    }

    private static Path bare(Path path) {
        return WatchedFileSystem.unwrap(path);
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        boolean creates =
                options.contains(StandardOpenOption.CREATE_NEW) || options.contains(StandardOpenOption.CREATE);
        FileChannel channel = get(
                creates ? Kind.CREATE : Kind.OPEN, path, () -> real.newFileChannel(bare(path), options, attributes));
        return isWatched(path) ? new WatchedChannel(this, path, channel) : channel;
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options, attributes);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        DirectoryStream<Path> entries = get(
                Kind.LOOK,
                folder,
                () -> real.newDirectoryStream(bare(folder), entry -> filter.accept(fileSystem.wrap(entry))));
        if (isWatched(folder)) {
            open.add(entries);
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                try {
                    run(Kind.READ, folder, () -> {});
                } catch (IOException e) {
                    return Stream.<Path>generate(() -> {
                                throw new DirectoryIteratorException(e);
                            })
                            .iterator();
                }
                return StreamSupport.stream(entries.spliterator(), false)
                        .map(fileSystem::wrap)
                        .iterator();
            }

            @Override
            public void close() throws IOException {
                open.remove(entries);
                entries.close();
            }
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        run(Kind.CREATE, folder, () -> real.createDirectory(bare(folder), attributes));
    }

    @Override
    public void delete(Path path) throws IOException {
        run(Kind.DELETE, path, () -> real.delete(bare(path)));
    }

    @Override
    public void copy(Path from, Path to, CopyOption... options) throws IOException {
        run(Kind.CREATE, to, () -> real.copy(bare(from), bare(to), options));
    }

    @Override
    public void move(Path from, Path to, CopyOption... options) throws IOException {
        get(new FileCall(Kind.RENAME, from, to), () -> {
            real.move(bare(from), bare(to), options);
            return to;
        });
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        run(Kind.LOOK, path, () -> real.checkAccess(bare(path), modes));
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return get(Kind.LOOK, path, () -> real.readAttributes(bare(path), type, options));
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) throws IOException {
        return get(Kind.LOOK, path, () -> real.readAttributes(bare(path), names, options));
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        return real.getFileAttributeView(bare(path), type, options);
    }

    @Override
    public void setAttribute(Path path, String name, Object value, LinkOption... options) throws IOException {
        real.setAttribute(bare(path), name, value, options);
    }

    @Override
    public boolean isSameFile(Path one, Path other) throws IOException {
        return real.isSameFile(bare(one), bare(other));
    }

    @Override
    public boolean isHidden(Path path) throws IOException {
        return real.isHidden(bare(path));
    }

    @Override
    public FileStore getFileStore(Path path) throws IOException {
        return real.getFileStore(bare(path));
    }

    @Override
    public String getScheme() {
        return real.getScheme();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
        throw new FileSystemAlreadyExistsException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        return fileSystem;
    }

    @Override
    public Path getPath(URI uri) {
        return fileSystem.wrap(real.getPath(uri));
    }
}
