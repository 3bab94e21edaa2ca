package dev.tarn.core.arrow;

import dev.tarn.core.spill.Buckets;
import dev.tarn.core.type.Digits;
import dev.tarn.core.type.Field;
import dev.tarn.core.type.Limits;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.BlockDecoder;
import dev.tarn.core.vector.BlockEncoder;
import dev.tarn.core.vector.Column;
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
    private final BlockDecoder decoder;
    private final Batch decoded;
    private int rows;
    private long bytes;
    private boolean gaveAny;

    private ArrowBatches(VectorSchemaRoot root, List<Field> columns, Consumer<VectorSchemaRoot> reader) {
        this.root = root;
        this.reader = reader;
        views = columns.stream().map(column -> new ValueView(column.type())).toList();
        List<Type> schema = columns.stream().map(Field::type).toList();
        decoder = new BlockDecoder(schema);
        decoded = new Batch(schema.stream()
                .map(type -> new Column(type, BlockEncoder.MOST_ROWS))
                .toArray(Column[]::new));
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
        decoder.open(block);
        int count = decoder.rowsLeft();
        decoded.clear();
        decoder.read(decoded, 0, count);
        for (int row = 0; row < count; row++) {
            for (int column = 0; column < views.size(); column++) {
                ValueView value = views.get(column).load(decoded.column(column), row);
                values.set(root.getVector(column), rows, value);
                bytes += Long.BYTES + value.content().length();
            }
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
