package dev.tarn.engine.segment;

import dev.tarn.connectors.output.RowSampler;
import dev.tarn.core.format.RejectedRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a rejects file, and how many it has for each reason.
 *
 * @param reasons the commonest first
 */
public record RejectsDigest(List<List<@Nullable String>> firstRows, List<Reason> reasons) {
    public static final RejectsDigest EMPTY = new RejectsDigest(List.of(), List.of());

    /** A reason may quote a value, and so be different for each row. Those beyond these go uncounted. */
    private static final int MOST_REASONS = 100;

    public record Reason(String column, String reason, long rows) {}

    static final class Builder {
        private final List<List<@Nullable String>> first = new ArrayList<>();
        private final Map<Cause, Long> counts = new LinkedHashMap<>();

        private record Cause(String column, String reason) {}

        void add(RejectedRows.Row row) {
            if (first.size() < RowSampler.ROWS) {
                first.add(Stream.of(row.file(), Long.toString(row.line()), row.column(), row.reason(), row.text())
                        .<@Nullable String>map(RowSampler::shortened)
                        .toList());
            }
            var cause = new Cause(row.column(), row.reason());
            if (counts.size() < MOST_REASONS || counts.containsKey(cause)) {
                counts.merge(cause, 1L, Long::sum);
            }
        }

        RejectsDigest build() {
            return new RejectsDigest(
                    first,
                    counts.entrySet().stream()
                            .map(count -> new Reason(
                                    count.getKey().column(), count.getKey().reason(), count.getValue()))
                            .sorted(Comparator.comparingLong(Reason::rows).reversed())
                            .toList());
        }
    }
}
