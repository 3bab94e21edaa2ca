package dev.tarn.connectors.store;

import dev.tarn.core.file.InputFile;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** Gives the same bytes for any location, so that a reader can be run or timed without a disk. */
public final class MemoryStore implements Store {
    private final byte[] content;

    public MemoryStore(byte[] content) {
        this.content = content;
    }

    @Override
    public InputFile describe(String name, String location) {
        return new InputFile(name, location, content.length, "");
    }

    @Override
    public InputStream open(InputFile file, long offset) {
        return new ByteArrayInputStream(content, (int) offset, content.length);
    }
}
