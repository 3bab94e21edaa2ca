package dev.tarn.core.usercode;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.format.LateReadFailure;
import dev.tarn.core.runtime.EvaluationException;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Says what user code threw, and from which of its lines. */
public final class UserFailures {
    private static final String FIX = "Correct the code, or filter out such input.";

    private UserFailures() {}

    /** Tarn's own failures, which only passed through the code, are thrown on as they are. */
    public static EvaluationException of(Throwable thrown) {
        if (thrown instanceof JobFailure || thrown instanceof LateReadFailure) {
            throw (RuntimeException) thrown;
        }
        if (thrown instanceof EvaluationException explained) {
            return explained;
        }
        if (thrown instanceof OutOfMemoryError error) {
            throw error;
        }
        Throwable cause =
                thrown instanceof ExceptionInInitializerError && thrown.getCause() != null ? thrown.getCause() : thrown;
        String where = Stream.of(cause.getStackTrace())
                .filter(UserClasses::ranIn)
                .findFirst()
                .map(frame -> frame.getFileName() == null
                        ? frame.getClassName()
                        : frame.getFileName() + ":" + frame.getLineNumber())
                .map(place -> " at " + place)
                .orElse("");
        String type = cause.getClass().getSimpleName();
        String message =
                cause.getMessage() == null ? "." : ": " + cause.getMessage().replaceAll("\\p{Cc}+", " ");
        Throwable root = ExceptionUtils.getRootCause(cause);
        if (!root.equals(cause) && !message.contains(root.toString())) {
            message += " (caused by " + root.toString().replaceAll("\\p{Cc}+", " ") + ")";
        }
        boolean lacksClass = cause instanceof NoClassDefFoundError || cause instanceof ClassNotFoundException;
        return new EvaluationException(
                type,
                "It threw " + type + where + message,
                lacksClass ? "Reference the jar that holds that class as an assembly too." : FIX);
    }
}
