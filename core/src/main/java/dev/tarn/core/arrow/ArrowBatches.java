package dev.tarn.core.arrow;

import dev.tarn.core.bytes.Words;
import dev.tarn.core.spill.Buckets;
import dev.tarn.core.type.Digits;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Limits;
import dev.tarn.core.vector.ValueView;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;

/** Decodes the rows that a stage kept. */
public final class ArrowBatches {
    private static final int BATCH_ROWS = 4096;

    private final VectorSchemaRoot root;
    private final List<ValueView> views;
    private final Consumer<VectorSchemaRoot> reader;
    private final ArrowValues values = new ArrowValues();
    private int rows;
    private long bytes;
    private boolean gaveAny;

    private ArrowBatches(VectorSchemaRoot root, List<Field> columns, Consumer<VectorSchemaRoot> reader) {
        this.root = root;
        this.reader = reader;
        views = columns.stream().map(column -> new ValueView(column.type())).toList();
    }

    /** The reader is given one root, refilled for each batch. It gets an empty batch if there are no rows. */
    public static void read(
            Buckets kept, List<Field> columns, IntFunction<Digits> digits, Consumer<VectorSchemaRoot> reader) {
        var schema = new Schema(IntStream.range(0, columns.size())
                .mapToObj(index -> ArrowTypes.fieldOf(
                        columns.get(index).name(), columns.get(index).type(), digits.apply(index)))
                .toList());
        try (var allocator = new RootAllocator();
                var root = VectorSchemaRoot.create(schema, allocator)) {
            var batches = new ArrowBatches(root, columns, reader);
            for (int bucket = 0; bucket < kept.bucketCount(); bucket++) {
                kept.forEachBlock(bucket, batches::add);
            }
            if (batches.rows > 0 || !batches.gaveAny) {
                batches.flush();
            }
        }
    }

    private void add(byte[] block) {
        int at = 0;
        while (at < block.length - Words.SLACK) {
            int start = at;
            for (int column = 0; column < views.size(); column++) {
                at = views.get(column).decode(block, at);
                values.set(root.getVector(column), rows, views.get(column));
            }
            bytes += at - start;
            if (++rows == BATCH_ROWS || bytes >= Limits.BATCH_BYTES) {
                flush();
            }
        }
    }

    private void flush() {
        root.setRowCount(rows);
        reader.accept(root);
        root.clear();
        gaveAny = true;
        rows = 0;
        bytes = 0;
    }
}
