package dev.tarn.executor.window;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.plan.Quantile;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;
import java.util.Arrays;
import java.util.Map;

/** A percentile of each row's frame. It is sought from the last one, which is seldom more than a value away. */
final class MovingPercentile extends MovingMultiset {
    private final Quantile quantile;
    private byte[] pivot = new byte[0];
    private long belowPivot;
    private long count;

    MovingPercentile(WindowCall call, WindowInput input) {
        super(call, input);
        quantile = Percentile.quantileOf(call);
    }

    @Override
    void counted(byte[] key, Item item, int change) {
        count += change;
        belowPivot += Arrays.compareUnsigned(key, pivot) < 0 ? change : 0;
    }

    @Override
    void writeResult(Column target) {
        if (count == 0) {
            target.setNull(0);
            return;
        }
        long wanted = quantile.indexAmong(count);
        while (belowPivot > wanted) {
            Map.Entry<byte[], Item> lower = requireNonNull(items.lowerEntry(pivot));
            pivot = lower.getKey();
            belowPivot -= lower.getValue().count;
        }
        Map.Entry<byte[], Item> found = requireNonNull(items.ceilingEntry(pivot));
        while (belowPivot + found.getValue().count <= wanted) {
            belowPivot += found.getValue().count;
            found = requireNonNull(items.higherEntry(found.getKey()));
        }
        pivot = found.getKey();
        decode(found.getValue(), target);
    }
}
