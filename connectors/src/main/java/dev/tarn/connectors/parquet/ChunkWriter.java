package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Capacities;
import dev.tarn.core.bytes.KeyTable;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.vector.Column;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/**
 * Builds a leaf's column chunks. A page's values are gathered in the plain encoding, and are replaced by their numbers
 * in a dictionary for as long as that pays.
 */
final class ChunkWriter {
    private static final int PAGE_ENTRIES = 32 << 10;
    private static final int PAGE_BYTES = 512 << 10;
    private static final int DICTIONARY_BYTES = 1 << 20;

    private final Shape.Leaf leaf;
    private final CompressionCodec codec;
    private final PageWriter writer;
    private final int longestBound;
    private final boolean hasUnsignedNaN;
    private final Bytes plain = new Bytes();
    private final Bytes dataPages = new Bytes();
    private int[] repetitions = new int[16];
    private int[] definitions = new int[16];
    private int entries;
    private Chunk chunk;

    /** What is known of the chunk so far. */
    private final class Chunk {
        final KeyTable dictionary = new KeyTable();
        final ChunkExtremes extremes = new ChunkExtremes(leaf.type());
        final Set<Encoding> encodings = EnumSet.of(Encoding.RLE, Encoding.PLAIN);
        boolean triesDictionary = leaf.type().physical() != Type.BOOLEAN;
        long entries;
        long nulls;
        long contentBytes;
    }

    ChunkWriter(Shape.Leaf leaf, CompressionCodec codec, PageWriter writer, int longestBound, boolean isForSql) {
        hasUnsignedNaN = isForSql && leaf.type().kind().isFloating();
        this.longestBound = longestBound;
        this.leaf = leaf;
        this.codec = codec;
        this.writer = writer;
        chunk = new Chunk();
    }

    void addLevels(int repetition, int definition) {
        repetitions = Capacities.atLeast(repetitions, entries + 1);
        definitions = Capacities.atLeast(definitions, entries + 1);
        repetitions[entries] = repetition;
        definitions[entries++] = definition;
    }

    /** Where to append the value of the last entry. A boolean takes a byte here. */
    Bytes plainValues() {
        return plain;
    }

    /** Adds rows whose values are stored as their column holds them. */
    void addFlat(Column column, int from, int to) {
        definitions = Capacities.atLeast(definitions, entries + to - from);
        int width = leaf.type().width();
        byte[] bytes = plain.reserve((long) (to - from) * Math.max(width, Integer.BYTES)
                + column.varyingBytes(to)
                - column.varyingBytes(from));
        int at = plain.length();
        for (int row = from; row < to; row++) {
            boolean absent = column.isNull(row);
            definitions[entries++] = absent ? 0 : leaf.definition();
            if (absent) {
                continue;
            }
            if (column.width() != 0) {
                Words.putLong(bytes, at, column.getBits(row));
                at += width;
            } else {
                Words.putInt(bytes, at, column.length(row));
                at = column.copyBytes(row, bytes, width == 0 ? at + Integer.BYTES : at);
            }
        }
        plain.setLength(at);
    }

    /** Says that a page may end here. Returns about how much memory the chunk takes. */
    long endRows() {
        if (entries >= PAGE_ENTRIES || plain.length() >= PAGE_BYTES) {
            writePage();
        }
        return dataPages.length() + plain.length() + (long) entries * Integer.BYTES + chunk.dictionary.liveBytes();
    }

    /** A column's NaN has .NET's sign, which DuckDB would show. */
    private void clearSignsOfNaN() {
        byte[] bytes = plain.array();
        int width = leaf.type().width();
        for (int at = 0; at < plain.length(); at += width) {
            if (width == Long.BYTES
                    ? Double.isNaN(Double.longBitsToDouble(Words.getLong(bytes, at)))
                    : Float.isNaN(Float.intBitsToFloat(Words.getInt(bytes, at)))) {
                bytes[at + width - 1] = Byte.MAX_VALUE;
            }
        }
    }

