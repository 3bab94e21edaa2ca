package dev.tarn.connectors.parquet;

import dev.tarn.connectors.values.Converter;
import dev.tarn.core.vector.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Columns that are read from the file, each of which holds a page and its dictionary. */
final class OpenBand implements Band {
    /** Nothing tells how many entries a nested column's next rows have, so only a few are read between looks at the batch. */
    private static final int NESTED_ROWS_IN_SIGHT = 32;

    private final int firstTarget;
    private final RowGroupSource group;
    private final List<Column> columns = new ArrayList<>();
    // By their places among the columns.
    private final SortedMap<Integer, FlatReader> flat = new TreeMap<>();
    private final SortedMap<Integer, NestedReader> nested = new TreeMap<>();
    private final List<ChunkReader> chunks = new ArrayList<>();

    OpenBand(int firstTarget, RowGroupSource group) {
        this.firstTarget = firstTarget;
        this.group = group;
        group.memory().startGroup();
    }

    void add(Shape shape, Converter converter) throws IOException {
        if (shape instanceof Shape.Leaf leaf) {
            var chunk = new ChunkReader(leaf, converter.type(), group);
            chunks.add(chunk);
            flat.put(
                    columns.size(),
                    new FlatReader(
                            chunk,
                            leaf.definition(),
                            converter,
                            group.workspace().batchRows()));
        } else {
            nested.put(columns.size(), new NestedReader(shape, converter, group, chunks));
        }
        columns.add(converter.column());
    }

    List<Column> columns() {
        return columns;
    }

    long bytesRead() {
        return chunks.stream().mapToLong(ChunkReader::bytesRead).sum();
    }

    @Override
    public int startBatch() throws IOException {
        int rows = Integer.MAX_VALUE;
        for (FlatReader reader : flat.values()) {
            rows = Math.min(rows, reader.rowsInPage());
        }
        return rows;
    }

    @Override
    public int rowsInSight() {
        return nested.isEmpty() ? Integer.MAX_VALUE : NESTED_ROWS_IN_SIGHT;
    }

    @Override
    public long bytesPerRow() {
        long bytes = 0;
        for (ChunkReader chunk : chunks) {
            bytes += chunk.bytesPerRow();
        }
        return bytes;
    }

    @Override
    public void read(int from, int to, Mismatches mismatches) throws IOException {
        for (Map.Entry<Integer, NestedReader> reader : nested.entrySet()) {
            reader.getValue().read(from, to, mismatches.of(firstTarget + reader.getKey()));
        }
    }

    @Override
    public long varyingBytes(int rows) {
        long bytes = 0;
        for (FlatReader reader : flat.values()) {
            bytes += rows * reader.bytesPerRow();
        }
        for (int column : nested.keySet()) {
            bytes += columns.get(column).varyingBytes(rows);
        }
        return bytes;
    }

    @Override
    public void endBatch(int rows, boolean mayPostpone, Mismatches mismatches) throws IOException {
        for (Map.Entry<Integer, FlatReader> reader : flat.entrySet()) {
            reader.getValue().read(rows, mayPostpone, mismatches.of(firstTarget + reader.getKey()));
        }
    }
}
