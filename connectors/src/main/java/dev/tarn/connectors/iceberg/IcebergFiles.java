package dev.tarn.connectors.iceberg;

import dev.tarn.connectors.lake.SeekingStream;
import dev.tarn.core.lake.LakeStorage;
import java.io.IOException;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** A table's files for the library. Its metadata has whole paths, from the {@code home} where it was written. */
record IcebergFiles(LakeStorage storage, String home) implements FileIO {
    /** As the storage takes it, so that a table can be read where it has been copied or mounted. */
    String pathOf(String location) {
        String folder = plain(home).replaceFirst("/*$", "/");
        return !home.isEmpty() && plain(location).startsWith(folder)
                ? plain(location).substring(folder.length())
                : location;
    }

    /** One table's writers may spell a store in several ways. */
    private static String plain(String location) {
        return location.replaceFirst("^file:/+", "/").replaceFirst("^s3[an]:", "s3:");
    }

    @Override
    public InputFile newInputFile(String location) {
        var file = Uncheck.get(() -> storage.describe(pathOf(location)));
        return new InputFile() {
            @Override
            public long getLength() {
                return file.size();
            }

            @Override
            public SeekableInputStream newStream() {
                return new Content(new SeekingStream(storage, file));
            }

            @Override
            public String location() {
                return location;
            }

            @Override
            public boolean exists() {
                return true;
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
    public Map<String, String> properties() {
        return Map.of();
    }

    @Override
    public OutputFile newOutputFile(String location) {
        throw new UnsupportedOperationException("Tarn only reads Iceberg tables");
    }

    @Override
    public void deleteFile(String location) {
        throw new UnsupportedOperationException("Tarn only reads Iceberg tables");
    }
}
