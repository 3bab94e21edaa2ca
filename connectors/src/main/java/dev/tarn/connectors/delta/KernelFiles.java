package dev.tarn.connectors.delta;

import dev.tarn.connectors.lake.SeekingStream;
import dev.tarn.core.lake.LakeStorage;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/** A table's files for Kernel, which sees every table at one address, and so never parses or escapes a real one. */
record KernelFiles(LakeStorage storage) implements FileIO {
    static final String ROOT = "tarn:/table";

    /** As the storage takes it. */
    static String pathOf(String address) {
        return address.startsWith(ROOT + "/") ? address.substring(ROOT.length() + 1) : address;
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String first) throws IOException {
        String folder = first.substring(0, first.lastIndexOf('/') + 1);
        return Utils.toCloseableIterator(storage.list(pathOf(folder)).stream()
                .map(file -> FileStatus.of(folder + file.name(), file.size(), file.modifiedMillis()))
                .filter(file -> file.getPath().compareTo(first) >= 0)
                .iterator());
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        return listFrom(path).filter(file -> file.getPath().equals(path)).toInMemoryList().stream()
                .findFirst()
                .orElseThrow(() -> new FileNotFoundException(path));
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    @Override
    public InputFile newInputFile(String path, long size) {
        return new InputFile() {
            @Override
            public long length() {
                return size;
            }

            @Override
            public String path() {
                return path;
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                try {
                    return new Content(new SeekingStream(storage, storage.describe(pathOf(path))));
                } catch (NoSuchFileException missing) {
                    // By this type, Kernel knows that a table has no checkpoint yet.
                    throw (IOException) new FileNotFoundException(path).initCause(missing);
                }
            }
        };
    }

    private static final class Content extends SeekableInputStream {
        private final SeekingStream in;

        Content(SeekingStream in) {
            this.in = in;
        }

        @Override
        public long getPos() {
            return in.position();
        }

        @Override
        public void seek(long position) throws IOException {
            in.seek(position);
        }

        @Override
        public void readFully(byte[] target, int at, int length) throws IOException {
            IOUtils.readFully(in, target, at, length);
        }

        @Override
        public int read() throws IOException {
            return in.read();
        }

        @Override
        public int read(byte[] target, int at, int length) throws IOException {
            return in.read(target, at, length);
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("Tarn only reads Delta tables");
    }

    @Override
    public boolean mkdirs(String path) {
        throw readOnly();
    }

    @Override
    public OutputFile newOutputFile(String path) {
        throw readOnly();
    }

    @Override
    public boolean delete(String path) {
        throw readOnly();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw readOnly();
    }
}
