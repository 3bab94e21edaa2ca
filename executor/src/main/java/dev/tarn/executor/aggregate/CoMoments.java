package dev.tarn.executor.aggregate;

import dev.tarn.core.vector.Column;

/** What covariance, correlation and regression are made from. */
final class CoMoments extends Moments {
    private static final int MEAN_X = 1;
    private static final int MEAN_Y = 2;
    private static final int SQUARES_X = 3;
    private static final int SQUARES_Y = 4;
    private static final int PRODUCTS = 5;

    CoMoments() {
        super(PRODUCTS + 1);
    }

    @Override
    void readMeans(Column pairs, int row) {
        readDoubles(pairs, row, MEAN_X);
    }

    @Override
    void combine(int at) {
        double share = other[COUNT] / (cells[at + COUNT] + other[COUNT]);
        double weight = cells[at + COUNT] * share;
        double alongX = other[MEAN_X] - cells[at + MEAN_X];
        double alongY = other[MEAN_Y] - cells[at + MEAN_Y];
        cells[at + COUNT] += other[COUNT];
        cells[at + MEAN_X] += alongX * share;
        cells[at + MEAN_Y] += alongY * share;
        // A first value has no deviation, even if it is infinite.
        cells[at + SQUARES_X] += other[SQUARES_X] + (weight == 0 ? 0 : alongX * weight * alongX);
        cells[at + SQUARES_Y] += other[SQUARES_Y] + (weight == 0 ? 0 : alongY * weight * alongY);
        cells[at + PRODUCTS] += other[PRODUCTS] + alongX * weight * alongY;
    }
}
