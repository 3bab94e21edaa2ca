package dev.tarn.connectors.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.gzip.Crcs;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.file.Compression;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipUtil;

/**
 * The records around a zip archive's last entry, as in PKWARE's APPNOTE 4.3. Libraries want to be handed an entry's bytes
 * from first to last, but here they are already in place, and only their sizes and checksums are at hand.
 */
public final class ZipFrame {
    private static final int LOCAL_HEADER = 0x0403_4B50;
    private static final int DATA_DESCRIPTOR = 0x0807_4B50;
    private static final int DIRECTORY_HEADER = 0x0201_4B50;
    private static final int END_64 = 0x0606_4B50;
    private static final int END_64_LOCATOR = 0x0706_4B50;
    private static final int END = 0x0605_4B50;
    private static final int VERSION_WITH_DEFLATE = 20;
    private static final int VERSION_WITH_ZIP64 = 45;
    private static final int SIZES_FOLLOW_AND_NAME_IS_UTF8 = 1 << 3 | 1 << 11;
    private static final int DEFLATE = 8;
    private static final int ZIP64_EXTRA = 1;

    /** With any other system, Info-ZIP takes the name for a DOS code page. */
    private static final int MADE_ON_UNIX = 3 << 8;

    private static final int READABLE_FILE = 0x81A4 << 16;

    /** An empty deflate block with fixed codes, marked as the last. */
    private static final byte[] FINAL_BLOCK = {3, 0};

    /** In a field of 32 bits, says that the value is in a zip64 record. */
    private static final long TOO_LARGE = 0xFFFF_FFFFL;

    private final byte[] name;
    private final byte[] dosTime;
    private final Bytes earlierEntries = new Bytes();
    private final Bytes earlierDirectory = new Bytes();
    private final int entries;
    private long contentBytes;
    private long storedBytes = FINAL_BLOCK.length;
    private int crc;

    /** The small entries come first, each with its name and its text. */
    public ZipFrame(List<Map.Entry<String, String>> smallEntries, String entryName, long epochMillis) {
        name = entryName.getBytes(UTF_8);
        dosTime = ZipUtil.toDosTime(epochMillis);
        entries = smallEntries.size() + 1;
        for (Map.Entry<String, String> small : smallEntries) {
            var entry = new ZipFrame(List.of(), small.getKey(), epochMillis);
            Bytes content = Bytes.of(small.getValue());
            entry.add(pack(content));
            earlierDirectory.append(entry.directory(earlierEntries.length(), false));
            earlierEntries.append(entry.head()).append(content).append(entry.descriptor(false));
        }
    }

    /** Turns a part of the entry's content into the bytes to store. */
    public static Piece.Summary pack(Bytes content) {
        return new Packer(Compression.ZIP).pack(content, new Bytes(0));
    }

    public Bytes head() {
        Bytes header = new Bytes().append(earlierEntries).appendWord(LOCAL_HEADER, 4);
        return appendEntry(header, VERSION_WITH_DEFLATE)
                .append(new byte[3 * Integer.BYTES])
                .appendWord(name.length, 2)
                .appendWord(0, 2)
                .append(name);
    }

    private Bytes appendEntry(Bytes header, int version) {
        return header.appendWord(version, 2)
                .appendWord(SIZES_FOLLOW_AND_NAME_IS_UTF8, 2)
                .appendWord(DEFLATE, 2)
                .append(dosTime);
    }

    public void add(Piece.Summary piece) {
        contentBytes += piece.contentBytes();
        storedBytes += piece.storedBytes();
        crc = Crcs.concatenate(crc, piece.contentCrc(), piece.contentBytes());
    }

    private Bytes descriptor(boolean large) {
        return new Bytes()
                .append(FINAL_BLOCK)
                .appendWord(DATA_DESCRIPTOR, 4)
                .appendWord(crc, 4)
                .appendWord(storedBytes, large ? 8 : 4)
                .appendWord(contentBytes, large ? 8 : 4);
    }

    public Bytes tail() {
        boolean large = Math.max(contentBytes, storedBytes) >= TOO_LARGE;
        Bytes tail = descriptor(large);
        long directoryOffset = head().length() + storedBytes - FINAL_BLOCK.length + tail.length();
        Bytes directory = new Bytes().append(earlierDirectory).append(directory(earlierEntries.length(), large));
        tail.append(directory);
        if (large || directoryOffset >= TOO_LARGE) {
            appendEnd64(tail, directoryOffset, directory.length());
        }
        return tail.appendWord(END, 4)
                .appendWord(0, 4) // Disk numbers.
                .appendWord(entries, 2)
                .appendWord(entries, 2)
                .appendWord(directory.length(), 4)
                .appendWord(Math.min(directoryOffset, TOO_LARGE), 4)
                .appendWord(0, 2);
    }

    private Bytes directory(int headerOffset, boolean large) {
        var extra = new Bytes();
        if (large) {
            extra.appendWord(ZIP64_EXTRA, 2)
                    .appendWord(2L * Long.BYTES, 2)
                    .appendWord(contentBytes, 8)
                    .appendWord(storedBytes, 8);
        }
        Bytes header = new Bytes().appendWord(DIRECTORY_HEADER, 4).appendWord(MADE_ON_UNIX | VERSION_WITH_ZIP64, 2);
        return appendEntry(header, large ? VERSION_WITH_ZIP64 : VERSION_WITH_DEFLATE)
                .appendWord(crc, 4)
                .appendWord(large ? TOO_LARGE : storedBytes, 4)
                .appendWord(large ? TOO_LARGE : contentBytes, 4)
                .appendWord(name.length, 2)
                .appendWord(extra.length(), 2)
                .appendWord(0, 6) // The comment's length, the disk and the internal attributes.
                .appendWord(READABLE_FILE, 4)
                .appendWord(headerOffset, 4)
                .append(name)
                .append(extra);
    }

    private void appendEnd64(Bytes tail, long directoryOffset, int directoryBytes) {
        tail.appendWord(END_64, 4)
                .appendWord(44, 8) // The bytes that follow in this record.
                .appendWord(VERSION_WITH_ZIP64, 2)
                .appendWord(VERSION_WITH_ZIP64, 2)
                .appendWord(0, 8) // Disk numbers.
                .appendWord(entries, 8)
                .appendWord(entries, 8)
                .appendWord(directoryBytes, 8)
                .appendWord(directoryOffset, 8)
                .appendWord(END_64_LOCATOR, 4)
                .appendWord(0, 4)
                .appendWord(directoryOffset + directoryBytes, 8)
                .appendWord(1, 4);
    }
}
