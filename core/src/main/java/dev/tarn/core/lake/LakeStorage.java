package dev.tarn.core.lake;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.operator.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Function;

/**
 * A table's files. A path is relative to its folder, or else absolute or a URI, and has no escapes. One that the script
 * may not reach throws a {@link JobFailure}, since whoever wrote the log chose it. Several threads may call at once.
 */
public interface LakeStorage {
    /** The table's path as the script gave it. */
    String name();

    record Listed(String name, long size, long modifiedMillis) {}

    /** The files in a folder, in the order of their names. None if it is missing. */
    List<Listed> list(String folder) throws IOException;

    InputFile describe(String path) throws IOException;

    InputStream open(InputFile file, long offset) throws IOException;

    /** Lends memory and spill space for the length of the action. */
    <T> T withWorkspace(Function<Workspace, T> action);

    FileSource source(InputFile file, Workspace workspace);
}
