package dev.tarn.connectors.lake;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.Compression;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.lake.LakeStorage;
import dev.tarn.core.store.Concurrently;
import dev.tarn.core.store.StoreFailure;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The reading of one table's log, and the words for what can go wrong in it. */
public record LakeLog(String format, LakeStorage storage) {
    /** The libraries throw all kinds of unchecked exceptions at a damaged log, and wrap those of the storage. */
    public <T> T reading(IOSupplier<T> work) {
        try {
            return work.get();
        } catch (IOException | RuntimeException failure) {
            throw explained(failure);
        }
    }

    private RuntimeException explained(Exception failure) {
        String action = "read the " + format + " table " + storage.name();
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            if (cause instanceof JobFailure || cause instanceof CancellationException) {
                return (RuntimeException) cause;
            }
            if (cause instanceof NoSuchFileException missing) {
                return JobFailure.user(
                        "Cannot " + action + ": its file " + missing.getFile() + " is missing.",
                        "If this is an old version, its files may have been cleaned up. Read a later one.");
            }
            if (cause instanceof StoreFailure || cause instanceof FileSystemException) {
                return StoreFailure.explain(action, (IOException) cause, "Check that you may read it.");
            }
        }
        String words = Objects.requireNonNullElse(failure.getMessage(), "its log is damaged");
        return failure(
                words.lines().findFirst().orElse("").replaceFirst("[. ]+$", ""),
                "Check the path and the version, and test the table with the engine that wrote it.");
    }

    /** The reason completes "Cannot read the table: …". */
    public JobFailure failure(String reason, String fix) {
        return JobFailure.user("Cannot read the " + format + " table " + storage.name() + ": " + reason + ".", fix);
    }

    public JobFailure lacks(String feature) {
        return failure(
                "it uses " + feature + ", which Tarn does not read",
                "Have an engine that knows that feature write the rows to plain Parquet files.");
    }

    /** Asks for all at once, since each may take a request. The function then gives each by its path. */
    public Function<String, InputFile> describe(Collection<String> paths) throws IOException {
        Map<String, InputFile> files = new ConcurrentHashMap<>();
        for (List<String> some : Iterables.partition(Set.copyOf(paths), 10_000)) {
            Concurrently.forEach(
                    some, path -> files.put(path, storage.describe(path).seenAs(Compression.NONE)));
        }
        return path -> requireNonNull(files.get(path));
    }
}
