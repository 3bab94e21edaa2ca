package dev.tarn.executor.shuffle;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Words;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.spill.BlockSink;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowCodec;
import java.util.Arrays;
import java.util.List;

/** Encodes rows, and collects them into a block for each bucket. */
public final class BucketWriter {
    private static final int BLOCK_BYTES = BlockSink.USUAL_BYTES;

    /** Most buckets of a small vertex get only a few rows, and whole blocks for those would keep the collector busy. */
    private static final int FIRST_BLOCK_BYTES = BLOCK_BYTES / 16;

    private static final byte[] NO_BLOCK = new byte[0];

    private final RowCodec keyCodec;
    private final RowCodec rowCodec;
    private final boolean noColumns;
    private final BlockSink sink;

    private final ByteStrings encoded = new ByteStrings();
    private final byte[][] blocks;
    private final int[] blockLengths;

    public BucketWriter(List<Type> schema, int keyCount, int buckets, Workspace workspace, BlockSink sink) {
        keyCodec = RowCodec.ofRange(schema, 0, keyCount);
        rowCodec = RowCodec.ofRange(schema, 0, schema.size());
        noColumns = schema.isEmpty();
        this.sink = sink;

        blocks = new byte[buckets][];
        Arrays.fill(blocks, NO_BLOCK);
        blockLengths = new int[buckets];
        workspace.newReservation().growTo((long) buckets * BLOCK_BYTES);
    }

    public void encode(Batch batch) {
        encoded.clear();
        if (noColumns) {
            // A row with no columns takes a byte all the same, or nothing would count it.
            encoded.bytes().reserve(batch.rows());
            encoded.endAll(batch.rows(), 1);
        } else {
            rowCodec.encodeAll(batch, encoded);
        }
    }

    long keyHash(int row) {
        return keyHash(encoded.array(), encoded.start(row));
    }

    private long keyHash(byte[] rows, int start) {
        return Words.hash(rows, start, keyCodec.skip(rows, start) - start);
    }

    /** Adds the rows that were last encoded to their buckets. */
    public void append(int[] bucketOfRow, int rowCount) {
        byte[] rows = encoded.array();
        for (int row = 0; row < rowCount; row++) {
            append(bucketOfRow[row], rows, encoded.start(row), encoded.length(row));
        }
    }

    /** Adds the rows of another writer's block to the buckets that their keys choose, without decoding them. */
    void spread(byte[] block, HashBits bits) {
        for (int start = 0, end; start < block.length - Words.SLACK; start = end) {
            end = rowCodec.skip(block, start);
            append(bits.bucketOf(keyHash(block, start)), block, start, end - start);
        }
    }

    private void append(int bucket, byte[] rows, int start, int length) {
        byte[] block = blocks[bucket];
        if (blockLengths[bucket] + length > block.length - Words.SLACK) {
            appendToFullBlock(bucket, rows, start, length);
        } else {
            Words.copy(rows, start, block, blockLengths[bucket], length);
            blockLengths[bucket] += length;
        }
    }

    private void appendToFullBlock(int bucket, byte[] rows, int start, int length) {
        if (blockLengths[bucket] + length > BLOCK_BYTES) {
            flush(bucket);
        }
        if (length > BLOCK_BYTES) {
            sink.write(bucket, Arrays.copyOfRange(rows, start, start + length), length);
            return;
        }
        int end = blockLengths[bucket] + length;
        if (end > blocks[bucket].length - Words.SLACK) {
            int room = end <= FIRST_BLOCK_BYTES ? FIRST_BLOCK_BYTES : BLOCK_BYTES;
            blocks[bucket] = Arrays.copyOf(blocks[bucket], room + Words.SLACK);
        }
        Words.copy(rows, start, blocks[bucket], blockLengths[bucket], length);
        blockLengths[bucket] = end;
    }

    private void flush(int bucket) {
        if (blockLengths[bucket] > 0) {
            sink.write(bucket, blocks[bucket], blockLengths[bucket]);
            blockLengths[bucket] = 0;
        }
    }

    public void flush() {
        for (int bucket = 0; bucket < blocks.length; bucket++) {
            flush(bucket);
        }
    }
}
