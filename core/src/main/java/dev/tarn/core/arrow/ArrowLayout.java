package dev.tarn.core.arrow;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.format.Layout;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.plan.Sink;
import dev.tarn.core.type.Field;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.ValueView;
import java.nio.channels.Channels;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;

/** The messages of an IPC stream refer to no place in it, so vertices can encode them apart. */
final class ArrowLayout implements Layout {
    private static final int MOST_ROWS = 32_768;

    private final List<Field> columns;
    private final Schema schema;

    ArrowLayout(Sink.File file) {
        columns = file.columns();
        schema = new Schema(columns.stream()
                .map(column -> ArrowTypes.fieldOf(column.name(), column.type(), file.digitsOf(column)))
                .toList());
    }

    private static Bytes written(Bytes target, IOConsumer<WriteChannel> message) {
        Uncheck.accept(message, new WriteChannel(Channels.newChannel(target.asStream())));
        return target;
    }

    @Override
    public String extension() {
        return ".arrows";
    }

    @Override
    public Bytes head() {
        return written(new Bytes(), channel -> MessageSerializer.serialize(channel, schema));
    }

    @Override
    public Bytes tail(List<Placed> pieces) {
        return written(new Bytes(), channel -> ArrowStreamWriter.writeEndOfStream(channel, IpcOption.DEFAULT));
    }

    @Override
    public Encoder newEncoder(Workspace workspace, PieceSink pieces) {
        var allocator = new RootAllocator();
        workspace.onClose(allocator::close);
        var root = VectorSchemaRoot.create(schema, allocator);
        workspace.onClose(root::close);
        return new Batches(root, pieces);
    }

    private final class Batches implements Encoder {
        private final VectorSchemaRoot root;
        private final PieceSink pieces;
        private final List<ValueView> views =
                columns.stream().map(column -> new ValueView(column.type())).toList();
        private final ArrowValues values = new ArrowValues();
        private final Bytes piece = new Bytes();
        private int rows;
        private long bytes;

        Batches(VectorSchemaRoot root, PieceSink pieces) {
            this.root = root;
            this.pieces = pieces;
        }

        @Override
        public void append(Batch batch, int from, int to) {
            for (int index = 0; index < views.size(); index++) {
                Column column = batch.column(index);
                FieldVector vector = root.getVector(index);
                ValueView view = views.get(index);
                for (int row = from; row < to; row++) {
                    values.set(vector, rows + row - from, view.load(column, row));
                    bytes += Long.BYTES + view.content().length();
                }
            }
            rows += to - from;
            if (rows >= MOST_ROWS || bytes >= PIECE_BYTES) {
                flush();
            }
        }

        @Override
        public void flush() {
            if (rows > 0) {
                root.setRowCount(rows);
                try (ArrowRecordBatch batch = new VectorUnloader(root).getRecordBatch()) {
                    pieces.write(written(piece, channel -> MessageSerializer.serialize(channel, batch)));
                }
                root.getFieldVectors().forEach(FieldVector::reset);
                rows = 0;
                bytes = 0;
            }
        }
    }
}
