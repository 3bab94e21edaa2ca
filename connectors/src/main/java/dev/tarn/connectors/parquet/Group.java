package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Capacities;
import java.io.IOException;
import org.apache.commons.io.function.Uncheck;

/**
 * A row group. Its chunks stay encoded in the footer until they are asked for, since most columns never are. The numbers are
 * those of the fields of {@code RowGroup} in parquet.thrift.
 */
final class Group {
    private final byte[] footer;
    private final long start;
    private int[] chunkOffsets = new int[0];
    private int chunkCount;
    private long rows = -1;
    private long storedBytes;

    /** The input stands at its start in the footer. */
    Group(CompactInput in, byte[] footer) throws IOException {
        this.footer = footer;
        var group = new CompactStruct(in);
        while (group.next()) {
            switch (group.id()) {
                case 1 -> findChunks(in, group.readList());
                case 3 -> rows = group.readLong();
                case 6 -> storedBytes = group.readLong();
                default -> group.skip();
            }
        }
        group.require(rows >= 0);
        start = chunkCount == 0 ? 0 : Math.max(0, chunkAt(0).start());
        if (storedBytes <= 0 && chunkCount > 0) {
            Chunk last = chunkAt(chunkCount - 1);
            storedBytes = Math.max(0, last.start() + last.storedBytes - start);
        }
    }

    private void findChunks(CompactInput in, int count) throws IOException {
        for (chunkCount = 0; chunkCount < count; chunkCount++) {
            chunkOffsets = Capacities.atLeast(chunkOffsets, chunkCount + 1);
            chunkOffsets[chunkCount] = in.position();
            in.skip(CompactInput.STRUCT, 0);
        }
    }

    long rows() {
        return rows;
    }

    /** Where its first column lies. */
    long start() {
        return start;
    }

    long storedBytes() {
        return storedBytes;
    }

    Chunk chunkOf(Shape.Leaf leaf) {
        Damage.unless(leaf.index() < chunkCount, "a row group lacks a column");
        return chunkAt(leaf.index());
    }

    private Chunk chunkAt(int index) {
        return Uncheck.get(() -> new Chunk(new CompactStruct(CompactInput.ofFooter(footer, chunkOffsets[index]))));
    }
}
