package dev.tarn.engine.segment;

import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.PathPiece;
import java.util.Locale;

/**
 * Where vertices put the segments of one output.
 *
 * @param folder one that every machine must see, or {@link #KEPT}
 * @param target the output, for messages
 * @param name of its file, unless each segment's path has one
 * @param whole whether each segment has a head and a tail, so that a rename can make it the file
 * @param fullBytes the size at which a segment takes no more pieces
 */
public record Placement(String folder, String target, String name, boolean whole, long fullBytes) {
    /** Each machine keeps its own segments in scratch, and others read them through the host. */
    public static final String KEPT = "";

    /** Each takes memory until the commit. */
    private static final int MOST_FILES = 50_000;

    public String fileName(String path, int position) {
        return path.isEmpty()
                ? name
                : path.substring(path.lastIndexOf('/') + 1).replace(PathPiece.PART_NUMBER, partNumber(position));
    }

    /** The job's own process reads or moves what another machine names, so this throws unless a vertex could have made it here. */
    public FileSpan.Stored checked(FileSpan.Stored reported) {
        if (!reported.folder().equals(folder) || !Segment.isFileName(reported.file())) {
            throw JobFailure.system(
                    "A vertex reported a file that is not in its folder for " + target + ".",
                    "Check which machines have joined.");
        }
        return reported;
    }

    public static String partNumber(int position) {
        return String.format(Locale.ROOT, "%07d", position);
    }

    /** Throws a {@link JobFailure} if an output that has so many files may have no more. */
    public static void checkRoom(int files, String target) {
        if (files >= MOST_FILES) {
            throw JobFailure.user(
                    "An output under " + target + " has more than " + MOST_FILES + " files.",
                    "Partition by a coarser value.");
        }
    }
}
