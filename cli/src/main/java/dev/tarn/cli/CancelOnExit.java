package dev.tarn.cli;

import dev.tarn.core.error.JobFailure;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Until it is closed, Ctrl-C or any other end of the process first cancels the job and lets it be reported. */
final class CancelOnExit implements AutoCloseable {
    private static final long MILLIS_TO_STOP = 500;

    /** The process ends after that, and the next run removes what is left. */
    private static final long MILLIS_TO_TIDY_UP = 1800;

    private final CompletableFuture<Boolean> concluded = new CompletableFuture<>();

    private final Thread hook;

    /** A job that has not stopped soon after it was cancelled is abandoned. */
    CancelOnExit(Runnable cancel, Runnable abandon, PrintWriter err) {
        hook = new Thread(() -> {
            if (!concluded.isDone()) {
                stop(cancel, abandon, err);
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    private void stop(Runnable cancel, Runnable abandon, PrintWriter err) {
        // Tarn's own call comes only after the conclusion.
        boolean byScript = exitWasCalled() && !concluded.isDone();
        try {
            cancel.run();
        } catch (JobFailure failure) {
            err.println("error: The job was not cancelled. " + failure.problem().message());
        }
        CompletableFuture.delayedExecutor(MILLIS_TO_STOP, TimeUnit.MILLISECONDS).execute(abandon);
        concluded
                .completeOnTimeout(false, MILLIS_TO_TIDY_UP, TimeUnit.MILLISECONDS)
                .join();
        if (byScript) {
            err.println(
                    "error: The script's own code called System.exit, so the job did not finish.\nThrow an exception there instead.");
            Runtime.getRuntime().halt(Main.FAILED);
        }
    }

    /** A signal ends the JVM by another way. */
    private static boolean exitWasCalled() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
    }

    @Override
    public void close() {
        concluded.complete(true);
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyEnding) {
            // The hook is what cancelled the job.
        }
    }
}
