package dev.tarn.benchmarks;

import java.util.ArrayList;
import java.util.List;

/** Some trials on the same rows, with the totals from which their right answers follow. */
abstract class TrialSet {
    final NumberedRows data;
    final long rows;

    /** The sum of {@code k}. */
    final long keys;

    /** The sum of the lengths of {@code text}. */
    final long texts;

    final List<MemoryTrial> trials = new ArrayList<>();

    TrialSet(NumberedRows data) {
        this.data = data;
        rows = data.count();
        keys = data.sumOfKeys();
        texts = rows * data.textLength();
    }
}
