package dev.tarn.core.format;

import static dev.tarn.core.error.Terms.option;

import dev.tarn.core.error.Excerpts;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Wording;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.store.Location;
import dev.tarn.core.store.StoreFailure;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.file.FileSystemException;
import java.util.zip.ZipException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A file that is damaged, or not laid out as the script says. No option passes over it. */
public final class UnreadableFile extends IOException {
    public static final Wording FOR_MISSING_COLUMN = Wording.of(
            "If only some files have a column, ",
            Wording.onlyInUsql("declare it nullable and "),
            "add ",
            option("missingColumns", "null"),
            ".");

    private final transient Wording fix;

    /** The reason completes "Cannot read a.csv: …". */
    public UnreadableFile(String reason, Wording fix) {
        super(reason);
        this.fix = fix;
    }

    public UnreadableFile(String reason, String fix) {
        this(reason, Wording.of(fix));
    }

    /** The kind is such as "a Parquet file". */
    public static UnreadableFile isNot(String kind) {
        return new UnreadableFile(
                "it is not " + kind,
                Wording.of(
                        "Name it for what it is", Wording.onlyInUsql(", and tarn peek will print its EXTRACT"), "."));
    }

    public static UnreadableFile damaged(@Nullable String how) {
        return broken(how == null ? "it is damaged" : "it is damaged: " + how.replaceFirst("\\.?\\s*$", ""));
    }

    public interface LibraryCall<T> {
        T get() throws IOException;
    }

    /**
     * Calls a library that checks little, so that it fails on a damaged file as it would on a bug of its own. The call must
     * hold nothing else: Tarn's readers check what they need, and any such failure in them is Tarn's fault.
     */
    public static <T> T inLibrary(LibraryCall<T> call) throws IOException {
        try {
            return call.get();
        } catch (IllegalArgumentException
                | IllegalStateException
                | UnsupportedOperationException
                | IndexOutOfBoundsException
                | NegativeArraySizeException
                | BufferUnderflowException
                | ArithmeticException
                | NullPointerException e) {
            throw damaged("its parts do not fit together");
        }
    }

    public static UnreadableFile broken(String reason) {
        return new UnreadableFile(reason, "Copy the file again, and test it with the tool that made it.");
    }

    /** A sentence for a library's failure, where its type does not tell a damaged file from a failing disk. */
    public static String said(IOException failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        String words = root instanceof FileSystemException failed ? failed.getReason() : root.getMessage();
        return "The reader said: " + Excerpts.quote(String.valueOf(words)) + ".";
    }

    /** Explains anything that went wrong in reading a file. */
    public static JobFailure failure(InputFile file, IOException cause) {
        String action = "read " + Location.parse(file.location()).withName(file.name());
        IOException explained = cause instanceof EOFException
                ? broken("it is truncated")
                : cause instanceof ZipException ? damaged(cause.getMessage()) : cause;
        return explained instanceof UnreadableFile unreadable
                ? JobFailure.user("Cannot " + action + ": " + unreadable.getMessage() + ".", unreadable.fix)
                : StoreFailure.explain(action, cause, "Check the file, and run the job again.");
    }
}
