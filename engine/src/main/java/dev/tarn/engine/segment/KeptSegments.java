package dev.tarn.engine.segment;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;

/** Reads the segments that machines keep in their own scratch. If one is gone, it throws what its host knows that by. */
public interface KeptSegments extends Closeable {
    /** For a host that keeps none. */
    KeptSegments NONE = range -> {
        throw new NoSuchFileException(range.file());
    };

    InputStream open(FileSpan.Stored range) throws IOException;

    @Override
    default void close() throws IOException {}
}
