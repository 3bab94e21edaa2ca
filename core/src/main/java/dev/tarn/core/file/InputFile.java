package dev.tarn.core.file;

import dev.tarn.core.expr.Expr;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * A file, or an entry of an archive, as it was when the job was compiled.
 *
 * @param name the path as the script gave it, for messages
 * @param location where its store finds it
 * @param size as it is stored, or 0 if that is not known
 * @param version changes whenever the content does
 * @param values those of the extract's virtual columns
 * @param seen the compression that its first bytes show, once they have been looked at
 * @param frames about how many frames or blocks of zstd, bzip2 or xz it has, each of which can be decoded alone
 */
public record InputFile(
        String name,
        String location,
        long size,
        String version,
        Access access,
        @Nullable Entry entry,
        List<Expr.Constant> values,
        @Nullable Compression seen,
        int frames) {
    public static final int UNCOUNTED = 0;

    private static final int COMPRESSION_RATIO = 4;
    private static final long GUESSED_BYTES = 16 << 20;

    /** Where its store can start to read it. */
    public enum Access {
        ANYWHERE,
        FROM_START,
        /** From its start, and its size is not known. */
        UNMEASURED
    }

    public sealed interface Entry {
        /** Where its data starts in its archive. */
        long offset();
    }

    /** With the zip format's number for its method, and its content's CRC-32. */
    public record InZip(long offset, int method, long crc) implements Entry {}

    /** If the archive cannot be read from any offset, it is {@code toUnpack}, and the offset is in its unpacked copy. */
    public record InTar(long offset, @Nullable InputFile toUnpack) implements Entry {}

    public InputFile {
        values = List.copyOf(values);
    }

    public InputFile(String name, String location, long size, String version) {
        this(name, location, size, version, Access.ANYWHERE, null, List.of());
    }

    public InputFile(
            String name,
            String location,
            long size,
            String version,
            Access access,
            @Nullable Entry entry,
            List<Expr.Constant> values) {
        this(name, location, size, version, access, entry, values, null, UNCOUNTED);
    }

    public InputFile withValues(List<Expr.Constant> virtual) {
        return new InputFile(name, location, size, version, access, entry, virtual, seen, frames);
    }

    public InputFile withVersion(String other) {
        return new InputFile(name, location, size, other, access, entry, values, seen, frames);
    }

    public InputFile seenAs(Compression compression) {
        return new InputFile(name, location, size, version, access, entry, values, compression, frames);
    }

    public InputFile withFrames(int count) {
        return new InputFile(name, location, size, version, access, entry, values, seen, count);
    }

    public InputFile narrowedTo(Entry part, long storedBytes) {
        return new InputFile(
                name, location, storedBytes, version, isMeasured() ? access : Access.FROM_START, part, values);
    }

    /** Until its first bytes have been seen, this is only what its name says. */
    public Compression compression() {
        return seen == null ? Compression.of(name) : seen;
    }

    /** The archive from whose unpacked copy it is read, if any. */
    public Optional<InputFile> archiveToUnpack() {
        return entry instanceof InTar inTar ? Optional.ofNullable(inTar.toUnpack()) : Optional.empty();
    }

    public boolean isMeasured() {
        return access != Access.UNMEASURED;
    }

    /** A local path has no empty step, so it cannot look like a URI. */
    public boolean isRemote() {
        return location.contains("://");
    }

    /** A guess at its size once it is unpacked. */
    public long likelyContentBytes() {
        return (isMeasured() ? size : GUESSED_BYTES) * (compressed() ? COMPRESSION_RATIO : 1);
    }

    public boolean compressed() {
        return entry instanceof InZip || compression() != Compression.NONE;
    }

    /** Whether its stored bytes are deflate data with no other compression inside, or several frames. A survey can find ways into those. */
    public boolean isSurveyable() {
        return access == Access.ANYWHERE
                && (entry instanceof InZip inZip
                        ? inZip.method() == ZipEntry.DEFLATED && compression() == Compression.NONE
                        : compression() == Compression.GZIP || frames > 1);
    }

    /** If so, it can only be read from its start or from a {@link Checkpoint}. */
    public boolean sequential() {
        return compressed() || access != Access.ANYWHERE;
    }
}
