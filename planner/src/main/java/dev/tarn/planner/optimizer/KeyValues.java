package dev.tarn.planner.optimizer;

/**
 * How many different values a join's keys have together, with no conditions. Infinity stands for what is not known.
 *
 * @param most on the side that has more
 * @param shared on the side that has fewer, which the other is taken to have too
 */
record KeyValues(double most, double shared) {
    static final KeyValues NO_KEYS = new KeyValues(1, 1);

    static KeyValues of(double left, double right) {
        return new KeyValues(Math.max(left, right), Math.min(left, right));
    }

    KeyValues atMost(double values) {
        return new KeyValues(Math.min(most, values), Math.min(shared, values));
    }

    KeyValues and(KeyValues other) {
        return new KeyValues(most * other.most, shared * other.shared);
    }
}
