package dev.tarn.executor.store;

import java.io.IOException;
import java.io.InputStream;

/** A store that may know nothing of ranges. */
public interface WebServer extends RemoteFiles {
    /** The whole content, in a stream that fails if it is cut short. */
    InputStream download(String key, String version) throws IOException;
}
