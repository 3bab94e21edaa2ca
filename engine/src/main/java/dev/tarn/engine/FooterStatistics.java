package dev.tarn.engine;

import dev.tarn.connectors.file.StoredSource;
import dev.tarn.core.error.JobFailure;
import dev.tarn.core.file.FileStatistics;
import dev.tarn.core.file.Format;
import dev.tarn.core.format.Connectors;
import dev.tarn.core.store.Concurrently;
import dev.tarn.planner.optimizer.Statistics;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.Uncheck;

/** Reads what files say of themselves, for the optimizer. */
record FooterStatistics(Inspection inspection) implements Statistics {
    @Override
    public Map<Subject, FileStatistics> of(List<Subject> files) {
        List<Subject> asked = files.stream()
                .filter(FooterStatistics::mayHaveFooter)
                .distinct()
                .toList();
        Map<Subject, FileStatistics> found = new ConcurrentHashMap<>();
        Uncheck.run(() -> Concurrently.forEach(
                asked, subject -> read(subject).ifPresent(statistics -> found.put(subject, statistics))));
        return found;
    }

    private static boolean mayHaveFooter(Subject subject) {
        return subject.format() instanceof Format.Named format
                && Connectors.input(format).declaresColumns()
                && !subject.file().sequential()
                && subject.file().archiveToUnpack().isEmpty();
    }

    private Optional<FileStatistics> read(Subject subject) {
        var format = (Format.Named) subject.format();
        return inspection.withWorkspace(workspace -> {
            try {
                var source =
                        new StoredSource(subject.file(), inspection.places().stores(), workspace);
                return source.examined().compressed()
                        ? Optional.empty()
                        : Connectors.input(format).statistics(format, subject.fields(), source);
            } catch (IOException | JobFailure unreadable) {
                // The scan will say what is wrong with it, and where.
                return Optional.empty();
            }
        });
    }
}
