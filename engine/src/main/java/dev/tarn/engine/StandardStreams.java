package dev.tarn.engine;

import dev.tarn.core.error.JobFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * What the path {@code "-"} means. A job asks for a stream only if its script uses it, and closes neither. A supplier throws a
 * {@link JobFailure} to say why there is none.
 */
public record StandardStreams(Supplier<InputStream> input, Supplier<OutputStream> output) {
    public static final StandardStreams NONE = unavailable(
            "the program that runs this job has given it none", "Name a file, or use JobOptions.withStreams.");

    static final StandardStreams ON_SERVICE =
            unavailable("a job on a service has none", "Name a file, or use tarn run on this machine, without --on.");

    public static StandardStreams of(InputStream input, OutputStream output) {
        return new StandardStreams(() -> input, () -> output);
    }

    /** The reason completes "… is standard input, but …". */
    public static StandardStreams unavailable(String reason, String fix) {
        return new StandardStreams(refusal("input", reason, fix), refusal("output", reason, fix));
    }

    public StandardStreams withoutInput(String reason, String fix) {
        return new StandardStreams(refusal("input", reason, fix), output);
    }

    /** A reader such as {@code head} closes its pipe once it has had enough. Java has no exception of its own for that. */
    public static boolean isClosedPipe(IOException failure) {
        return String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT).contains("broken pipe");
    }

    private static <T> Supplier<T> refusal(String stream, String reason, String fix) {
        return () -> {
            throw JobFailure.user("\"-\" is standard " + stream + ", but " + reason + ".", fix);
        };
    }
}
