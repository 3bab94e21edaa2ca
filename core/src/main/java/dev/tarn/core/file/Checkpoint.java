package dev.tarn.core.file;

/**
 * A block or frame from which a file can be decoded without what is before it.
 *
 * @param bit where the block starts in the stored bytes
 * @param offset how much content is before it
 * @param window the end of that content, which a deflate block may copy from, with a char for each byte
 */
public record Checkpoint(long bit, long offset, String window) {
    public static final Checkpoint START = new Checkpoint(0, 0, "");

    /** In place of a bit, says that no checkpoint follows. */
    public static final long NONE = Long.MAX_VALUE;
}
