package dev.tarn.connectors.inference;

import dev.tarn.core.bytes.Capacities;

/** How many rows have each number of fields. */
final class Widths {
    private int[] rows = new int[0];

    void add(int width) {
        rows = Capacities.atLeast(rows, width + 1);
        rows[width]++;
    }

    int count(int width) {
        return width < rows.length ? rows[width] : 0;
    }

    /** Of equally common ones the widest, and 0 if no row has {@code least} fields. */
    int commonestFrom(int least) {
        int commonest = 0;
        int most = 1;
        for (int width = least; width < rows.length; width++) {
            if (rows[width] >= most) {
                commonest = width;
                most = rows[width];
            }
        }
        return commonest;
    }
}
