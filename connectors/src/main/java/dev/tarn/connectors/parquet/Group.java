package dev.tarn.connectors.parquet;

import dev.tarn.core.bytes.Capacities;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.Uncheck;

/** A row group. Its chunks stay encoded in the footer until they are asked for, since most columns never are. */
final class Group {
    private final byte[] footer;
    private int[] chunkOffsets = new int[0];
    private int chunkCount;
    private long rows = -1;
    private long start = Long.MAX_VALUE;
    private long storedBytes;

    /** The struct reads from {@code in}, which has the footer's bytes. */
    Group(CompactStruct group, byte[] footer, InputStream in) throws IOException {
        this.footer = footer;
        while (group.next()) {
            switch (group.id()) {
                case 1 -> {
                    for (int left = group.readList(); left > 0; left--) {
                        add(footer.length - in.available(), new Chunk(group.element()));
                    }
                }
                case 3 -> rows = group.readLong();
                default -> group.skip();
            }
        }
        group.require(rows >= 0);
    }

    private void add(int offset, Chunk chunk) {
        chunkOffsets = Capacities.atLeast(chunkOffsets, chunkCount + 1);
        chunkOffsets[chunkCount++] = offset;
        start = chunk.start() < 0 ? start : Math.min(start, chunk.start());
        storedBytes += chunk.storedBytes;
    }

    long rows() {
        return rows;
    }

    /** Where its first chunk lies. */
    long start() {
        return start == Long.MAX_VALUE ? 0 : start;
    }

    long storedBytes() {
        return storedBytes;
    }

    Chunk chunkOf(Shape.Leaf leaf) {
        Damage.unless(leaf.index() < chunkCount, "a row group lacks a column");
        return Uncheck.get(() ->
                new Chunk(new CompactStruct(Footer.streamOf(footer, chunkOffsets[leaf.index()]), Footer.UNREADABLE)));
    }
}
