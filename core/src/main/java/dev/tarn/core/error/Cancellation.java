package dev.tarn.core.error;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Lets work that can take for ever, such as a regular expression or a wait, see that its job was cancelled. */
public final class Cancellation {
    private static final long MILLIS_BETWEEN_CHECKS = 50;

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

    /** This thread's, for another thread to ask. */
    public static BooleanSupplier signal() {
        return SIGNAL.get();
    }

    /** Whether this thread's work is no longer wanted. */
    public static boolean isRequested() {
        return SIGNAL.get().getAsBoolean();
    }

    /** Throws a {@link CancellationException} if so. */
    public static void check() {
        if (isRequested()) {
            throw new CancellationException();
        }
    }

    /** Waits for another thread's work, and runs {@code check} first and now and then. If that throws, the work goes on. */
    public static <T> T await(Future<T> work, Runnable check) throws ExecutionException {
        while (true) {
            check.run();
            try {
                return work.get(MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillWorking) {
                // Only a chance to check again.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
    }
}
