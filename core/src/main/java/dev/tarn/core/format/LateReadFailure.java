package dev.tarn.core.format;

import static java.util.Objects.requireNonNull;

import java.io.IOException;

/** What went wrong as a column was read that its scan had postponed. It passes through the operators back to that scan. */
public final class LateReadFailure extends RuntimeException {
    public LateReadFailure(IOException cause) {
        super(cause);
    }

    @Override
    public synchronized IOException getCause() {
        return (IOException) requireNonNull(super.getCause());
    }
}
