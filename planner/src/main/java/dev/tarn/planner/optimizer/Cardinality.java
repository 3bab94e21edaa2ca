package dev.tarn.planner.optimizer;

/** A guess at a plan's rows. {@code unfiltered} is what there would be with no conditions, and so bounds the number of keys. */
record Cardinality(double rows, double unfiltered) {
    private static final double MOST_ROWS = 1e15;

    Cardinality {
        rows = Math.max(1, Math.min(MOST_ROWS, rows));
        unfiltered = Math.max(rows, Math.min(MOST_ROWS, unfiltered));
    }

    /**
     * Of an inner join. Its keys are taken to have no more values than its smaller side has rows, which is so where that is
     * the table whose key they are. Conditions on that table are taken to ask for rows that the other refers to: a year of a
     * calendar of two centuries is a fifth of five years' sales.
     *
     * @param kept the share of pairs that its other conditions keep
     */
    Cardinality joined(Cardinality other, KeyValues keyValues, double kept) {
        Cardinality referred = unfiltered < other.unfiltered ? this : other;
        KeyValues keys = keyValues.atMost(referred.unfiltered);
        double keysLeft = Math.min(keys.most(), Math.max(keys.shared(), referred.rows));
        return new Cardinality(rows * other.rows / keysLeft * kept, unfiltered * other.unfiltered / keys.most());
    }
}
