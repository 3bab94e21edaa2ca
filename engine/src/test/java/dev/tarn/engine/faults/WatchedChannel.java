package dev.tarn.engine.faults;

import dev.tarn.engine.faults.FileCall.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** An open file whose calls are watched. It refuses those that Tarn does not make. */
final class WatchedChannel extends FileChannel {
    private final WatchedFiles files;
    private final Path path;
    private final FileChannel real;
    private final Exception opening = new Exception("opened here");

    WatchedChannel(WatchedFiles files, Path path, FileChannel real) {
        this.files = files;
        this.path = path;
        this.real = real;
        files.open().add(this);
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        return files.get(Kind.READ, path, () -> real.read(target));
    }

    @Override
    public int read(ByteBuffer target, long position) throws IOException {
        return files.get(Kind.READ, path, () -> real.read(target, position));
    }

    /** A write that fails has written half, as on a disk that fills. */
    @Override
    public int write(ByteBuffer source) throws IOException {
        int end = source.limit();
        int half = real.write(source.limit(source.position() + source.remaining() / 2));
        return half + files.get(Kind.WRITE, path, () -> real.write(source.limit(end)));
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        return files.get(Kind.READ, path, () -> real.transferTo(position, count, target));
    }

    /** The watcher's knowing of it is all that counts here, and a real flush is slow. */
    @Override
    public void force(boolean metadata) throws IOException {
        files.run(Kind.FLUSH, path, () -> {});
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        files.get(Kind.WRITE, path, () -> real.truncate(size));
        return this;
    }

    @Override
    public long size() throws IOException {
        return files.get(Kind.LOOK, path, real::size);
    }

    @Override
    public long position() throws IOException {
        return real.position();
    }

    @Override
    public FileChannel position(long position) throws IOException {
        real.position(position);
        return this;
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) throws IOException {
        return files.get(Kind.LOCK, path, () -> real.lock(position, size, shared));
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return files.get(Kind.LOCK, path, () -> real.tryLock(position, size, shared));
    }

    /** A file is closed even if closing it fails. */
    @Override
    protected void implCloseChannel() throws IOException {
        files.open().remove(this);
        real.close();
        files.run(Kind.CLOSE, path, () -> {});
    }

    @Override
    public long read(ByteBuffer[] targets, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long write(ByteBuffer[] sources, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int write(ByteBuffer source, long position) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) {
        throw new UnsupportedOperationException();
    }

    @Override
    public String toString() {
        return path + ": " + ExceptionUtils.getStackTrace(opening);
    }
}
