package dev.tarn.dotnet.run;

import dev.tarn.core.bytes.ByteStrings;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.plan.UserOperation;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.RowCodec;
import dev.tarn.dotnet.host.Protocol;
import java.util.List;

/** Writes some columns of batches as a host's input. */
final class RowEncoder {
    private final RowCodec codec;
    private final ByteStrings rows = new ByteStrings();

    RowEncoder(RowCodec codec) {
        this.codec = codec;
    }

    static RowEncoder of(UserOperation.Side side, List<Type> schema) {
        return new RowEncoder(RowCodec.ofRange(
                schema, side.firstColumn(), side.firstColumn() + side.names().size()));
    }

    void load(Batch batch) {
        rows.clear();
        codec.encodeAll(batch, rows);
    }

    /** Of the batch that was loaded. */
    void append(int row, Bytes target) {
        Protocol.append(target, Protocol.Mark.ROW).append(rows.array(), rows.start(row), rows.length(row));
    }

    /** All the input of a run. */
    void appendAll(Batch batch, Bytes target) {
        load(batch);
        for (int row = 0; row < batch.rows(); row++) {
            append(row, target);
        }
        Protocol.append(target, Protocol.Mark.END);
    }
}
