package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.format.FileSource;
import dev.tarn.core.format.UnreadableFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.InvalidParquetMetadataException;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** The pages of a column chunk, one at a time, checked and decompressed. */
final class Pages {
    private final InputStream in;
    private final CompressionCodec codec;
    private final long storedBytes;
    private final GroupMemory memory;
    private Bytes content = new Bytes();
    private int unread;

    Pages(FileSource.Seekable file, ColumnMetaData chunk, GroupMemory memory) {
        long start = Footer.startOf(chunk);
        storedBytes = chunk.getTotal_compressed_size();
        if (start < 0 || storedBytes < 0 || storedBytes > file.length() - start) {
            throw new Damage("a column lies outside the file");
        }
        in = file.range(start, start + storedBytes);
        codec = chunk.getCodec();
        this.memory = memory;
        memory.hold(Math.min(storedBytes, FileSource.Seekable.BUFFER_BYTES));
    }

    /** Reads the next page's header, past any content that was not wanted. */
    PageHeader advance() throws IOException {
        in.skipNBytes(unread);
        PageHeader header = readHeader();
        unread = header.getCompressed_page_size();
        if (unread < 0 || unread > storedBytes || header.getUncompressed_page_size() < 0) {
            throw UnreadableFile.damaged("a page has an impossible size");
        }
        return header;
    }

    /** Reads the page that has this header, the last one given, into {@link #content}. */
    void load(PageHeader header) throws IOException {
        int storedLength = unread;
        int length = header.getUncompressed_page_size();
        unread = 0;
        DataPageHeaderV2 second = header.getData_page_header_v2();
        boolean compressed = codec != CompressionCodec.UNCOMPRESSED && (second == null || second.isIs_compressed());
        content = memory.withRoom(content, compressed ? length : storedLength);
        Bytes stored = compressed ? memory.storedPage(storedLength) : content;
        read(header, stored);
        if (compressed) {
            // In the second version of a page, the levels are not compressed.
            int levels = second == null
                    ? 0
                    : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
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
        return storedBytes - Math.max(0, unread - FileSource.Seekable.BUFFER_BYTES);
    }

    private PageHeader readHeader() throws IOException {
        try {
            return UnreadableFile.inLibrary(() -> Util.readPageHeader(in));
        } catch (IOException | InvalidParquetMetadataException e) {
            throw ExceptionUtils.getRootCause(e) instanceof FileSystemException failed
                    ? failed
                    : UnreadableFile.damaged("a page's header cannot be read");
        }
    }

    private void read(PageHeader header, Bytes target) throws IOException {
        int length = header.getCompressed_page_size();
        IOUtils.readFully(in, target.clear().reserve(length), 0, length);
        target.setLength(length);
        if (header.isSetCrc() && header.getCrc() != checksumOf(target)) {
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
