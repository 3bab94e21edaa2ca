package dev.tarn.executor.aggregate;

import dev.tarn.core.vector.Column;

/** Central moments up to the fourth, merged by Pébay's formulas. */
final class HigherMoments extends Moments {
    private static final int MEAN = 1;
    private static final int SQUARES = 2;
    private static final int CUBES = 3;
    private static final int FOURTHS = 4;

    HigherMoments() {
        super(FOURTHS + 1);
    }

    @Override
    void readMeans(Column values, int row) {
        other[MEAN] = values.getDouble(row);
    }

    @Override
    void combine(int at) {
        double count = cells[at + COUNT] + other[COUNT];
        double ours = cells[at + COUNT] / count;
        double theirs = other[COUNT] / count;
        double distance = other[MEAN] - cells[at + MEAN];
        double spread = distance * cells[at + COUNT] * theirs * distance;
        cells[at + FOURTHS] += other[FOURTHS]
                + spread * distance * distance * (ours * ours - ours * theirs + theirs * theirs)
                + 6 * (ours * ours * other[SQUARES] + theirs * theirs * cells[at + SQUARES]) * distance * distance
                + 4 * distance * (ours * other[CUBES] - theirs * cells[at + CUBES]);
        cells[at + CUBES] += other[CUBES]
                + spread * distance * (ours - theirs)
                + 3 * distance * (ours * other[SQUARES] - theirs * cells[at + SQUARES]);
        cells[at + SQUARES] += other[SQUARES] + spread;
        cells[at + MEAN] += distance * theirs;
        cells[at + COUNT] = count;
    }
}
