package dev.tarn.planner.optimizer;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.file.FileStatistics;
import dev.tarn.core.file.InputFile;
import dev.tarn.core.file.Samples;
import dev.tarn.planner.algebra.ScanRel;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a scan's files hold, from the statistics of a few of them, or else from their lengths. */
final class ScanEstimates {
    /** Each costs a request to a store. */
    private static final int MOST_FILES_ASKED = 4;

    private final Map<Statistics.Subject, FileStatistics> known;

    private record Sample(InputFile file, FileStatistics statistics) {}

    ScanEstimates(List<ScanRel> scans, Statistics statistics) {
        known = statistics.of(scans.stream().flatMap(ScanEstimates::subjectsOf).toList());
    }

    private static Stream<Statistics.Subject> subjectsOf(ScanRel scan) {
        return Samples.evenlySpaced(scan.files(), MOST_FILES_ASKED).stream()
                .map(file -> new Statistics.Subject(
                        scan.plan().topFields(), scan.plan().format(), file));
    }

    private List<Sample> sample(ScanRel scan) {
        return known.isEmpty()
                ? List.of()
                : subjectsOf(scan)
                        .flatMap(subject ->
                                Stream.ofNullable(known.get(subject)).map(found -> new Sample(subject.file(), found)))
                        .toList();
    }

    double rows(ScanRel scan) {
        double bytes =
                scan.files().stream().mapToDouble(InputFile::likelyContentBytes).sum();
        List<Sample> sample = sample(scan);
        if (sample.isEmpty()) {
            return bytes
                    / Estimates.BYTES_PER_FIELD
                    / Math.max(1, scan.plan().fields().size());
        }
        return bytes
                * sample.stream().mapToDouble(one -> one.statistics().rows()).sum()
                / sample.stream()
                        .mapToDouble(one -> one.file().likelyContentBytes())
                        .sum();
    }

    @Nullable
    Double distinctValues(ScanRel scan, int column) {
        int field = scan.plan().used().get(column);
        int virtual = field - scan.plan().fields().size();
        if (virtual >= 0) {
            return (double) Math.max(
                    1,
                    scan.files().stream()
                            .map(file -> file.values().get(virtual))
                            .distinct()
                            .count());
        }
        List<Sample> sample = sample(scan);
        if (sample.isEmpty()
                || !sample.stream()
                        .allMatch(one -> one.statistics().distinctValues().containsKey(field))) {
            return null;
        }
        double values = 0;
        double rows = 0;
        for (Sample one : sample) {
            values += requireNonNull(one.statistics().distinctValues().get(field));
            rows += one.statistics().rows();
        }
        // Files whose values seldom repeat are taken to have values of their own, and others to have the same ones.
        return Math.max(1, 2 * values > rows ? rows(scan) * Math.min(1, values / rows) : values / sample.size());
    }
}
