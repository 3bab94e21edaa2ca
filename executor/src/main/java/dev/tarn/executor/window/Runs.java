package dev.tarn.executor.window;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.operator.Workspace;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowCodec;
import java.util.List;

/** The lengths of the runs of rows that agree in some columns. */
final class Runs {
    private final RowCodec codec;
    private final Spool lengths;
    private final ByteStrings keys = new ByteStrings();
    private final Bytes previous = new Bytes();
    private long length;

    Runs(List<Type> schema, List<Integer> columns, Workspace workspace) {
        codec = new RowCodec(schema, columns);
        lengths = new Spool(workspace);
    }

    void add(Batch batch) {
        keys.clear();
        codec.encodeAll(batch, keys);
        for (int row = 0; row < batch.rows(); row++, length++) {
            if (length == 0 || !previous.matches(keys.array(), keys.start(row), keys.start(row + 1))) {
                endRun();
                previous.clear().append(keys.array(), keys.start(row), keys.length(row));
            }
        }
    }

    private void endRun() {
        if (length > 0) {
            lengths.next().appendVarint(length);
            length = 0;
        }
    }

    Spool finish() {
        endRun();
        lengths.finish();
        return lengths;
    }
}
