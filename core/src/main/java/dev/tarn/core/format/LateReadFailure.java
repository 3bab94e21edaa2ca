package dev.tarn.core.format;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.error.JobFailure;
import java.io.IOException;

/**
 * What went wrong as a column was read that its scan had postponed. It passes through the operators back to that scan, so that
 * none takes it for a failure of its own.
 */
public final class LateReadFailure extends RuntimeException {
    public LateReadFailure(IOException cause) {
        super(cause);
    }

    public LateReadFailure(JobFailure cause) {
        super(cause);
    }

    /** What reading the column at once would have thrown. Throws it if it is unchecked, and returns it otherwise. */
    public IOException unwrap() {
        if (getCause() instanceof JobFailure failure) {
            throw failure;
        }
        return (IOException) requireNonNull(getCause());
    }
}
