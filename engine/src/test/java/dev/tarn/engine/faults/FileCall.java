package dev.tarn.engine.faults;

import java.io.IOException;
import java.nio.file.Path;

/** One call to the file system. {@code target} differs from {@code path} only in a rename. */
record FileCall(Kind kind, Path path, Path target) {
    enum Kind {
        LOOK,
        OPEN,
        READ,
        LOCK,
        CLOSE,
        CREATE,
        WRITE,
        FLUSH,
        RENAME,
        DELETE
    }

    interface Watcher {
        /** No other watched call is under way meanwhile. What it throws, the call throws. */
        void before(FileCall call) throws IOException;
    }

    boolean changesFiles() {
        return kind.compareTo(Kind.CREATE) >= 0;
    }
}
