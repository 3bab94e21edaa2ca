package dev.tarn.engine.commit;

import dev.tarn.engine.config.Locations;
import dev.tarn.engine.files.Place;
import dev.tarn.engine.files.Places;
import dev.tarn.executor.error.JobFailure;
import dev.tarn.executor.store.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files of a folder that have a number of seven digits between a prefix and a suffix. */
record NumberedParts(Location folder, String prefix, String suffix) {
    private static final String NUMBER = "[0-9]{7}";

    String name(int number) {
        return prefix + "%07d".formatted(number) + suffix;
    }

    boolean has(String name) {
        String middle = middleOf(name);
        return middle != null && middle.matches(NUMBER);
    }

    /** With the links in a local folder's path followed. */
    NumberedParts real() throws IOException {
        return folder instanceof Location.Local local
                ? new NumberedParts(new Location.Local(Locations.real(local.path())), prefix, suffix)
                : this;
    }

    /** The parts that are there now. Fails on any other file that a wildcard in the number's place would read with them. */
    List<Location> existing(Places places, boolean othersShareFolder) throws IOException {
        Optional<Place> real = places.folderAt(real().folder());
        List<Location> parts = new ArrayList<>();
        for (Place file : real.isEmpty() || real.get().isArchive()
                ? List.<Place>of()
                : real.get().children(prefix)) {
            String middle = middleOf(file.name());
            if (middle == null || !file.hasBytes()) {
                continue;
            }
            if (middle.matches(NUMBER)) {
                parts.add(file.location());
            } else if (!othersShareFolder || !middle.matches("(?s).*" + NUMBER + ".*")) {
                throw JobFailure.user(
                        file.location() + " is not a part of an output, but would be read back with the new parts.",
                        "Move it, or write to another folder.");
            }
        }
        return parts;
    }

    private @Nullable String middleOf(String name) {
        boolean matches =
                name.length() >= prefix.length() + suffix.length() && name.startsWith(prefix) && name.endsWith(suffix);
        return matches && !(prefix.isEmpty() && Place.isHidden(name))
                ? name.substring(prefix.length(), name.length() - suffix.length())
                : null;
    }
}
