package dev.tarn.engine.segment;

import dev.tarn.core.bytes.Bytes;
import java.io.IOException;

/** The growing end of a file or an upload. */
public interface Appender {
    void append(Content content, long length) throws IOException;

    default void append(Bytes content) throws IOException {
        append(Content.of(content.array()), content.length());
    }
}
