package dev.tarn.core.format;

import dev.tarn.core.file.Format;
import dev.tarn.core.file.ReadOptions;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is known of some files before they are looked at.
 *
 * @param format unless it {@code isFormatGiven}, the one to take if the files show no other
 * @param settled the choices that were made for the inference, although their values may be the defaults
 */
public record InferenceRequest(Format format, boolean isFormatGiven, ReadOptions reading, Set<Choice> settled) {
    public enum Choice {
        DELIMITER,
        QUOTES,
        SPACES,
        HEADER,
        SHORT_ROWS,
        FOOTER,
        /** If it is settled, a line below the header that seems not to be data is a bad row, and is not left out. */
        STRAY_LINES
    }

    public InferenceRequest {
        settled = Set.copyOf(settled);
    }

    public InferenceRequest settling(Choice choice) {
        return new InferenceRequest(
                format,
                isFormatGiven,
                reading,
                Stream.concat(settled.stream(), Stream.of(choice)).collect(Collectors.toSet()));
    }

    public boolean leavesOpen(Choice choice) {
        return !settled.contains(choice);
    }
}
