package dev.tarn.engine.host;

import dev.tarn.core.result.VertexResult;
import dev.tarn.core.type.Digits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a stage's vertices measured of the rows that they kept. */
final class Measures {
    /** Sampled sort keys, in hexadecimal, which sorts as their bytes do, and the number of rows that each stands for. */
    private final TreeMap<String, Double> rowsByKey = new TreeMap<>();

    private final Map<Integer, Digits> digits = new HashMap<>();
    private final long[] rowsOfVertex;
    private long rows;

    Measures(int vertices) {
        rowsOfVertex = new long[vertices];
    }

    List<Long> rowsBeforeVertices() {
        List<Long> before = new ArrayList<>();
        long sum = 0;
        for (long kept : rowsOfVertex) {
            before.add(sum);
            sum += kept;
        }
        return before;
    }

    long rows() {
        return rows;
    }

    void add(int position, VertexResult result) {
        rowsOfVertex[position] = result.rowsWritten();
        result.keySamples()
                .forEach(key -> rowsByKey.merge(
                        key, (double) result.rowsWritten() / result.keySamples().size(), Double::sum));
        for (int column = 0; column < result.digits().size(); column++) {
            digits.merge(column, result.digits().get(column), Digits::and);
        }
        rows += result.rowsWritten();
    }

    Digits digits(int column) {
        return digits.getOrDefault(column, Digits.NONE);
    }

    List<String> boundaries(int ranges) {
        List<String> boundaries = new ArrayList<>();
        double inRange = 0;
        for (Map.Entry<String, Double> sample : rowsByKey.entrySet()) {
            if (inRange >= (double) rows / ranges) {
                boundaries.add(sample.getKey());
                inRange = 0;
            }
            inRange += sample.getValue();
        }
        return boundaries;
    }
}
