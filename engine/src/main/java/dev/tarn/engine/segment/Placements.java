package dev.tarn.engine.segment;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a stage's vertices put what they write for files.
 *
 * @param rejects by branch. The bad rows of any other are dropped.
 */
public record Placements(@Nullable Placement output, Map<Integer, Placement> rejects) {
    public static final Placements NONE = new Placements(null, Map.of());

    /** Throws unless all that an attempt at the branch has reported is where it was to go. */
    public void check(Manifest manifest, int branch) {
        manifest.segments().forEach(segment -> requireNonNull(output).checked(segment.stored()));
        if (manifest.rejects() != null) {
            requireNonNull(rejects.get(branch)).checked(manifest.rejects());
        }
    }

    public boolean areAnyKept() {
        return Stream.concat(Stream.ofNullable(output), rejects.values().stream())
                .anyMatch(placement -> placement.folder().equals(Placement.KEPT));
    }
}
