package dev.tarn.core.spill;

@FunctionalInterface
public interface BlockSink {

    BlockSink DISCARD = (bucket, block, length) -> {};

    /** Takes a copy of the first {@code length} bytes. */
    void write(int bucket, byte[] block, int length);
}
