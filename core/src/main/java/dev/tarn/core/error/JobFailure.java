package dev.tarn.core.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.function.Supplier;

/** Carries a {@link Problem} up the stack. Users see the problem and never the stack. */
public final class JobFailure extends RuntimeException {
    public static final int NO_ROW = -1;

    private final transient Problem problem;
    private final int row;

    public JobFailure(Problem problem) {
        this(problem, NO_ROW);
    }

    private JobFailure(Problem problem, int row) {
        super(problem.message());
        this.problem = problem;
        this.row = row;
    }

    public static JobFailure user(String message, String fix) {
        return new JobFailure(Problem.user(message, fix));
    }

    public static JobFailure user(String message, Wording fix) {
        return new JobFailure(Problem.user(message, fix));
    }

    public static JobFailure system(String message, String fix) {
        return system(message, Wording.of(fix));
    }

    public static JobFailure system(String message, Wording fix) {
        return new JobFailure(new Problem(Problem.Fault.SYSTEM, message, fix, Site.NONE));
    }

    /** A failed file operation; {@code action} completes the sentence "Cannot …". */
    public static JobFailure io(String action, IOException cause, String fix) {
        return system("Cannot " + action + ": " + reason(cause) + ".", fix);
    }

    public static JobFailure outOfMemory() {
        return user(
                "The job ran out of memory. A single row or group may be too large for it.",
                "Raise --memory: a row needs about 16 times its size for each AU.");
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is in the way";
        }
        String reason = cause instanceof FileSystemException failed ? failed.getReason() : cause.getMessage();
        return Objects.requireNonNullElse(reason, cause.getClass().getSimpleName());
    }

    public Problem problem() {
        return problem;
    }

    /** The row to blame, in the batch that was given to the operator which this has just left; or {@link #NO_ROW}. */
    public int row() {
        return row;
    }

    public JobFailure inRow(int blamed) {
        return new JobFailure(problem, blamed);
    }

    /** The same failure, blamed on a place in the script. */
    public JobFailure at(Site site) {
        return new JobFailure(problem.at(site));
    }

    /** Does the work, and blames any failure that names no place of its own on this one. */
    public static <T> T blaming(Site site, Supplier<T> work) {
        try {
            return work.get();
        } catch (JobFailure failure) {
            throw failure.problem.site().equals(Site.NONE) ? failure.at(site) : failure;
        }
    }

    public static void blame(Site site, Runnable work) {
        blaming(site, () -> {
            work.run();
            return site;
        });
    }
}
