package dev.tarn.executor.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file, or an entry of a zip archive, as it was when the job was compiled.
 *
 * @param name the path as the script gave it, for messages
 * @param location where its store finds it
 * @param size as it is stored
 * @param version changes whenever the content does
 * @param values those of the extract's virtual columns
 */
public record InputFile(
        String name,
        String location,
        long size,
        String version,
        @Nullable Entry entry,
        List<Expr.Constant> values) {
    private static final int COMPRESSION_RATIO = 4;

    /** Where an entry's data starts in its archive, the zip format's number for its method, and its content's CRC-32. */
    public record Entry(long offset, int method, long crc) {}

    public InputFile {
        values = List.copyOf(values);
    }

    public InputFile(String name, String location, long size, String version) {
        this(name, location, size, version, null, List.of());
    }

    public InputFile withValues(List<Expr.Constant> virtual) {
        return new InputFile(name, location, size, version, entry, virtual);
    }

    public InputFile narrowedTo(Entry part, long storedBytes) {
        return new InputFile(name, location, storedBytes, version, part, values);
    }

    /** A guess at its size once it is unpacked. */
    public long likelyContentBytes() {
        return size * (compressed() ? COMPRESSION_RATIO : 1);
    }

    /** If so, it can only be read from its start or from a {@link Checkpoint}. */
    public boolean compressed() {
        return entry != null || Compression.of(name) != Compression.NONE;
    }
}
