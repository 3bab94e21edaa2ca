package dev.tarn.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.format.UnreadableFile;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Column;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one column chunk. Each has its two levels, and a value if the definition level is the leaf's own. A page
 * is decompressed only when those are first asked for.
 */
final class ChunkReader {
    /** No batch of a smaller page is too large, however unevenly its bytes are spread over its values. */
    private static final int LARGE_PAGE = 16 * Limits.BATCH_BYTES;

    private final Shape.Leaf leaf;
    private final StoredType stored;
    private final Type type;
    private final RowGroupSource group;
    private final Chunk chunk;
    private final Pages pages;
    private @Nullable Dictionary dictionary;
    private @Nullable Page unloaded;
    private Encoding encoding = Encoding.PLAIN;
    private RunDecoder repetitions = RunDecoder.zeros();
    private RunDecoder definitions = RunDecoder.zeros();
    private PageValues values = value -> {};
    private long leftInChunk;
    private int leftInPage;
    private int position;
    private long bytesPerEntry;

    /** The type is what its values will be converted to. */
    ChunkReader(Shape.Leaf leaf, Type type, RowGroupSource group) throws IOException {
        this.leaf = leaf;
        this.type = type;
        this.group = group;
        chunk = group.chunkOf(leaf);
        stored = leaf.type().in(chunk);
        pages = new Pages(group.file(), chunk, group.memory());
        leftInChunk = chunk.entries;
        entriesInPage();
    }

    /** Turns to the next page if need be, and returns how many entries are left in it: 0 only at the chunk's end. */
    int entriesInPage() throws IOException {
        while (leftInPage == 0 && leftInChunk > 0) {
            Page header = pages.advance();
            if (header.form == Page.Form.DICTIONARY) {
                readDictionary(header);
            } else if (header.form != Page.Form.OTHER) {
                turnTo(header);
            }
        }
        return leftInPage;
    }

    private void readDictionary(Page header) throws IOException {
        pages.load(header);
        int size = header.entries;
        Damage.unless(size >= 0 && size <= 8L * pages.content().length(), "a dictionary has an impossible size");
        dictionary = new Dictionary(new PlainValues(stored, pages.content(), 0), size, type, group);
        pages.leaveContent(stored.hasBytesOf(type.kind()));
    }

    private void turnTo(Page header) throws IOException {
        int entries = header.entries;
        Damage.unless(entries >= 0 && entries <= leftInChunk, "a page has more values than its column");
        leftInPage = entries;
        leftInChunk -= entries;
        unloaded = header;
        encoding = header.encoding;
        int length = header.length;
        bytesPerEntry = Math.max(stored.width(), length / Math.max(1, entries));
        if (usesDictionary()) {
            if (dictionary == null) {
                throw UnreadableFile.damaged("a column lacks its dictionary");
            }
            bytesPerEntry = Math.max(stored.width(), dictionary.longestValue());
        }
        if (length > LARGE_PAGE || !group.postponesPages()) {
            load();
            if (length > LARGE_PAGE && stored.width() == 0 && values instanceof PlainValues plain) {
                bytesPerEntry = plain.longestValue();
            }
        }
    }

    private boolean usesDictionary() {
        return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
    }

    /** Whether this page's values can be passed over, and are all such as the column holds unless the file is broken. */
    boolean mayBeSkippedFor(Column column) {
        return (encoding == Encoding.PLAIN || usesDictionary()) && stored.suits(column);
    }

    /** Must come before the page's levels and values are read. */
    void load() throws IOException {
        Page header = unloaded;
        if (header == null) {
            return;
        }
        unloaded = null;
        pages.load(header);
        position = 0;
        if (header.form == Page.Form.DATA) {
            repetitions = prefixedLevels(leaf.repetition(), header.repetitionEncoding);
            definitions = prefixedLevels(leaf.definition(), header.definitionEncoding);
        } else {
            repetitions = levels(leaf.repetition(), header.repetitionBytes);
            definitions = levels(leaf.definition(), header.definitionBytes);
        }
        values = valuesOf(pages.content(), header.entries);
    }

    private RunDecoder prefixedLevels(int greatest, Encoding levelEncoding) throws UnreadableFile {
        if (greatest == 0) {
            return RunDecoder.zeros();
        }
        if (levelEncoding != Encoding.RLE) {
            throw new UnreadableFile(
                    "its levels have the retired encoding " + levelEncoding, "Write it again with a newer tool.");
        }
        position += Integer.BYTES;
        return levels(greatest, Words.getInt(pages.content().array(), position - Integer.BYTES));
    }

    private RunDecoder levels(int greatest, int length) {
        Damage.unless(length >= 0 && length <= pages.content().length() - position, "a page ends before its levels do");
        int start = position;
        position += length;
        return greatest == 0
                ? RunDecoder.zeros()
                : new RunDecoder(pages.content().array(), start, position, RunDecoder.bitWidthOf(greatest));
    }

    private PageValues valuesOf(Bytes page, int entries) {
        if (usesDictionary()) {
            int bitWidth = position < page.length() ? page.array()[position] : 0;
            return requireNonNull(dictionary)
                    .valuesOf(new RunDecoder(page.array(), position + 1, page.length(), bitWidth));
        }
        return encoding == Encoding.PLAIN
                ? new PlainValues(stored, page, position)
                : new RareValues(stored, encoding.name(), page, position, entries);
    }

    static UnreadableFile endsEarly() {
        return UnreadableFile.damaged("a column has fewer rows than its row group");
    }

    long bytesRead() {
        return pages.bytesRead();
    }

    /** An estimate for the rows of this page, once they are decoded. */
    long bytesPerRow() {
        return bytesPerEntry * Math.max(1, chunk.entries / group.metadata().rows());
    }

    /** Says that so many entries of this page are being read, or passed over. */
    void take(int entries) {
        leftInPage -= entries;
    }

    boolean isAtPageEnd() {
        return leftInPage == 0;
    }

    RunDecoder repetitions() {
        return repetitions;
    }

    RunDecoder definitions() {
        return definitions;
    }

    PageValues values() {
        return values;
    }
}
