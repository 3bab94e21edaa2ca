package dev.tarn.engine.faults;

import dev.tarn.engine.faults.FileCall.Kind;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.Optional;
import java.util.Set;

/** Fails the n-th file call or request for memory and, if it lasts, every later one of that sort. */
final class Fault implements FileCall.Watcher {
    static final String REASON = "No space left on device";

    private static final Set<Kind> ON_OPEN_FILES = Set.of(Kind.READ, Kind.WRITE, Kind.FLUSH, Kind.LOCK, Kind.CLOSE);

    private final long step;
    private final boolean lasts;
    private long steps;
    private Optional<FileCall> failedCall = Optional.empty();

    Fault(long step, boolean lasts) {
        this.step = step;
        this.lasts = lasts;
    }

    @Override
    public synchronized void before(FileCall call) throws IOException {
        if (++steps == step) {
            failedCall = Optional.of(call);
        }
        if (failedCall.isPresent() && (steps == step || lasts)) {
            // As the JDK does: a call on an open file knows no path.
            throw ON_OPEN_FILES.contains(call.kind())
                    ? new IOException(REASON)
                    : new FileSystemException(call.path().toString(), null, REASON);
        }
    }

    synchronized void beforeMemory() {
        if (++steps == step || (lasts && steps > step && failedCall.isEmpty())) {
            throw new OutOfMemoryError("Java heap space");
        }
    }

    synchronized long steps() {
        return steps;
    }

    synchronized boolean hasFired() {
        return steps >= step;
    }

    boolean lasts() {
        return lasts;
    }

    /** Empty if it was memory that failed. */
    synchronized Optional<FileCall> failedCall() {
        return failedCall;
    }

    @Override
    public String toString() {
        return "step " + step + (lasts ? " for good, " : " once, ")
                + failedCall().map(call -> call.kind() + " " + call.path()).orElse("memory");
    }
}
