package dev.tarn.planner.files;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.error.Site;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.format.InferenceRequest;
import dev.tarn.core.format.InferredSchema;
import java.util.List;
import java.util.Optional;

/** Says how files are to be read, for a statement that does not. */
public interface Inferrer {
    /**
     * Throws a {@link JobFailure} if they cannot be read as one table. There is at least one.
     *
     * @param likely of partitioned files, one that the job probably reads. The others then stay closed if they can.
     */
    InferredSchema infer(InferenceRequest request, List<InputFile> files, Optional<InputFile> likely, Site site);
}
