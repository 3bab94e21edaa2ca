package dev.tarn.executor.error;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Lets a member that can run for ever on one row, such as a regular expression, see that its job was cancelled. */
public final class Cancellation {
    // Not an interrupt, which would close any file that the thread is spilling for another job.
    private static final ThreadLocal<BooleanSupplier> SIGNAL = ThreadLocal.withInitial(() -> () -> false);

    private Cancellation() {}

    /** Runs the work on this thread, where {@link #check} meanwhile asks the signal. */
    public static <T> T watching(BooleanSupplier signal, Supplier<T> work) {
        BooleanSupplier outer = SIGNAL.get();
        SIGNAL.set(signal);
        try {
            return work.get();
        } finally {
            SIGNAL.set(outer);
        }
    }

    /** Throws a {@link CancellationException} if this thread's work is no longer wanted. */
    public static void check() {
        if (SIGNAL.get().getAsBoolean()) {
            throw new CancellationException();
        }
    }
}