    private void writePage() {
        if (hasUnsignedNaN) {
            clearSignsOfNaN();
        }
        Bytes page = writer.startPage();
        appendLevels(repetitions, leaf.repetition(), page);
        appendLevels(definitions, leaf.definition(), page);
        int nulls = 0;
        for (int entry = 0; entry < entries; entry++) {
            nulls += definitions[entry] == leaf.definition() ? 0 : 1;
        }
        chunk.triesDictionary = chunk.triesDictionary && (nulls == entries || appendIds(entries - nulls, page));
        Encoding encoding = chunk.triesDictionary && nulls < entries ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
        if (encoding == Encoding.PLAIN) {
            chunk.extremes.addAll(plain);
            appendPlain(page);
        }
        chunk.contentBytes += writer.endPage(
                new PageHeader()
                        .setType(PageType.DATA_PAGE)
                        .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE)),
                codec,
                dataPages);
        chunk.encodings.add(encoding);
        chunk.entries += entries;
        chunk.nulls += nulls;
        entries = 0;
        plain.clear();
    }

    private void appendLevels(int[] levels, int greatest, Bytes page) {
        if (greatest > 0) {
            int start = page.appendWord(0, Integer.BYTES).length();
            RunEncoder.append(levels, entries, RunDecoder.bitWidthOf(greatest), page);
            Words.putInt(page.array(), start - Integer.BYTES, page.length() - start);
        }
    }

    /** Returns whether it did: a dictionary that is full, or that its first page does not repay, takes no more. */
    private boolean appendIds(int count, Bytes page) {
        KeyTable dictionary = chunk.dictionary;
        if (dictionary.keys().bytes().length() >= DICTIONARY_BYTES) {
            return false;
        }
        int[] ids = writer.ids(count);
        byte[] bytes = plain.array();
        int width = leaf.type().width();
        int at = 0;
        for (int index = 0; index < count; index++) {
            int length = width == 0 ? Integer.BYTES + Words.getInt(bytes, at) : width;
            ids[index] = dictionary.add(bytes, at, length);
            at += length;
        }
        int bitWidth = Math.max(1, RunDecoder.bitWidthOf(dictionary.size() - 1));
        if (!usesDictionary() && dictionary.keys().bytes().length() + (long) count * bitWidth / 8 >= plain.length()) {
            return false;
        }
        RunEncoder.append(ids, count, bitWidth, page.appendByte(bitWidth));
        return true;
    }

    private boolean usesDictionary() {
        return chunk.encodings.contains(Encoding.RLE_DICTIONARY);
    }

    private void appendPlain(Bytes page) {
        if (leaf.type().physical() != Type.BOOLEAN) {
            page.append(plain);
            return;
        }
        for (int start = 0; start < plain.length(); start += Byte.SIZE) {
            int bits = 0;
            for (int at = start; at < Math.min(plain.length(), start + Byte.SIZE); at++) {
                bits |= plain.array()[at] << (at - start);
            }
            page.appendByte(bits);
        }
    }

    /** Ends the chunk and appends it to its row group, from whose start the offsets count. */
    ColumnMetaData moveTo(Bytes group) {
        if (entries > 0) {
            writePage();
        }
        int start = group.length();
        var metadata = new ColumnMetaData();
        if (usesDictionary()) {
            Bytes values = chunk.dictionary.keys().bytes();
            chunk.extremes.addAll(values);
            writer.startPage().append(values);
            chunk.contentBytes += writer.endPage(
                    new PageHeader()
                            .setType(PageType.DICTIONARY_PAGE)
                            .setDictionary_page_header(
                                    new DictionaryPageHeader(chunk.dictionary.size(), Encoding.PLAIN)),
                    codec,
                    group);
            metadata.setDictionary_page_offset(start);
        }
        metadata.setType(leaf.type().physical())
                .setEncodings(List.copyOf(chunk.encodings))
                .setPath_in_schema(leaf.path())
                .setCodec(codec)
                .setNum_values(chunk.entries)
                .setData_page_offset(group.length())
                .setTotal_uncompressed_size(chunk.contentBytes)
                .setTotal_compressed_size(group.append(dataPages).length() - start)
                .setStatistics(chunk.extremes.statistics(longestBound).setNull_count(chunk.nulls));
        dataPages.clear();
        chunk = new Chunk();
        return metadata;
    }
}
