package dev.tarn.core.file;

/** The part of a compressed file or a zip entry from one checkpoint to the next. */
public record CompressedRange(Checkpoint from, long toBit) {
    public static final CompressedRange WHOLE = new CompressedRange(Checkpoint.START, Checkpoint.NONE);

    public long firstByte() {
        return from.bit() / Byte.SIZE;
    }
}
