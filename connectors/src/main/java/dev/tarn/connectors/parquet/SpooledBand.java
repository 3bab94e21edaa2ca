package dev.tarn.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.connectors.values.Mismatch;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.bytes.Varints;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.spill.BlockSource;
import dev.tarn.core.spill.BucketStore;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Columns that have been read to their end, into blocks that can spill, to make room for the pages of others.
 *
 * <p>A block starts with the number of its rows and the length of the longest. A row is the number of its mismatches, each
 * of those, and then its values.
 */
final class SpooledBand implements Band {
    private static final int BLOCK_BYTES = 64 << 10;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final List<Column> columns;
    private final List<ValueCodec> codecs;
    private final BlockSource blocks;
    private byte[] block = new byte[0];
    private int at;
    private int rowsInBlock;
    private int longestRow;

    private record Found(int target, Mismatch mismatch) {}

    SpooledBand(OpenBand source, long rows, Workspace workspace) throws IOException {
        columns = source.columns();
        codecs = columns.stream().map(column -> new ValueCodec(column.type())).toList();
        BucketStore store = workspace.newBuckets(1);
        BucketStore.Writer writer = store.newWriter();
        for (long left = rows; left > 0; ) {
            workspace.checkCancelled();
            Map<Integer, List<Found>> mismatches = new HashMap<>();
            int count = Band.readBatch(
                    List.of(source),
                    (int) Math.min(left, workspace.batchRows()),
                    false,
                    (target, row, mismatch) -> mismatches
                            .computeIfAbsent(row, unused -> new ArrayList<>())
                            .add(new Found(target, mismatch)));
            columns.forEach(Column::filled);
            for (int row = 0; row < count; ) {
                row = writeBlock(row, count, mismatches, writer);
            }
            columns.forEach(Column::clear);
            left -= count;
        }
        writer.accept();
        blocks = store.read(0);
    }

    /** Returns the first row that it left out. */
    private int writeBlock(int from, int to, Map<Integer, List<Found>> mismatches, BucketStore.Writer writer) {
        Bytes rows = new Bytes(BLOCK_BYTES).appendWord(0, HEADER_BYTES);
        int row = from;
        int longest = 0;
        for (; row < to && rows.length() < BLOCK_BYTES; row++) {
            int start = rows.length();
            List<Found> found = mismatches.getOrDefault(row, List.of());
            rows.appendVarint(found.size());
            for (Found one : found) {
                appendText(one.mismatch().shownValue(), rows.appendVarint(one.target()));
                appendText(one.mismatch().getMessage(), rows);
            }
            for (int index = 0; index < columns.size(); index++) {
                codecs.get(index).append(columns.get(index), row, rows);
            }
            longest = Math.max(longest, rows.length() - start);
        }
        Words.putInt(rows.array(), 0, row - from);
        Words.putInt(rows.array(), Integer.BYTES, longest);
        writer.write(0, rows.array(), rows.length());
        return row;
    }

    private static void appendText(@Nullable String text, Bytes target) {
        byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
        target.appendVarint(text == null ? 0 : bytes.length + 1).append(bytes);
    }

    @Override
    public int rowsInSight() {
        if (rowsInBlock == 0) {
            block = requireNonNull(blocks.next());
            rowsInBlock = Words.getInt(block, 0);
            longestRow = Words.getInt(block, Integer.BYTES);
            at = HEADER_BYTES;
        }
        return rowsInBlock;
    }

    @Override
    public long bytesPerRow() {
        return longestRow;
    }

    @Override
    public void read(int from, int to, Mismatches mismatches) {
        for (int row = from; row < to; row++) {
            for (int left = nextNumber(); left > 0; left--) {
                mismatches.add(nextNumber(), row, new Mismatch(nextText(), requireNonNull(nextText())));
            }
            for (int index = 0; index < columns.size(); index++) {
                at = codecs.get(index).decode(block, at, columns.get(index), row);
            }
        }
        rowsInBlock -= to - from;
    }

    private int nextNumber() {
        int number = (int) Varints.read(block, at);
        at = Varints.skip(block, at);
        return number;
    }

    private @Nullable String nextText() {
        int length = nextNumber() - 1;
        if (length < 0) {
            return null;
        }
        at += length;
        return new String(block, at - length, length, UTF_8);
    }

    @Override
    public long varyingBytes(int rows) {
        return columns.stream().mapToLong(column -> column.varyingBytes(rows)).sum();
    }
}
