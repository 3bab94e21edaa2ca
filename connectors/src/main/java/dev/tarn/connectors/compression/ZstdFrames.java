package dev.tarn.connectors.compression;

import dev.tarn.core.bytes.BulkInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;

/**
 * Passes zstd's frames on unchanged, and follows their headers as RFC 8878 lays them out. It seems to end before a frame
 * that needs more memory than is granted, and goes on once that is.
 */
final class ZstdFrames extends BulkInputStream {
    private static final long MAGIC = 0xFD2FB528L;
    private static final long SKIPPABLE_MAGIC = 0x184D2A50L;
    private static final int LONGEST_HEADER = 18;
    private static final int[] DICTIONARY_ID_BYTES = {0, 1, 2, 4};
    private static final int RUN_BLOCK = 1;
    private static final long LARGEST_WINDOW = 1L << 31;

    /** The decoder's tables, and its buffers for a few blocks. */
    private static final long BYTES_BESIDE_WINDOW = 512 << 10;

    private final InputStream source;
    private final LongSupplier grantedBytes;
    private final long endOffset;

    // What is to be passed on next: a header, and then the bytes that it announces.
    private final byte[] header = new byte[LONGEST_HEADER];
    private int headerLength;
    private int headerPassed;
    private long bodyLeft;

    private boolean inFrame;
    private boolean hasChecksum;
    private long neededBytes;
    private long offset;
    private OptionalLong contentBytes = OptionalLong.empty();
    private OptionalLong frameLeftOut = OptionalLong.empty();

    /** After the first frame, it ends before one that starts at {@code endOffset} or later. */
    ZstdFrames(InputStream source, LongSupplier grantedBytes, long endOffset) throws IOException {
        this.source = source;
        this.grantedBytes = grantedBytes;
        this.endOffset = endOffset;
        // The library takes no bytes for no frames, but the zstd tool calls that a cut.
        if (!readHeader()) {
            throw new EOFException();
        }
    }

    /** The memory that the latest frame needs. */
    long neededBytes() {
        return neededBytes;
    }

    /** What the latest frame holds, if its header says. */
    OptionalLong contentBytes() {
        return contentBytes;
    }

    /** The offset of the frame before which it has ended, if it has. */
    OptionalLong frameLeftOut() {
        return frameLeftOut;
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
        boolean ended = headerPassed == headerLength && bodyLeft == 0 && !readHeader();
        if (ended || neededBytes > grantedBytes.getAsLong()) {
            return -1;
        }
        int ofHeader = Math.min(length, headerLength - headerPassed);
        System.arraycopy(header, headerPassed, target, at, ofHeader);
        headerPassed += ofHeader;
        int ofBody = (int) Math.min(length - ofHeader, bodyLeft);
        IOUtils.readFully(source, target, at + ofHeader, ofBody);
        bodyLeft -= ofBody;
        offset += ofHeader + ofBody;
        return ofHeader + ofBody;
    }

    /** Returns false at the end of the last frame. */
    private boolean readHeader() throws IOException {
        headerPassed = 0;
        headerLength = 0;
        if (inFrame) {
            readBlockHeader();
            return true;
        }
        headerLength = frameLeftOut.isPresent() ? 0 : source.readNBytes(header, 0, 1);
        if (headerLength == 0) {
            return false;
        }
        long magic = (header[0] & 0xFF) | readField(3) << Byte.SIZE;
        if (magic == MAGIC && neededBytes > 0 && offset >= endOffset) {
            frameLeftOut = OptionalLong.of(offset);
            headerLength = 0;
            return false;
        }
        if (magic == MAGIC) {
            readFrameHeader();
        } else if ((magic & ~0xF) == SKIPPABLE_MAGIC) {
            bodyLeft = readField(4);
        } else {
            throw new ZipException("it holds something other than zstd's frames");
        }
        return true;
    }

    private void readFrameHeader() throws IOException {
        int flags = (int) readField(1);
        boolean singleSegment = (flags & 0x20) != 0;
        hasChecksum = (flags & 0x04) != 0;
        long window = Long.MAX_VALUE;
        if (!singleSegment) {
            long descriptor = readField(1);
            window = (8 + (descriptor & 7)) << (7 + (descriptor >> 3));
        }
        readField(DICTIONARY_ID_BYTES[flags & 3]);
        contentBytes = OptionalLong.empty();
        if (singleSegment || flags >> 6 != 0) {
            int sizeBytes = 1 << (flags >> 6);
            contentBytes = OptionalLong.of(readField(sizeBytes) + (sizeBytes == 2 ? 256 : 0));
            window = Math.min(window, contentBytes.getAsLong());
        }
        if (window < 0 || window > LARGEST_WINDOW) {
            throw new ZipException("a frame has an impossible window");
        }
        neededBytes = window + BYTES_BESIDE_WINDOW;
        inFrame = true;
    }

    private void readBlockHeader() throws IOException {
        long block = readField(3);
        inFrame = (block & 1) == 0;
        bodyLeft = (((block >> 1) & 3) == RUN_BLOCK ? 1 : block >> 3) + (!inFrame && hasChecksum ? 4 : 0);
    }

    /** Adds a little-endian number to the header. */
    private long readField(int bytes) throws IOException {
        IOUtils.readFully(source, header, headerLength, bytes);
        long value = 0;
        for (int index = 0; index < bytes; index++) {
            value |= (header[headerLength++] & 0xFFL) << (Byte.SIZE * index);
        }
        return value;
    }
}
