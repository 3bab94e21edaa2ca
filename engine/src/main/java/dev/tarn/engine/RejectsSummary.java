package dev.tarn.engine;

import dev.tarn.connectors.output.RowSampler;
import dev.tarn.core.bytes.Bytes;
import dev.tarn.core.format.RejectedRows;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first rows of a rejects file, and how many it has for each reason. */
final class RejectsSummary {
    /** A reason may quote a value, and so be different for each row. Those beyond these go uncounted. */
    private static final int MOST_REASONS = 100;

    private final List<List<@Nullable String>> first = new ArrayList<>();
    private final Map<Cause, Long> counts = new LinkedHashMap<>();

    private record Cause(String column, String reason) {}

    synchronized void add(Bytes rows) {
        Bytes file = Bytes.of(RejectedRows.HEADER).append(rows);
        try (var csv = new CsvRows(() -> new ByteArrayInputStream(file.array(), 0, file.length()))) {
            for (var row = RejectedRow.next(csv); row.isPresent(); row = RejectedRow.next(csv)) {
                add(row.get());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(RejectedRow row) {
        if (first.size() < RowSampler.ROWS) {
            first.add(row.values().stream().map(RowSampler::shortened).toList());
        }
        var cause = new Cause(row.column(), row.reason());
        if (counts.size() < MOST_REASONS || counts.containsKey(cause)) {
            counts.merge(cause, 1L, Long::sum);
        }
    }

    synchronized Preview preview() {
        return new Preview(RejectedRow.COLUMNS, List.copyOf(first));
    }

    synchronized List<JobDetails.Reason> reasons() {
        return counts.entrySet().stream()
                .map(count -> new JobDetails.Reason(
                        count.getKey().column(), count.getKey().reason(), count.getValue()))
                .sorted(Comparator.comparingLong(JobDetails.Reason::rows).reversed())
                .toList();
    }
}
