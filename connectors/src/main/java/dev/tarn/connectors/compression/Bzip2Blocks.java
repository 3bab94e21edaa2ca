package dev.tarn.connectors.compression;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tarn.connectors.gzip.Crcs;
import dev.tarn.core.bytes.BulkInputStream;
import dev.tarn.core.result.Checksums;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.utils.BitInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes bzip2 from any block on, and seems to end after each. Blocks start at any bit and the library only at a file's
 * start, so it is given each block as the first of a file. It checks the block's CRC, and this class that of each stream.
 */
final class Bzip2Blocks extends BulkInputStream {
    static final long BLOCK_MAGIC = 0x3141_5926_5359L;
    static final int MAGIC_BITS = 48;

    /** A block of 900 KB, and an int for each of its bytes. */
    static final int MEMORY_BYTES = 5 << 20;

    private static final long END_MAGIC = 0x1772_4538_5090L;

    /** That of a stream with the largest blocks, and the magic of its first. */
    private static final byte[] HEADER = "BZh91AY&SY".getBytes(US_ASCII);

    private final BitInputStream source;
    private long bit;
    private long recentBits;
    private int blockCrc;
    private @Nullable InputStream decoder;
    private boolean isAtEnd;

    private boolean streamBeganEarlier;
    private Checksums.Sum head = Checksums.Sum.EMPTY;
    private Checksums.@Nullable Sum trailer;
    private Checksums.Sum sum = Checksums.Sum.EMPTY;

    /** The source stands at the byte of {@code fromBit}, where a block or the file starts. */
    Bzip2Blocks(InputStream source, long fromBit) throws IOException {
        this.source = new BitInputStream(source, ByteOrder.BIG_ENDIAN);
        streamBeganEarlier = fromBit > 0;
        bit = fromBit - fromBit % Byte.SIZE;
        readBits((int) (fromBit - bit));
        if (!streamBeganEarlier) {
            readHeader(readBits(Byte.SIZE));
        }
        readBits(MAGIC_BITS);
    }

    /** A stream's CRC is turned by a bit for each block, whose own is then added. So a sum's length is in blocks. */
    static Checksums.Sum concatenate(Checksums.Sum first, Checksums.Sum second) {
        return new Checksums.Sum(
                Integer.rotateLeft(first.crc(), (int) second.bytes()) ^ second.crc(), first.bytes() + second.bytes());
    }

    /** Goes on from the start, or from a block that has been read to its end. Returns false at the end of the file. */
    boolean nextBlock() throws IOException {
        while (lastMagic() == END_MAGIC) {
            endStream();
            long first = source.readBits(Byte.SIZE);
            if (first < 0) {
                return false;
            }
            bit += Byte.SIZE;
            readHeader(first);
            readBits(MAGIC_BITS);
        }
        if (lastMagic() != BLOCK_MAGIC) {
            throw new ZipException("a block is not where it should be");
        }
        isAtEnd = false;
        return true;
    }

    /** Where the block starts that is about to be read. */
    long blockBit() {
        return bit - MAGIC_BITS;
    }

    /** Of the blocks that have been read. */
    Checksums checksums() {
        return new Checksums(head, trailer, sum);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (isAtEnd) {
            return -1;
        }
        if (decoder == null) {
            decoder = startBlock();
        }
        int count = 0;
        try {
            // Singly, since the library would not say how far it had come when it meets the end.
            for (; count < length; count++) {
                target[offset + count] = (byte) decoder.read();
            }
        } catch (EndOfBlock checked) {
            isAtEnd = true;
            decoder = null;
            sum = concatenate(sum, new Checksums.Sum(blockCrc, 1));
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    private InputStream startBlock() throws IOException {
        blockCrc = (int) readBits(Integer.SIZE);
        var file = new OneBlock();
        var block = new BZip2CompressorInputStream(file);
        file.hasEnded = true;
        // The library has now taken the whole block, and up to 7 bits of the magic after it.
        readBits(MAGIC_BITS - (Byte.SIZE - 1));
        for (int more = 0; more < Byte.SIZE - 1 && lastMagic() != BLOCK_MAGIC && lastMagic() != END_MAGIC; more++) {
            readBits(1);
        }
        return block;
    }

    private void readHeader(long first) throws IOException {
        if (first != 'B' || readBits(Byte.SIZE) != 'Z' || readBits(Byte.SIZE) != 'h') {
            throw new ZipException("it holds something other than bzip2's streams");
        }
        long level = readBits(Byte.SIZE);
        if (level < '1' || level > '9') {
            throw new ZipException("a stream has an impossible size of block");
        }
    }

    private void endStream() throws IOException {
        var stored = new Checksums.Sum((int) readBits(Integer.SIZE), -1);
        if (streamBeganEarlier) {
            head = sum;
            trailer = stored;
        } else {
            Crcs.check(sum, stored);
        }
        streamBeganEarlier = false;
        sum = Checksums.Sum.EMPTY;
        readBits((int) (-bit & (Byte.SIZE - 1)));
    }

    private long lastMagic() {
        return recentBits & ((1L << MAGIC_BITS) - 1);
    }

    private long readBits(int count) throws IOException {
        long bits = source.readBits(count);
        if (bits < 0) {
            throw new EOFException();
        }
        bit += count;
        recentBits = recentBits << count | bits;
        return bits;
    }

    /** The library asks for what follows a block only once that has passed its check. */
    private static final class EndOfBlock extends IOException {}

    @SuppressWarnings("InputStreamSlowMultibyteRead") // The library must take no byte before it needs it.
    private final class OneBlock extends InputStream {
        private final ByteBuffer start = ByteBuffer.allocate(HEADER.length + Integer.BYTES)
                .put(HEADER)
                .putInt(blockCrc)
                .flip();
        private boolean hasEnded;

        @Override
        public int read() throws IOException {
            if (hasEnded) {
                throw new EndOfBlock();
            }
            return start.hasRemaining() ? start.get() & 0xFF : (int) readBits(Byte.SIZE);
        }
    }
}
