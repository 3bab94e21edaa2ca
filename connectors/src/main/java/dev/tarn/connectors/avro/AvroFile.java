package dev.tarn.connectors.avro;

import static java.util.Objects.requireNonNull;

import dev.tarn.executor.format.FileSource;
import dev.tarn.executor.format.UnreadableFile;
import dev.tarn.executor.plan.Share;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The records in a range of a container file. The library takes a cut file for a shorter one, and this does not. */
final class AvroFile implements Closeable {
    private final long length;
    private final DataFileReader<Object> reader;
    private long end;
    private @Nullable Object current;

    AvroFile(FileSource.Seekable content) throws IOException {
        length = content.length();
        end = length;
        // The fast reader would instantiate classes that a file's schema names.
        GenericData data = new GenericData().setFastReaderEnabled(false);
        try {
            reader = new DataFileReader<>(new Input(content), new GenericDatumReader<>(null, null, data));
        } catch (InvalidAvroMagicException e) {
            throw new UnreadableFile(
                    "it is not an Avro file", "Name it for what it is, and tarn peek will print its EXTRACT.");
        } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
            throw ExceptionUtils.getRootCause(e) instanceof FileSystemException failed
                    ? failed
                    : UnreadableFile.damaged(e.getMessage());
        }
        if (!Arrays.equals(markerBefore(reader.previousSync(), content), markerBefore(length, content))) {
            throw new EOFException();
        }
    }

    /** The header and every block end with the same marker. */
    private static byte[] markerBefore(long offset, FileSource.Seekable content) throws IOException {
        byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
        content.read(offset - marker.length, marker, 0, marker.length);
        return marker;
    }

    Schema schema() {
        return reader.getSchema();
    }

    /** Keeps to the blocks whose preceding marker starts in the split. */
    void narrowTo(Share.Split split) throws IOException {
        end = Math.min(length, split.end());
        if (split.start() > reader.previousSync() - DataFileConstants.SYNC_SIZE) {
            reader.sync(split.start());
        } else if (split.start() > 0) {
            reader.seek(reader.previousSync());
        }
    }

    boolean advance() throws IOException {
        try {
            while (!reader.pastSync(end)) {
                if (reader.hasNext()) {
                    current = reader.next(current);
                    return true;
                }
                if (reader.getBlockCount() != 0) {
                    throw new EOFException();
                }
                // The library stops at a block of no records.
                reader.sync(reader.previousSync());
            }
            return false;
        } catch (IOException
                | AvroRuntimeException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | UnsupportedOperationException e) {
            Throwable cause = e.getCause() instanceof IOException wrapped ? wrapped : e;
            throw cause instanceof FileSystemException failed ? failed : UnreadableFile.damaged(cause.getMessage());
        }
    }

    Object current() {
        return requireNonNull(current);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private static final class Input implements SeekableInput {
        private final FileSource.Seekable content;
        private InputStream rest;
        private long position;

        Input(FileSource.Seekable content) {
            this.content = content;
            rest = content.from(0);
        }

        @Override
        public void seek(long offset) throws IOException {
            rest.close();
            position = offset;
            rest = content.from(offset);
        }

        @Override
        public long tell() {
            return position;
        }

        @Override
        public long length() {
            return content.length();
        }

        @Override
        public int read(byte[] target, int at, int length) throws IOException {
            int count = rest.read(target, at, length);
            position += Math.max(0, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            rest.close();
        }
    }
}
