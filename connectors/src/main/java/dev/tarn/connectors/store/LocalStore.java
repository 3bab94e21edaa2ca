package dev.tarn.connectors.store;

import dev.tarn.core.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import org.apache.commons.io.input.ProxyInputStream;

/** The machine's file system. A location is an absolute path. */
public final class LocalStore implements Store {
    @Override
    public InputFile describe(String name, String location) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(Path.of(location), BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new IOException(attributes.isDirectory() ? "it is a folder" : "it is not a regular file");
        }
        return new InputFile(
                name,
                location,
                attributes.size(),
                attributes.size() + " " + attributes.lastModifiedTime().toMillis() + " " + attributes.fileKey());
    }

    @Override
    public InputStream open(InputFile file, long offset) throws IOException {
        checkUnchanged(file);
        FileChannel channel = FileChannel.open(Path.of(file.location())).position(offset);
        return new ProxyInputStream(Channels.newInputStream(channel)) {
            /** By this type, readers tell the disk's errors from a file's damage. */
            @Override
            protected void handleIOException(IOException e) throws IOException {
                throw new FileSystemException(file.location(), null, e.getMessage());
            }

            @Override
            public void close() throws IOException {
                super.close();
                checkUnchanged(file);
            }
        };
    }

    @Override
    public Optional<OpenFile> openLocal(InputFile file) throws IOException {
        checkUnchanged(file);
        return Optional.of(new OpenFile(file, this));
    }

    /** The same file, as another machine has described it. Only the key differs between machines. */
    public static InputFile onThisMachine(InputFile file) throws IOException {
        String here = new LocalStore().describe(file.name(), file.location()).version();
        return InputFile.withoutFileKey(here).equals(InputFile.withoutFileKey(file.version()))
                ? file.withVersion(here)
                : file;
    }

    void checkUnchanged(InputFile file) throws IOException {
        if (!describe(file.name(), file.location()).version().equals(file.version())) {
            throw new FileSystemException(file.location(), null, "it changed while the job ran");
        }
    }
}
