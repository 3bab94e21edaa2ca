package dev.tarn.core.file;

import java.util.List;
import java.util.stream.IntStream;

/** Chooses a few of many files or row groups to stand for all. */
public final class Samples {
    private Samples() {}

    /** The first and the last are among them, since data that drifts with time, or is sorted, has its extremes there. */
    public static <T> List<T> evenlySpaced(List<T> all, int most) {
        int count = Math.min(all.size(), most);
        return IntStream.range(0, count)
                .mapToObj(index -> all.get(index * (all.size() - 1) / Math.max(1, count - 1)))
                .toList();
    }
}
