package dev.tarn.engine.host;

import dev.tarn.core.error.JobFailure;
import dev.tarn.engine.segment.ConcatVertex;
import dev.tarn.engine.segment.FileSpan;
import dev.tarn.engine.segment.KeptSegments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The other machines of a host. Both methods throw {@link SegmentsLost} if a machine has gone with segments that they need. */
public interface Machines {
    /** Gives the results in the order of the vertices, or throws the {@link JobFailure} of one. */
    List<ConcatVertex.Result> concatenate(List<ConcatVertex> vertices);

    /** Lets this process read those ranges. It may keep copies in the folder until the result is closed. */
    KeptSegments fetch(List<FileSpan.Stored> ranges, Path scratch) throws IOException;
}
