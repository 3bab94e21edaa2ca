package dev.tarn.executor.plan;

/** The part of a gzip file or a zip entry from one checkpoint to the next. */
public record Stretch(Checkpoint from, long toBit) {
    public static final Stretch WHOLE = new Stretch(Checkpoint.START, Checkpoint.NONE);

    public long firstByte() {
        return from.bit() / Byte.SIZE;
    }
}
