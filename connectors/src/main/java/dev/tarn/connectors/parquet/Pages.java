package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.UnreadableFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.CompressionCodec;

/** The pages of a column chunk, one at a time, checked and decompressed. */
final class Pages {
    private final InputStream in;
    private final CompressionCodec codec;
    private final long storedBytes;
    private final GroupMemory memory;
    private Bytes content = new Bytes();
    private int unread;
    private long skipped;

    Pages(FileSource.Seekable file, Chunk chunk, GroupMemory memory) {
        long start = chunk.start();
        storedBytes = chunk.storedBytes;
        if (start < 0 || storedBytes < 0 || storedBytes > file.length() - start) {
            throw new Damage("a column lies outside the file");
        }
        in = file.range(start, start + storedBytes);
        codec = chunk.codec;
        this.memory = memory;
        memory.hold(Math.min(storedBytes, file.bufferBytes()));
    }

    /** Reads the next page's header, past any content that was not wanted. */
    Page advance() throws IOException {
        in.skipNBytes(unread);
        skipped += unread;
        var header = new Page(in);
        unread = header.storedLength;
        if (unread < 0 || unread > storedBytes || header.length < 0) {
            throw UnreadableFile.damaged("a page has an impossible size");
        }
        return header;
    }

    /** Reads the page that has this header, the last one given, into {@link #content}. */
    void load(Page header) throws IOException {
        int storedLength = header.storedLength;
        int length = header.length;
        unread = 0;
        boolean compressed = codec != CompressionCodec.UNCOMPRESSED && header.isCompressed;
        content = memory.withRoom(content, compressed ? length : storedLength);
        Bytes stored = compressed ? memory.storedPage(storedLength) : content;
        read(header, stored);
        if (compressed) {
            int levels = header.repetitionBytes + header.definitionBytes;
            Damage.unless(levels >= 0 && levels <= Math.min(storedLength, length), "a page ends before its levels do");
            long window = Codecs.windowBytes(codec, length);
            memory.hold(window);
            Codecs.decompress(
                    codec, stored, levels, content.clear().append(stored.array(), 0, levels), length - levels);
            memory.hold(-window);
        }
    }

    /** About how many of the chunk's bytes were read from the file. */
    long bytesRead() {
        return storedBytes - skipped - unread;
    }

    private void read(Page header, Bytes target) throws IOException {
        int length = header.storedLength;
        IOUtils.readFully(in, target.clear().reserve(length), 0, length);
        target.setLength(length);
        if (header.checksum.isPresent() && header.checksum.getAsInt() != checksumOf(target)) {
            throw UnreadableFile.damaged("a page's checksum is wrong");
        }
    }

    static int checksumOf(Bytes storedPage) {
        var crc = new CRC32();
        crc.update(storedPage.array(), 0, storedPage.length());
        return (int) crc.getValue();
    }

    /** Takes another buffer for the next page. This one is {@code kept} as it is, or else is spare for any column. */
    void leaveContent(boolean kept) {
        if (!kept) {
            memory.release(content);
        }
        content = new Bytes();
    }

    Bytes content() {
        return content;
    }
}
