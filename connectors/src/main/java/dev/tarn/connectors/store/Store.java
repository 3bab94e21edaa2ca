package dev.tarn.connectors.store;

import dev.tarn.core.file.InputFile;
import dev.tarn.core.store.Database;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Where a vertex's input comes from. */
public interface Store {
    /** Describes the file as it is now. */
    InputFile describe(String name, String location) throws IOException;

    /** Reads the file as it is stored, from an offset. Fails if it is no longer the version that was described. */
    InputStream open(InputFile file, long offset) throws IOException;

    /** The same, for a reader that knows how far it will go. The stream may end with the extent, or go on. */
    default InputStream open(InputFile file, Extent extent, Downloads downloads) throws IOException {
        return open(file, extent.from());
    }

    /** Opens the file for reads from any offset, if it is this machine's. */
    default Optional<OpenFile> openLocal(InputFile file) throws IOException {
        return Optional.empty();
    }

    /** A source of rows that the settings name. */
    default Optional<Database> database(String name) {
        return Optional.empty();
    }
}
