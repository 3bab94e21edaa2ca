package dev.tarn.planner.sql.file;

import dev.tarn.core.store.Location;
import dev.tarn.planner.files.Place;
import dev.tarn.planner.files.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Finds whether a folder already has partitions by other keys, which no output would replace and every reader would take. */
record OlderPartitions(List<String> keys, Storage storage) {
    /** It follows one partition down, so that a large table costs only one listing for each key. */
    Optional<Location> misfitIn(Place folder, int depth) throws IOException {
        Optional<Place> below = Optional.empty();
        for (Place child : folder.children("")) {
            String name = child.name();
            if (Place.isApartFromData(name)) {
                continue;
            }
            if (name.contains("=") && !child.hasBytes()) {
                if (depth == keys.size() || !name.startsWith(keys.get(depth) + "=")) {
                    return Optional.of(child.location());
                }
                if (below.isEmpty() && !storage.hides(child.location())) {
                    below = Optional.of(child);
                }
            } else if (depth > 0
                    && depth < keys.size()
                    && !Place.isDocument(name)
                    && name.contains(".")
                    && child.hasBytes()) {
                return Optional.of(child.location());
            }
        }
        return below.isEmpty() ? Optional.empty() : misfitIn(below.orElseThrow(), depth + 1);
    }
}
