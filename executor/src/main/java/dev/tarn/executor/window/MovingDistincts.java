package dev.tarn.executor.window;

import dev.tarn.core.error.Cancellation;
import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.plan.WindowCall;
import dev.tarn.core.vector.Column;
import dev.tarn.executor.aggregate.FrameAggregate;

/** An aggregate of a frame's distinct values. Any but a count starts again once a value has left. */
final class MovingDistincts extends MovingMultiset {
    private final boolean onlyCounts;
    private final FrameAggregate aggregate;
    private final Column value;
    private boolean isStale;

    MovingDistincts(WindowCall call, AggregateCall function, WindowInput input) {
        super(call, input);
        onlyCounts = function.function() == AggregateCall.Function.COUNT;
        aggregate = new FrameAggregate(function, false, input.workspace());
        value = input.workspace().newColumn(function.valueType(), 1);
    }

    @Override
    void counted(byte[] key, Item item, int change) {
        isStale |= onlyCounts || item.count == 0;
        if (!isStale && change > 0 && item.count == 1) {
            aggregate.add(decode(item, value), 0);
        }
    }

    @Override
    void writeResult(Column target) {
        if (onlyCounts) {
            target.setLong(0, items.size());
            return;
        }
        if (isStale) {
            Cancellation.check();
            aggregate.clear();
            items.values().forEach(item -> aggregate.add(decode(item, value), 0));
            isStale = false;
        }
        aggregate.writeResult(target, 0);
    }
}
