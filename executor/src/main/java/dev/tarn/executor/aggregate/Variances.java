package dev.tarn.executor.aggregate;

import dev.tarn.core.plan.AggregateCall;
import dev.tarn.core.vector.Column;

/** Variance and standard deviation. */
final class Variances extends Moments {
    private static final int MEAN = 1;
    private static final int SQUARES = 2;

    private final boolean ofSample;
    private final boolean root;

    Variances(AggregateCall call) {
        super(SQUARES + 1);
        AggregateCall.Function function = call.function();
        ofSample = function == AggregateCall.Function.VAR || function == AggregateCall.Function.STDEV;
        root = function == AggregateCall.Function.STDEV || function == AggregateCall.Function.STDEVP;
    }

    @Override
    void readMeans(Column values, int row) {
        other[MEAN] = values.getDouble(row);
    }

    @Override
    void combine(int at) {
        double before = cells[at + COUNT];
        double share = other[COUNT] / (before + other[COUNT]);
        double distance = other[MEAN] - cells[at + MEAN];
        cells[at + COUNT] += other[COUNT];
        cells[at + MEAN] += distance * share;
        cells[at + SQUARES] += other[SQUARES] + distance * before * share * distance;
    }

    @Override
    public void writeResult(int group, Column target, int row) {
        double divisor = cells[group * stride + COUNT] - (ofSample ? 1 : 0);
        if (divisor <= 0) {
            target.setNull(row);
        } else {
            double variance = cells[group * stride + SQUARES] / divisor;
            target.setDouble(row, root ? Math.sqrt(variance) : variance);
        }
    }
}
