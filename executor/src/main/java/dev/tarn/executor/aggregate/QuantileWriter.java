package dev.tarn.executor.aggregate;

import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.Quantile;
import dev.tarn.core.vector.Column;
import dev.tarn.core.vector.Ordering;

/** Makes a call's result from the {@link Ordering#rank ranks} of a group's values. */
final class QuantileWriter {
    private final AggregateCall call;
    private final RadixSelect select = new RadixSelect();
    private final Bytes result = new Bytes();

    QuantileWriter(AggregateCall call) {
        this.call = call;
    }

    void write(RadixSelect.Values ranks, long count, Column target, int row) {
        if (count == 0) {
            target.setNull(row);
            return;
        }
        select.open(ranks, count);
        result.clear();
        for (Quantile quantile : call.quantiles()) {
            result.appendWord(
                    Ordering.rank(call.valueType().kind(), select.at(quantile.indexAmong(count))), Long.BYTES);
        }
        target.setBytes(row, result);
    }
}
